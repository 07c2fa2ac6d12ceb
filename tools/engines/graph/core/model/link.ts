import { GRAPH_STATE_ROWS } from '../../../../../generated/spec/graph-nodes.js';
import { GRAPH_DEFAULT_POLICY } from '../../../../../generated/spec/graph-structure.js';
import type { Graph, GraphRelation } from '../../../../../generated/spec/graph-structure.schemas.js';
import { compareText } from '../../../../diagnostics/order.js';
import { hierarchyOf } from '../../../waits/hierarchy.js';
import { entryOf } from '../map-entry.js';
import { inputsOf, outputsOf, riskOf } from './contract.js';
import type { Budget, GraphModel, Link, Linked, Node, Policy } from './model.js';

/** For a graph whose ids are unique and whose references all lead somewhere. */
export function link(graph: Graph): GraphModel {
  const budgets = linkBudgets(graph);
  const nodes = createNodes(graph, budgets);
  for (const [index, relation] of graph.relations.entries()) linkRelation(relation, index, nodes);
  linkSets(graph, nodes);
  const all = [...nodes.values()];
  for (const node of all) node.parent?.children.push(node);
  const hierarchy = hierarchyOf([...nodes.keys()], (id) => nodes.get(id)?.parent?.id);
  const policy = { ...GRAPH_DEFAULT_POLICY, ...graph.policy } as Policy;
  for (const id of hierarchy.topDown) inherit(known(nodes, id), policy);
  return {
    graph,
    policy,
    nodes,
    budgets,
    hierarchy,
    producers: byArtefact(all, outputsOf),
    consumers: byArtefact(all, inputsOf),
    conditions: new Set(all.flatMap(({ contract }) => contract.dependency_conditions)),
  };
}

function inherit(node: Node, policy: Policy): void {
  const { parent, record, supersededBy } = node;
  node.bindingAncestor = parent && isBinding(parent) ? parent : parent?.bindingAncestor;
  node.proposedAncestor = parent?.record.lifecycle_state === 'PROPOSED' ? parent : parent?.proposedAncestor;
  node.reviewedAncestor = parent && riskOf(parent).resultReview ? parent : parent?.reviewedAncestor;
  node.limitedAncestor = parent && isLimited(parent, policy) ? parent : parent?.limitedAncestor;
  node.isRetired =
    parent?.isRetired || supersededBy !== undefined || GRAPH_STATE_ROWS[record.lifecycle_state].terminal;
}

function byArtefact(
  nodes: readonly Node[],
  artefactsOf: (node: Node) => readonly { id: string }[],
): Map<string, Node[]> {
  const index = new Map<string, Node[]>();
  for (const node of nodes)
    for (const id of new Set(artefactsOf(node).map(({ id }) => id))) entryOf(index, id, () => []).push(node);
  return index;
}

export function known<Value>(records: ReadonlyMap<string, Value>, id: string): Value {
  const value = records.get(id);
  if (value === undefined) throw new Error(`${id} was used before its reference was checked`);
  return value;
}

function linked<Record extends { readonly added_in?: number | undefined }>(
  record: Record,
  index: number,
): Linked<Record> {
  return { record, index, since: record.added_in ?? 0 };
}

function linkBudgets(graph: Graph): Map<string, Budget> {
  const budgets = new Map<string, Budget>(
    graph.budgets.map((record, index) => [
      record.id,
      {
        record,
        index,
        since: record.added_in ?? 0,
        parent: undefined,
        children: [],
        given: 0,
        lastGivenIn: 0,
      },
    ]),
  );
  for (const budget of budgets.values()) {
    if (budget.record.parent === undefined) continue;
    budget.parent = known(budgets, budget.record.parent);
    budget.parent.children.push(budget);
    budget.parent.given += budget.record.units;
    budget.parent.lastGivenIn = Math.max(budget.parent.lastGivenIn, budget.since);
  }
  return budgets;
}

function createNodes(graph: Graph, budgets: ReadonlyMap<string, Budget>): Map<string, Node> {
  const nodes = graph.nodes.map(
    (record, index): Node => ({
      record,
      index,
      since: record.added_in ?? 0,
      id: record.id,
      contract: record.contract,
      budget: known(budgets, record.contract.budget_id),
      children: [],
      dependencies: [],
      acceptanceDependencies: [],
      isRetired: false,
      integrators: [],
      conflicts: [],
      // Nodes that gained these later, each in its own order, would slow every function that reads one.
      parent: undefined,
      childOf: undefined,
      supersededBy: undefined,
      group: undefined,
      bindingAncestor: undefined,
      proposedAncestor: undefined,
      reviewedAncestor: undefined,
      limitedAncestor: undefined,
    }),
  );
  return new Map(nodes.sort((left, right) => compareText(left.id, right.id)).map((node) => [node.id, node]));
}

function linkRelation(record: GraphRelation, index: number, nodes: ReadonlyMap<string, Node>): void {
  const [from, to] = [known(nodes, record.from), known(nodes, record.to)];
  const since = Math.max(record.added_in ?? 0, from.since, to.since);
  const towards = (target: Node): Link => ({ record, index, since, target });
  if (record.type === 'CHILD_OF') [from.parent, from.childOf] = [to, towards(to)];
  if (record.type === 'DEPENDS_ON' && record.blocking !== false)
    (record.required_for === 'ACCEPTANCE' ? from.acceptanceDependencies : from.dependencies).push(
      towards(to),
    );
  if (record.type === 'SUPERSEDES' && from.record.lifecycle_state !== 'PROPOSED')
    to.supersededBy = towards(from);
}

/** What can only be linked once the hierarchy is known. */
function linkSets(graph: Graph, nodes: ReadonlyMap<string, Node>): void {
  const membersOf = (ids: readonly string[]): Node[] => ids.map((id) => known(nodes, id));
  for (const [index, record] of graph.relations.entries()) {
    if (record.type !== 'INTEGRATES') continue;
    const [owner, to] = [known(nodes, record.from), known(nodes, record.to)];
    (to.parent === owner ? owner : to).integrators.push({ ...linked(record, index), target: owner });
  }
  for (const [index, record] of (graph.conflicts ?? []).entries()) {
    const conflict = { ...linked(record, index), nodes: membersOf(record.nodes) };
    for (const node of conflict.nodes) node.conflicts.push(conflict);
  }
  for (const [index, record] of (graph.alternative_groups ?? []).entries()) {
    const group = { ...linked(record, index), nodes: membersOf(record.nodes) };
    for (const node of group.nodes) node.group = group;
  }
}

function isBinding(node: Node): boolean {
  const { contract, dependencies, conflicts, group } = node;
  const lists = [dependencies, conflicts, contract.dependency_conditions, contract.decisions ?? []];
  return riskOf(node).approval || group !== undefined || lists.some(({ length }) => length > 0);
}

function isLimited({ parent, conflicts, group }: Node, policy: Policy): boolean {
  const siblings = parent?.children.length ?? 0;
  return siblings > policy.maximum_active_children_per_node || conflicts.length > 0 || group !== undefined;
}
