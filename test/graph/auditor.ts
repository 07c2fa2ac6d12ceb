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

function budgetsFrom(graph, id) {
  const budget = graph.budgets.find((one) => one.id === id);
  return budget ? [budget, ...budgetsFrom(graph, budget.parent)] : [];
}

export class Auditor {
  live = new Map();
  mostWriters = 0;
  #charges = new Map();
  #accepted = new Set();
  #offers = new Map();
  #authors = new Map();
  #reviewed = new Set();
  #capacity = 0;

  see(event, graph) {
    const attempt = this.live.get(event.attempt);
    if (event.type === 'EXECUTOR_REGISTERED') this.#offers.set(event.executor, event);
    if (event.type === 'CAPACITY_GRANTED') this.#capacity += event.units;
    if (event.type === 'CAPACITY_RELEASED') this.#capacity -= event.units;
    if (event.type === 'RESULT_ACCEPTED') this.#accept(graph, event.node);
    if (event.type === 'RESULT_INVALIDATED') this.#accepted.delete(event.node);
    if (event.type === 'ACTION_DISPATCHED') attempt.wasSent = true;
    if (event.type === 'ACTION_RESERVED') this.#reserve(event, graph);
    if (!ENDINGS.includes(event.type)) return;
    if (event.type === 'ACTION_COMPLETED') this.#complete(attempt, event);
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
    const needed = event.action === 'CANCEL' ? 0 : Math.max(1, units);
    for (const { id, units: size } of needed > 0 ? budgetsFrom(graph, contract.budget_id) : [])
      assert.ok((this.#charges.get(id) ?? 0) + needed <= size, `${id} is overdrawn`);
    this.#charge(graph, contract.budget_id, units);
    if (event.action === 'REVIEW') this.#checkReviewer(graph, event);
    if (event.action === 'PUBLISH') this.#checkPublication(graph, event, contract);
    if (WORKING.includes(event.action)) this.#checkPredecessors(graph, event.node);
    this.mostWriters = Math.max(this.mostWriters, all.filter((one) => one.files.length > 0).length);
  }

  #charge(graph, budget, units) {
    for (const { id } of budgetsFrom(graph, budget))
      this.#charges.set(id, (this.#charges.get(id) ?? 0) + units);
  }

  #complete({ action, node, executor }, { passed }) {
    if (action === 'REVIEW' && passed) this.#reviewed.add(node);
    if (!['EXECUTE', 'INTEGRATE'].includes(action)) return;
    this.#authors.set(node, executor);
    this.#reviewed.delete(node);
  }

  #accept(graph, id) {
    const late = graph.relations.filter(({ from, required_for }) => from === id && required_for);
    this.#checkAccepted(
      graph,
      late.map(({ to }) => to),
      `${id} is accepted`,
    );
    this.#accepted.add(id);
  }

  /** Only children that certainly went into the result: mandatory ones that nothing has replaced. */
  #checkReviewer({ relations, alternative_groups: groups = [] }, { node, executor }) {
    const isReplaced = (id) =>
      groups.some(({ nodes }) => nodes.includes(id)) ||
      relations.some(({ type, to }) => type === 'SUPERSEDES' && to === id);
    const isSuccessor = (id) => id.endsWith('+');
    const parts = [node];
    for (const part of parts)
      for (const { type, from, to, mandatory } of relations)
        if (type === 'CHILD_OF' && to === part && mandatory && !isReplaced(from) && !isSuccessor(from))
          parts.push(from);
    for (const part of parts)
      assert.is.not(this.#authors.get(part), executor, `the author of ${part} reviews ${node}`);
  }

  #checkPublication({ nodes }, { node, executor }, { publication_owner: owner }) {
    if (this.#offers.has(owner)) assert.is(executor, owner, `${executor} publishes for ${owner}`);
    const lineage = nodes.filter(({ id }) => `${node}.`.startsWith(`${id}.`));
    if (lineage.some(({ contract }) => ['HIGH', 'CRITICAL'].includes(contract.risk_classification)))
      assert.ok(
        lineage.some(({ id }) => this.#reviewed.has(id)),
        `${node} is published unreviewed`,
      );
  }

  #checkPredecessors(graph, id) {
    const needed = graph.relations.flatMap(({ type, from, to, mandatory, required_for }) => {
      if (type === 'DEPENDS_ON' && from === id) return required_for ? [] : to;
      return type === 'CHILD_OF' && to === id && mandatory ? from : [];
    });
    this.#checkAccepted(graph, needed, `${id} works`);
  }

  #checkAccepted({ relations, alternative_groups: groups = [] }, needed, what) {
    const isMet = (one) =>
      this.#accepted.has(one) ||
      relations.some(({ type, from, to }) => type === 'SUPERSEDES' && to === one && isMet(from));
    for (const one of needed) {
      const options = groups.find(({ nodes }) => nodes.includes(one))?.nodes ?? [one];
      assert.ok(options.some(isMet), `${what} before ${one} is accepted`);
    }
  }
}
