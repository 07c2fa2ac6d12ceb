import assert from 'node:assert/strict';
import fc from 'fast-check';
import { decide } from '../../tools/engines/work/core/acts/decide.js';
import { lint } from '../../tools/engines/work/core/explain/lint.js';
import { logOf } from '../../tools/engines/work/core/explain/log.js';
import { readExport } from '../../tools/engines/work/core/export/export.js';
import { planOf } from '../../tools/engines/work/core/plan/plan.js';
import { planningOf } from '../../tools/engines/work/core/plan/planning.js';
import { commentFor } from '../../tools/engines/work/core/receipts/comment.js';
import { storedFormOf } from '../../tools/engines/work/core/receipts/gather.js';
import { entriesOf, issue, NOW, posted } from './samples.js';
import { checkAct, checkOverlaps, checkPlan, PATHS } from './simulation-checks.js';

const [ISSUES, TURNS, MINUTE] = [8, 70, 60_000];
const CHECKOUT = { branch: 'work', commit: 'base', worktree: 'here' };
const INSPECTION = {
  pullRequests: { open: [], mayBeCut: false },
  named: { path: '.', hash: 'here', listResidue: () => [] },
  others: [],
};
const NEXT_STATES = {
  claimed: ['agent-working', 'agent-working', 'agent-working', 'queued'],
  'agent-working': ['review-ready', 'review-ready', 'needs-input', 'blocked', 'failed'],
  'needs-input': ['agent-working', 'queued'],
  blocked: ['agent-working', 'queued'],
  'review-ready': ['done', 'done', 'done', 'agent-working'],
};

/** Agents and an owner at work in two clones, which learn of each other only through the comments on GitHub. */
export class Week {
  #numbers;
  #now = Date.parse(NOW);
  #agents = 0;
  #github = new Map();
  #clones = [0, 1].map(() => ({ receipts: [], issues: [], agents: new Set() }));
  /** Every receipt, in the order of writing, by its comment. */
  #written = new Map();

