import type { Graph } from '../../../generated/spec/graph-structure.schemas.js';
import type { Path } from '../../data/source.js';
import { quote, suggest } from '../../diagnostics/wording.js';
import { type Fault, type Faults, fault } from '../fault.js';

const RECORD_LISTS = ['budgets', 'nodes', 'relations', 'conflicts', 'alternative_groups'] as const;

export function unknownName(name: string, noun: string, known: Iterable<string>, path: Path): Fault {
  return fault('reference-unknown', path, `${quote(name)} is not ${noun}`, suggest(name, [...known]));
}

export function* duplicates(names: readonly string[], noun: string, pathOf: (index: number) => Path): Faults {
  const seen = new Set<string>();
  for (const [index, name] of names.entries()) {
    if (seen.has(name))
      yield fault(
        'key-duplicate',
        pathOf(index),
        `${noun} ${quote(name)} stands twice`,
        'rename or remove one.',
      );
    seen.add(name);
  }
}

/** What must hold before a graph can be linked. */
export function* referenceFaults(graph: Graph): Faults {
  for (const list of RECORD_LISTS) yield* recordFaults(graph, list);
  const nodes = new Set(graph.nodes.map(({ id }) => id));
  for (const [name, path] of nodeReferences(graph))
    if (!nodes.has(name)) yield unknownName(name, 'a node', nodes, path);
  const budgets = new Set(graph.budgets.map(({ id }) => id));
  for (const [name, path] of budgetReferences(graph))
    if (!budgets.has(name)) yield unknownName(name, 'a budget', budgets, path);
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

type References = Iterable<readonly [name: string, path: Path]>;

function* nodeReferences(graph: Graph): References {
  for (const [index, { node }] of graph.authorities.entries()) yield [node, ['authorities', index, 'node']];
  for (const [index, { from, to }] of graph.relations.entries()) {
    yield [from, ['relations', index, 'from']];
    yield [to, ['relations', index, 'to']];
  }
  for (const list of ['conflicts', 'alternative_groups'] as const)
    for (const [index, { nodes }] of (graph[list] ?? []).entries())
      yield* nodes.map((node, position) => [node, [list, index, 'nodes', position]] as const);
}

function* budgetReferences(graph: Graph): References {
  for (const [index, { parent }] of graph.budgets.entries())
    if (parent !== undefined) yield [parent, ['budgets', index, 'parent']];
  for (const [index, { contract }] of graph.nodes.entries())
    yield [contract.budget_id, ['nodes', index, 'contract', 'budget_id']];
}
