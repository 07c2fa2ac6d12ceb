// Executors, owners and a clock that follow the schedule, and that for a while do all that can go wrong.
import * as assert from 'uvu/assert';
import { GRAPH_ACTION_VALUES } from '../../generated/spec/graph-scheduling.js';
import { wholeFile } from '../../tools/diagnostics/diagnostic.js';
import { extend } from '../../tools/engines/graph/core/admit/additions.js';
import { checkGraph } from '../../tools/engines/graph/core/check/check.js';
import { reduce, replay } from '../../tools/engines/graph/core/log/replay.js';
import { summarise } from '../../tools/engines/graph/core/log/summary.js';
import { answerAdmit } from '../../tools/engines/graph/core/operations.js';
import { schedule } from '../../tools/engines/graph/core/schedule/schedule.js';
import { Auditor } from './auditor.js';
import { intermediate, proposeSplit, proposeSuccessor, proposeWidening } from './planner.js';
import { graphOf } from './samples.js';

const EXECUTORS = ['ant', 'bee', 'cat'];
const MOST_WIDENINGS = 2;
const STORMY_ROUNDS = 60;
const MOST_ROUNDS = 1500;
const locate = () => wholeFile('');
export const written = (value) => ({ value, locate });

function diceFor(seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  return { chance: (odds) => next() < odds, pick: (items) => items[Math.floor(next() * items.length)] };
}

export class World {
  events = [];
  /** The state that the events were applied to, one by one, at some points of the log. */
  checkpoints = [];
  auditor = new Auditor();
  /** The guards that schedules have reported, and the events that standstills have awaited. */
  seen = new Set();
  #round = 0;
  #widenings = 0;

  constructor(seed, units) {
    this.dice = diceFor(seed);
    const policy = {
      global_concurrency: this.dice.pick([2, 4, 8]),
      maximum_failures: 2,
      maximum_children: 7,
    };
    this.#open(graphOf([intermediate('n', { budget_id: 'n' })], { policy, budgets: [{ id: 'n', units }] }));
  }

  /** Returns the last schedule, once nothing is left to do. */
  run() {
    for (; this.#round < MOST_ROUNDS; this.#round += 1) {
      const before = this.events.length;
      const plan = schedule(this.#replay());
      this.#checkStandstill(plan);
      this.#follow(plan);
      for (const attempt of [...this.auditor.live.keys()]) this.#advance(this.state.attempts.get(attempt));
      for (const [timer, { status }] of this.state.timers)
        if (status === 'scheduled' && !this.#trouble(0.8)) this.#append({ type: 'TIMER_FIRED', timer });
      this.#disturb();
      const isReplanned = this.#replan(plan);
      if (this.#round > STORMY_ROUNDS && this.events.length === before && !isReplanned) return plan;
    }
    return assert.unreachable('the work never ends');
  }

  #trouble(odds) {
    return this.#round < STORMY_ROUNDS && this.dice.chance(odds);
  }

  #log() {
    return this.events.map((event) => ({ value: { event, locate } }));
  }

  #replay() {
    const { state, errors, warnings } = replay(this.model, this.#log());
    assert.equal([...errors, ...warnings.filter(({ code }) => code !== 'budget-overspent')], []);
    return state;
  }

  #open(graph) {
    const { value: model, findings } = checkGraph(written(graph));
    assert.equal(findings, undefined);
    [this.graph, this.model] = [graph, model];
    this.state = this.#replay();
  }

