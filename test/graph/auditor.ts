// Watches a log with none of the engine's code, so that the two cannot share a mistake.
import picomatch from 'picomatch';
import * as assert from 'uvu/assert';

const FILES = ['a', 'b', 'c'].flatMap((top) =>
  ['x.ts', 'y.md', 'in/z.ts'].map((file) => `src/${top}/${file}`),
);
const WRITING = ['EXECUTE', 'INTEGRATE', 'PUBLISH', 'RESOLVE_CONFLICT'];
const WORKING = ['EXECUTE', 'INTEGRATE', 'PUBLISH', 'VALIDATE', 'REVIEW'];
const ENDINGS = ['ACTION_COMPLETED', 'ACTION_FAILED', 'CANCELLATION_CONFIRMED', 'ATTEMPT_RECOVERED'];
const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);

export class Auditor {
  live = new Map();
  mostWriters = 0;
  #charges = new Map();
  #accepted = new Set();
  #offers = new Map();
  #capacity = 0;

  see(event, graph) {
    const attempt = this.live.get(event.attempt);
    if (event.type === 'EXECUTOR_REGISTERED') this.#offers.set(event.executor, event);
    if (event.type === 'CAPACITY_GRANTED') this.#capacity += event.units;
    if (event.type === 'CAPACITY_RELEASED') this.#capacity -= event.units;
    if (event.type === 'RESULT_ACCEPTED') this.#accepted.add(event.node);
    if (event.type === 'RESULT_INVALIDATED') this.#accepted.delete(event.node);
    if (event.type === 'ACTION_DISPATCHED') attempt.wasSent = true;
    if (event.type === 'ACTION_RESERVED') this.#reserve(event, graph);
    if (!ENDINGS.includes(event.type)) return;
    const spent = event.units ?? (attempt.wasSent ? attempt.units : 0);
    this.#charge(graph, attempt.contract.budget_id, spent - attempt.units);
    this.live.delete(event.attempt);
  }

  #reserve(event, graph) {
    const { contract } = graph.nodes.find(({ id }) => id === event.node);
    const files = WRITING.includes(event.action) ? FILES.filter(picomatch(contract.owned_scope)) : [];
    const rigs = WORKING.includes(event.action) ? contract.resource_requirements.length : 0;
    const units = event.units ?? Number(event.action !== 'CANCEL');
    this.live.set(event.attempt, { ...event, contract, files, rigs, units });
    const all = [...this.live.values()];
    const written = all.flatMap((one) => one.files);
    assert.is(new Set(written).size, written.length, 'two writers overlap');
    assert.ok(sum(all.map((one) => one.rigs)) <= this.#capacity, 'a resource is overused');
    assert.ok(all.length <= graph.policy.global_concurrency, 'too many attempts are live');
    const own = all.filter(({ executor }) => executor === event.executor);
    assert.ok(own.length <= this.#offers.get(event.executor).concurrency, 'an executor is overloaded');
    this.#charge(graph, contract.budget_id, units);
    if (WORKING.includes(event.action)) this.#checkPredecessors(graph, event.node);
    this.mostWriters = Math.max(this.mostWriters, all.filter((one) => one.files.length > 0).length);
  }

  #charge(graph, id, units) {
    const budget = graph.budgets.find((one) => one.id === id);
    this.#charges.set(id, (this.#charges.get(id) ?? 0) + units);
    assert.ok(this.#charges.get(id) <= budget.units, `${id} is overdrawn`);
    if (budget.parent) this.#charge(graph, budget.parent, units);
  }

  #checkPredecessors({ relations, alternative_groups: groups = [] }, id) {
    const needed = relations.flatMap(({ type, from, to, mandatory }) => {
      if (type === 'DEPENDS_ON' && from === id) return to;
      return type === 'CHILD_OF' && to === id && mandatory ? from : [];
    });
    const isMet = (one) =>
      this.#accepted.has(one) ||
      relations.some(({ type, from, to }) => type === 'SUPERSEDES' && to === one && isMet(from));
    for (const one of needed) {
      const options = groups.find(({ nodes }) => nodes.includes(one))?.nodes ?? [one];
      assert.ok(options.some(isMet), `${id} works before ${one} is accepted`);
    }
  }
}
