import type { Graph } from '../../../../../generated/spec/graph-structure.schemas.js';
import type { Path } from '../../../../data/source.js';
import { quote, suggest } from '../../../../diagnostics/wording.js';
import { type Fault, type Faults, fault } from '../fault.js';

const RECORD_LISTS = ['budgets', 'nodes', 'relations', 'conflicts', 'alternative_groups'] as const;

export function unknownName(name: string, noun: string, known: Iterable<string>, path: Path): Fault {
  return fault('reference-unknown', path, `${quote(name)} is not ${noun}`, suggest(name, [...known]));
}

/** For a node that was named on the command line, and so has no place in a file but the list that lacks it. */
export function unknownNode(id: string, known: Iterable<string>): Fault {
  return { ...unknownName(id, 'a node', known, ['nodes']), part: 'key' };
}

export function* duplicates(names: readonly string[], noun: string, pathOf: (index: number) => Path): Faults {
  const seen = new Set<string>();
  for (const [index, name] of names.entries()) {
    if (seen.has(name))
      yield fault(
        'key-duplicate',
        pathOf(index),
        `${noun} ${quote(name)} is already used`,
        'rename or remove one.',
      );
    seen.add(name);
  }
}

/** What must hold before a graph can be linked. */
export function* referenceFaults(graph: Graph): Faults {
  for (const list of RECORD_LISTS) yield* recordFaults(graph, list);
  yield* unknownNodes(graph);
  yield* unknownBudgets(graph);
}

function* recordFaults(graph: Graph, list: (typeof RECORD_LISTS)[number]): Faults {
  const records = graph[list] ?? [];
  yield* duplicates(
    records.map(({ id }) => id),
    'the id',
    (index) => [list, index, 'id'],
  );
  for (const [index, { added_in: since = 0 }] of records.entries()) {
    if (since <= graph.graph_version) continue;
    const message = `this was added in version ${since}, but the graph is at version ${graph.graph_version}`;
    yield fault('field-invalid', [list, index, 'added_in'], message, 'correct one of the two numbers.');
  }
}

function* unknownNodes(graph: Graph): Faults {
  const ids = new Set(graph.nodes.map(({ id }) => id));
  const unknown = (name: string, ...path: Path): Fault => unknownName(name, 'a node', ids, path);
  for (const [index, { node }] of graph.authorities.entries())
    if (!ids.has(node)) yield unknown(node, 'authorities', index, 'node');
  for (const [index, { from, to }] of graph.relations.entries()) {
    if (!ids.has(from)) yield unknown(from, 'relations', index, 'from');
    if (!ids.has(to)) yield unknown(to, 'relations', index, 'to');
  }
  for (const list of ['conflicts', 'alternative_groups'] as const)
    for (const [index, { nodes }] of (graph[list] ?? []).entries())
      yield* nodes.flatMap((node, position) =>
        ids.has(node) ? [] : unknown(node, list, index, 'nodes', position),
      );
}

function* unknownBudgets(graph: Graph): Faults {
  const ids = new Set(graph.budgets.map(({ id }) => id));
  const unknown = (name: string, ...path: Path): Fault => unknownName(name, 'a budget', ids, path);
  for (const [index, { parent }] of graph.budgets.entries())
    if (parent !== undefined && !ids.has(parent)) yield unknown(parent, 'budgets', index, 'parent');
  for (const [index, { contract }] of graph.nodes.entries())
    if (!ids.has(contract.budget_id))
      yield unknown(contract.budget_id, 'nodes', index, 'contract', 'budget_id');
}
