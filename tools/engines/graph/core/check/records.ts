import { GRAPH_RELATION_TYPE_ROWS } from '../../../../../generated/spec/graph-structure.js';
import type { Graph, GraphRelation } from '../../../../../generated/spec/graph-structure.schemas.js';
import { quote } from '../../../../diagnostics/wording.js';
import { describeCycle, findDeadlocks } from '../../../waits/deadlocks.js';
import { hierarchyOf } from '../../../waits/hierarchy.js';
import { type Faults, fault } from '../fault.js';
import { duplicates } from './references.js';

const ATTRIBUTES = new Set(Object.values(GRAPH_RELATION_TYPE_ROWS).flatMap(({ attributes }) => attributes));

/** The rules that make parents, successors and budgets into trees, which every later step climbs. */
export function* recordFaults(graph: Graph): Faults {
  for (const [index, relation] of graph.relations.entries()) yield* relationFaults(relation, index);
  yield* treeFaults(stepsOf(graph, 'CHILD_OF', 'from', 'to'), 'relations', 'parent');
  yield* treeFaults(stepsOf(graph, 'SUPERSEDES', 'to', 'from'), 'relations', 'successor');
  const budgets = graph.budgets.flatMap(({ id, parent }, index) =>
    parent === undefined ? [] : { id, next: parent, index },
  );
  yield* treeFaults(budgets, 'budgets', 'parent budget');
  for (const list of ['conflicts', 'alternative_groups'] as const)
    for (const [index, { id, nodes }] of (graph[list] ?? []).entries()) {
      yield* duplicates(nodes, 'the node', (position) => [list, index, 'nodes', position]);
      if (nodes.length < 2)
        yield fault(
          'relation-invalid',
          [list, index, 'nodes'],
          `${quote(id)} has fewer than two nodes`,
          'add one, or remove the record.',
        );
    }
}

function* relationFaults(relation: GraphRelation, index: number): Faults {
  const { type, from, to } = relation;
  const { attributes, loops }: { attributes: readonly string[]; loops: boolean } =
    GRAPH_RELATION_TYPE_ROWS[type];
  for (const key of ATTRIBUTES)
    if (relation[key] !== undefined && !attributes.includes(key))
      yield {
        ...fault('field-unknown', ['relations', index, key], `${type} has no ${quote(key)}`, 'remove it.'),
        part: 'key',
      };
  if (relation.blocking === false && relation.required_for !== undefined)
    yield fault(
      'relation-invalid',
      ['relations', index, 'required_for'],
      `a dependency that is not blocking cannot be required for ${relation.required_for}`,
      'remove `blocking`, or `required_for`.',
    );
  if (from === to && !loops)
    yield fault(
      'dependency-cycle',
      ['relations', index, 'to'],
      `${type} leads from ${quote(from)} to itself`,
      'name another node.',
    );
}

interface Step {
  readonly id: string;
  readonly next: string;
  readonly index: number;
}

function stepsOf(
  graph: Graph,
  type: GraphRelation['type'],
  start: 'from' | 'to',
  end: 'from' | 'to',
): Step[] {
  return graph.relations.flatMap((relation, index) =>
    relation.type === type && relation.from !== relation.to
      ? { id: relation[start], next: relation[end], index }
      : [],
  );
}

function* treeFaults(steps: readonly Step[], list: string, noun: string): Faults {
  const first = new Map<string, Step>();
  for (const step of steps) {
    const earlier = first.get(step.id);
    if (!earlier) first.set(step.id, step);
    else
      yield fault(
        'relation-invalid',
        [list, step.index],
        `${quote(step.id)} already has the ${noun} ${quote(earlier.next)}`,
        `keep one: a node has only one ${noun}.`,
      );
  }
  // Most steps start at a leaf, which no circle can pass through.
  const ids = [...new Set(steps.map(({ next }) => next))];
  const tree = hierarchyOf(ids, (id) => first.get(id)?.next);
  if (tree.topDown.length === ids.length) return;
  for (const { members, path } of findDeadlocks(ids, tree, [])) {
    const last = members.reduce((latest, id) => Math.max(latest, first.get(id)?.index ?? 0), 0);
    yield fault(
      'dependency-cycle',
      [list, last],
      `each is the ${noun} of the one before: ${describeCycle(path)}`,
      'remove one of these links.',
    );
  }
}