  #offer(fields) {
    const event = { seq: this.events.length + 1, ...fields };
    const refusal = reduce(this.state, event);
    if (refusal) return refusal.message;
    this.events.push(event);
    this.auditor.see(event, this.graph);
    if (this.dice.chance(0.02))
      this.checkpoints.push({ graph: this.graph, length: event.seq, state: summarise(this.state) });
    return undefined;
  }

  #append(fields) {
    assert.is(this.#offer(fields), undefined, JSON.stringify(fields));
  }

  #admit(proposal) {
    const inputs = { graph: { value: written(this.graph) }, log: this.#log() };
    const { additions, findings } = answerAdmit(inputs, { value: written(proposal) });
    // A parent may lose to its alternative while it is being planned.
    if (findings.some(({ code }) => code === 'node-inactive')) return false;
    assert.ok(additions, JSON.stringify(findings));
    this.#open(extend(this.graph, additions));
    return true;
  }

  #register(executor) {
    const permissions = executor === 'ant' ? [] : ['deploy'];
    this.#append({
      type: 'EXECUTOR_REGISTERED',
      executor,
      actions: GRAPH_ACTION_VALUES,
      concurrency: 2,
      permissions,
    });
  }

  #reservation(fields) {
    const { graph_version } = this.graph;
    return { type: 'ACTION_RESERVED', attempt: `a${this.events.length}`, graph_version, ...fields };
  }

  #follow({ acceptable, proposed, outcomes }) {
    const { graph_version } = this.graph;
    for (const node of acceptable) this.#append({ type: 'RESULT_ACCEPTED', node, graph_version });
    for (const action of proposed) this.#append(this.#reservation(action));
    for (const { node, guard, awaits } of outcomes) if (guard === 'external-wait') this.#supply(node, awaits);
  }

  /** Judged from the replayed state alone, with nothing of how the scheduler decides what is unfinished. */
  #checkStandstill({ proposed, acceptable, outcomes }) {
    for (const { guard, awaits } of outcomes) this.seen.add(guard).add(`awaits ${awaits}`);
    const lost = [...this.state.attempts.values()].filter(({ state }) => state === 'LOST');
    if (this.auditor.live.size - lost.length + proposed.length + acceptable.length > 0) return;
    const { nodes } = summarise(this.#replay());
    const hasLost = (node) => node && (this.#hasLost(node, nodes) || hasLost(node.parent));
    for (const { id, state, result } of nodes) {
      const node = this.model.nodes.get(id);
      const isAccepted = state === 'ACCEPTED' && result.freshness === 'FRESH';
      const isDone = isAccepted && (!node.contract.publishes || result.published || hasLost(node));
      const own = outcomes.filter((one) => one.node === id);
      if (!isDone && state !== 'CANCELLED' && !node.supersededBy)
        assert.ok(own.length > 0, `${id} stalls in silence`);
      for (const { guard, awaits, message } of own) {
        assert.is.not(guard, 'dead-end', `${id}: ${message}`);
        if (guard === 'external-wait') assert.ok(awaits, `${id} names no event`);
      }
    }
  }

  #hasLost(node, summaries) {
    const { state } = summaries.find(({ id }) => id === node.id);
    return !['ACTIVE', 'ACCEPTED'].includes(state) || (this.state.selected.get(node.group) ?? node) !== node;
  }

  get #design() {
    return this.state.inputs.get('design')?.version ?? 0;
  }

  /** The world does only what an outcome asks for, so one that names the wrong event keeps the work from ending. */
  #supply(node, type) {
    const ancestors = node.split('.').map((_, depth, names) => names.slice(0, depth + 1).join('.'));
    const events = ancestors.flatMap((id) => this.#eventsFor(this.model.nodes.get(id))[type] ?? []);
    for (const fields of events) this.#append({ type, ...fields });
    const newcomers = this.state.executors.size === 0 ? EXECUTORS : [`owl-${this.#round}`];
    if (type === 'EXECUTOR_REGISTERED') for (const executor of newcomers) this.#register(executor);
    if (type === 'CAPACITY_GRANTED') this.#append({ type, resource: 'rig', units: 2 });
    if (type === 'INPUT_RECORDED') this.#append({ type, artefact: 'design', version: this.#design || 1 });
  }

  #eventsFor({ id: node, contract }) {
    const [condition] = contract.dependency_conditions;
    const isOpen = condition && !this.state.conditions.has(condition) && !this.state.timers.has(condition);
    const timer = { type: 'TIMER_SCHEDULED', timer: condition };
    return {
      CONDITION_RECORDED: isOpen ? (this.dice.chance(0.5) ? timer : { condition, holds: true }) : [],
      DECISION_RECORDED: contract.decisions?.map(({ id }) => ({ node, decision: id, actor: 'planner' })),
      RISK_APPROVED: { node, actor: 'planner' },
    };
  }

  #advance(attempt) {
    if (this.#trouble(0.3)) return;
    const send = (type, fields) => this.#append({ type, attempt: attempt.id, ...fields });
    const { state, action, node } = attempt;
    if (state === 'LOST') send('ATTEMPT_RECOVERED');
    else if (state === 'CANCELLING') send('CANCELLATION_CONFIRMED');
    else if (attempt.units > 1 || this.#trouble(0.03)) send('CANCELLATION_REQUESTED');
    else if (state === 'RESERVED') send('ACTION_DISPATCHED');
    else if (state === 'DISPATCHED') send('DISPATCH_ACKNOWLEDGED');
    else if (this.#trouble(0.1)) send('TIMER_SCHEDULED', { timer: `deadline-${this.events.length}` });
    else if (this.#trouble(0.2))
      send('ACTION_FAILED', {
        infeasible:
          action === 'EXECUTE' &&
          !node.group &&
          this.state.progress[node.index].state === 'ACTIVE' &&
          this.dice.chance(0.3),
        ...(this.dice.chance(0.1) && { units: 3 }),
      });
    else this.#complete(attempt, send);
  }

  #complete({ id, action, node }, send) {
    if (action === 'SELECT_ALTERNATIVE') {
      const select = (child) => !this.#offer({ type: 'ACTION_COMPLETED', attempt: id, selected: child.id });
      if (!(this.dice.chance(0.5) ? node.children : node.children.toReversed()).some(select))
        send('ACTION_FAILED');
      return;
    }
    send('ACTION_COMPLETED', ['VALIDATE', 'REVIEW'].includes(action) && { passed: !this.#trouble(0.2) });
    if (action !== 'PROPOSE_DECOMPOSITION') return;
    const { free } = summarise(this.state).budgets.find((budget) => budget.id === node.id);
    this.#admit(proposeSplit(this.dice, this.graph, node.id, free, this.#design));
  }

  #replan({ outcomes }) {
    const stuck = outcomes.filter(({ guard }) => ['declared-impossible', 'pin-outdated'].includes(guard));
    return stuck.some(({ node }) => !this.#trouble(0.5) && this.#supersede(node));
  }

  #supersede(id) {
    const { children, group, supersededBy, record } = this.model.nodes.get(id);
    if (record.intermediate || children.length > 0 || group || supersededBy) return false;
    return this.#admit(proposeSuccessor(this.dice, this.model, id, this.#design));
  }

  #widen(id) {
    if (this.model.nodes.get(id).children.length === 0 || this.#widenings === MOST_WIDENINGS) return;
    this.#widenings += 1;
    if (this.#admit(proposeWidening(this.dice, this.graph, id, this.#design))) this.seen.add('widening');
  }

  /** What no schedule asked for. The reducer may refuse it, and the auditor sees whatever it lets through. */
  #disturb() {
    const { pick } = this.dice;
    for (const [executor, { status }] of this.state.executors) {
      if (status === 'lost' && !this.#trouble(0.5)) this.#register(executor);
      else if (this.#trouble(0.02)) this.#append({ type: 'EXECUTOR_LOST', executor });
    }
    if (this.#trouble(0.03))
      this.#append({ type: 'INPUT_RECORDED', artefact: 'design', version: this.#design + 1 });
    if (this.#trouble(0.04)) this.#supersede(pick(this.graph.nodes).id);
    if (this.#trouble(0.04)) this.#widen(pick(this.graph.nodes).id);
    if (this.#trouble(0.1))
      this.#offer({ type: 'RESULT_INVALIDATED', node: pick(this.graph.nodes).id, cause: 'POLICY' });
    if (this.#trouble(0.1) && !this.#offer({ type: 'CAPACITY_RELEASED', resource: 'rig', units: 2 }))
      this.#append({ type: 'CAPACITY_GRANTED', resource: 'rig', units: 2 });
    while (this.#trouble(0.8)) {
      const { id: node, budget } = pick([...this.model.nodes.values()]);
      const units = pick([0, 1, 1, 1, budget.record.units + 1, budget.record.units >> 1]);
      const action = pick(['EXECUTE', 'EXECUTE', 'INTEGRATE', 'VALIDATE', 'REVIEW', 'PUBLISH']);
      this.#offer(this.#reservation({ action, node, executor: pick(EXECUTORS), units }));
    }
  }
}