  /** `tally` counts what happened, so that a test can see that the week was not idle. */
  constructor(seed, rules, tally) {
    [this.rules, this.tally] = [rules, tally];
    this.#numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: TURNS * 16 });
    for (let number = 1; number <= ISSUES; number += 1)
      this.#github.set(number, {
        number,
        path: this.#pick(PATHS),
        isSerial: this.#chance(0.3),
        isRisky: this.#chance(0.1),
        blocker: number > 2 && this.#chance(0.6) ? this.#pick([1, 2]) : undefined,
        state: 'OPEN',
        stateReason: '',
        comments: [],
      });
  }

  run() {
    const [agent, owner] = [this.#agentsTurn, this.#ownersTurn];
    const turns = [agent, agent, agent, agent, agent, agent, owner, owner, this.#closeOrReopen, this.#repost];
    for (let turn = 0; turn < TURNS; turn += 1) {
      this.#now += (this.#chance(0.05) ? 150 : 2) * MINUTE;
      const clone = this.#pick(this.#clones);
      if (clone.issues.length === 0 || this.#chance(0.8)) this.#export(clone);
      if (this.#chance(0.03)) this.#crash(clone);
      const view = this.#viewOf(clone);
      checkPlan(
        view,
        (id) =>
          this.#judge(view, view.planning.items.get(id), { action: 'claim' }, 'anyone').receipt !== undefined,
      );
      checkOverlaps(view, this.tally);
      this.#pick(turns).call(this, view);
    }
    // Once all is posted, nothing may be left that only one clone knows.
    for (const clone of this.#clones) this.#repost(this.#viewOf(this.#export(clone)));
    const [one, other] = this.#clones.map((clone) => this.#viewOf(this.#export(clone)));
    assert.deepEqual(one.plan, other.plan, 'the clones disagree');
    checkOverlaps(one, this.tally);
  }

  #pick(choices) {
    return choices[this.#numbers.pop() % choices.length];
  }

  #chance(share) {
    return this.#numbers.pop() < share * 10_000;
  }

  #count(event) {
    this.tally[event] = (this.tally[event] ?? 0) + 1;
  }

  #export(clone) {
    clone.issues = [...this.#github.values()].map((one) => ({ ...one, comments: [...one.comments] }));
    return clone;
  }

  #viewOf(clone) {
    const records = clone.issues.map(
      ({ number, path, isSerial, isRisky, blocker, state, stateReason, comments }) => {
        const payload = {
          allowed_files_or_domains: [path],
          parallelism_class: isSerial ? 'serial-required' : 'safe-parallel',
          risk_class: isRisky ? 'high-risk' : 'governance',
          dependencies: blocker ? [{ kind: 'blocking', ref: blocker }] : [],
        };
        return issue(number, payload, { state, stateReason, comments });
      },
    );
    const planning = planningOf({
      source: readExport('issues.json', records).value,
      receipts: clone.receipts.map(storedFormOf),
      rules: this.rules,
      people: { owners: ['boss'] },
      now: this.#now,
    });
    const bodies = new Set(clone.issues.flatMap(({ comments }) => comments.map(({ body }) => body)));
    const receipts = [...this.#written]
      .filter(([body, receipt]) => bodies.has(body) || clone.receipts.includes(receipt))
      .map(([, receipt]) => receipt);
    const plan = planOf(planning);
    return {
      clone,
      planning,
      plan,
      entries: entriesOf(plan),
      findings: lint(planning),
      issues: clone.issues,
      receipts,
    };
  }

  #judge({ planning }, item, act, actor) {
    const attempt = (evidence) => decide(planning, item, act, { actor, evidence, checkout: CHECKOUT });
    const first = attempt([]);
    return first.missing.length > 0 ? attempt(first.missing.map((key) => [key, 'given'])) : first;
  }

  #act(view, id, act, actor) {
    const { receipt, gates } = this.#judge(view, view.planning.items.get(id), act, actor);
    if (!receipt) return gates;
    checkAct(view, receipt, this.tally);
    view.clone.receipts.push(receipt);
    this.#written.set(commentFor(receipt), receipt);
    this.#count(receipt.action === 'move' ? receipt.states.at(-1) : receipt.action);
    if (this.#chance(0.1)) this.#count('lost comment');
    else this.#post(commentFor(receipt));
    return [];
  }

  #post(comment) {
    const { number, actor } = this.#written.get(comment);
    this.#github.get(number).comments.push(posted({ comment }, actor));
  }

  #agentsTurn(view) {
    const { clone, plan, entries } = view;
    const held = plan.active.flatMap(({ id, claims }) => claims.map((lock) => ({ id, ...lock })));
    const own = held.filter(({ claimed_by: name }) => clone.agents.has(name));
    if (own.length > 0 && this.#chance(0.85)) return this.#goOn(view, this.#pick(own));
    this.#agents += 1;
    const [name, stale] = [`agent-${this.#agents}`, held.find(({ expired }) => expired)];
    clone.agents.add(name);
    if (stale && this.#chance(0.6))
      return this.#act(view, stale.id, { action: 'recover', ...INSPECTION }, name);
    const free = entries.filter(({ claimable }) => claimable);
    return this.#act(view, this.#pick(free.length > 0 ? free : entries).id, { action: 'claim' }, name);
  }

  #goOn(view, { id, claimed_by: name, state, expired }) {
    if (expired && this.#chance(0.7)) return this.#act(view, id, { action: 'renew' }, name);
    const [gate] = this.#act(view, id, { action: 'move', state: this.#pick(NEXT_STATES[state]) }, name);
    if (gate && this.#chance(0.7)) this.#act(view, id, { action: 'approve', gate }, 'boss');
  }

  /** Does what the plan asks of the owner. */
  #ownersTurn(view) {
    const asked = [
      ...view.plan.attention.flatMap(({ id, command }) =>
        command.includes(' approve ') ? { id, gate: command.split(' ')[4] } : [],
      ),
      ...view.entries.flatMap(({ id, gates = [] }) => gates.map((gate) => ({ id, gate }))),
    ];
    if (this.#chance(0.1)) return this.#cancel(view.clone, this.#pick(['#1', '#2']));
    if (asked.length === 0) return;
    const { id, gate } = this.#pick(asked);
    this.#act(view, id, { action: 'approve', gate }, 'boss');
  }

  #cancel(clone, id) {
    for (const act of [
      { action: 'approve', gate: 'cancelled' },
      { action: 'move', state: 'cancelled' },
    ])
      this.#act(this.#viewOf(clone), id, act, 'boss');
  }

  #closeOrReopen({ plan }) {
    const ended = plan.closed.map(({ id }) => Number(id.slice(1)));
    const record = this.#github.get(this.#pick([...ended, ...ended, 1, 2]));
    const isOpen = record.state === 'OPEN';
    record.state = isOpen ? 'CLOSED' : 'OPEN';
    record.stateReason = isOpen
      ? this.#pick(['COMPLETED', 'COMPLETED', 'COMPLETED', 'NOT_PLANNED'])
      : 'REOPENED';
    this.#count(isOpen ? 'closing' : 'reopening');
  }

  #crash({ agents }) {
    agents.clear();
    this.#count('crash');
  }

  #repost({ planning }) {
    for (const item of planning.items.values())
      for (const comment of logOf(item).unposted) this.#post(comment);
  }
}
