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
import { intermediate, proposeSplit, proposeSuccessor } from './planner.js';
import { graphOf } from './samples.js';

const EXECUTORS = ['ant', 'bee', 'cat'];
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
  #round = 0;

  constructor(seed, units) {
    this.dice = diceFor(seed);
    const policy = { global_concurrency: this.dice.pick([2, 4, 8]), maximum_failures: 2 };
    this.#open(graphOf([intermediate('n', { budget_id: 'n' })], { policy, budgets: [{ id: 'n', units }] }));
    for (const executor of EXECUTORS) this.#register(executor);
    this.#append({ type: 'CAPACITY_GRANTED', resource: 'rig', units: 2 });
    this.#append({ type: 'INPUT_RECORDED', artefact: 'design', version: 1 });
  }

  /** Returns the last schedule, once nothing is left to do. */
  run() {
    for (; this.#round < MOST_ROUNDS; this.#round += 1) {
      const before = this.events.length;
      const plan = schedule(this.#replay());
      this.#follow(plan);
      for (const attempt of [...this.auditor.live.keys()]) this.#advance(this.state.attempts.get(attempt));
      for (const [timer, { status }] of this.state.timers)
        if (status === 'scheduled' && !this.#trouble(0.6)) this.#append({ type: 'TIMER_FIRED', timer });
      this.#disturb();
      const isReplanned = this.#replaceInfeasible(plan);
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
    const { state, findings } = replay(this.model, this.#log());
    assert.equal(findings, []);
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

  #follow({ acceptable, proposed, waiting }) {
    const { graph_version } = this.graph;
    for (const node of acceptable) this.#append({ type: 'RESULT_ACCEPTED', node, graph_version });
    for (const action of proposed) this.#append(this.#reservation(action));
    for (const { node, reasons } of waiting) for (const { code } of reasons) this.#unblock(node, code);
  }

  #unblock(node, code) {
    const { contract, index } = this.model.nodes.get(node);
    const { isApproved, decisions } = this.state.progress[index];
    const [timer] = contract.dependency_conditions;
    if (code === 'condition-unmet' && timer && !this.state.timers.has(timer))
      this.#append({ type: 'TIMER_SCHEDULED', timer });
    if (code === 'decision-open' && contract.decisions?.length > decisions.length)
      this.#append({ type: 'DECISION_RECORDED', node, decision: 'look', actor: 'planner' });
    if (code === 'risk-unapproved' && !isApproved)
      this.#append({ type: 'RISK_APPROVED', node, actor: 'planner' });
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
      send('ACTION_FAILED', { infeasible: action === 'EXECUTE' && !node.group && this.dice.chance(0.3) });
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
    this.#admit(proposeSplit(this.dice, this.graph, node.id, free));
  }

  #replaceInfeasible({ outcomes }) {
    const impossible = outcomes.filter(({ outcome }) => outcome === 'INFEASIBLE');
    return impossible.some(
      ({ node }) => !this.#trouble(0.5) && this.#admit(proposeSuccessor(this.graph, node)),
    );
  }

  /** What no schedule asked for. The reducer may refuse it, and the auditor sees whatever it lets through. */
  #disturb() {
    const { pick } = this.dice;
    for (const [executor, { status }] of this.state.executors) {
      if (status === 'lost' && !this.#trouble(0.5)) this.#register(executor);
      else if (this.#trouble(0.02)) this.#append({ type: 'EXECUTOR_LOST', executor });
    }
    const version = this.state.inputs.get('design').version + 1;
    if (this.#trouble(0.02)) this.#append({ type: 'INPUT_RECORDED', artefact: 'design', version });
    if (this.#trouble(0.1))
      this.#offer({ type: 'RESULT_INVALIDATED', node: pick(this.graph.nodes).id, cause: 'POLICY' });
    if (this.#trouble(0.1) && !this.#offer({ type: 'CAPACITY_RELEASED', resource: 'rig', units: 2 }))
      this.#append({ type: 'CAPACITY_GRANTED', resource: 'rig', units: 2 });
    while (this.#trouble(0.8)) {
      const { id: node, budget } = pick([...this.model.nodes.values()]);
      const units = pick([1, 1, 1, budget.record.units + 1, budget.record.units >> 1]);
      const action = pick(['EXECUTE', 'EXECUTE', 'INTEGRATE', 'VALIDATE', 'PUBLISH']);
      this.#offer(this.#reservation({ action, node, executor: pick(EXECUTORS), units }));
    }
  }
}
