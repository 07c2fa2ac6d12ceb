import { GRAPH_IMPORT_BUDGET } from '../../../../../generated/spec/graph-import.js';
import type { Graph } from '../../../../../generated/spec/graph-structure.schemas.js';
import type { Locate } from '../../../../data/read.js';
import type { Value } from '../../../../data/source.js';
import { wholeFile } from '../../../../diagnostics/diagnostic.js';
import type { Backlog } from '../../../work/core/backlog/backlog.js';
import type { Item } from '../../../work/core/backlog/item.js';
import { relationsOf } from '../../../work/core/backlog/relations.js';
import type { Planning } from '../../../work/core/plan/planning.js';
import { checkGraph } from '../check/check.js';
import type { Answer } from '../operations.js';
import { FORMAT } from '../read/shape.js';
import { conditionsOver, serialConflictsOf } from './holds.js';
import { lossesOf } from './losses.js';
import { nodeOf } from './node.js';
import { type Family, familyOf, relation, tiesOf } from './ties.js';

export interface Imported {
  readonly graph: Graph;
}

export function importBacklog(backlog: Planning): Answer<Imported> {
  const open = [...backlog.items.values()].filter(({ isOpen }) => isOpen);
  const family = familyOf(backlog, relationsOf(backlog));
  const graph = graphOf(open, family);
  const checked = checkGraph({ value: graph as Value, locate: issueLocator(graph, backlog) });
  const faults = 'findings' in checked ? checked.findings : [];
  return {
    findings: [...backlog.source.findings, ...lossesOf(open, family, graph), ...faults],
    fields: { graph },
  };
}

function graphOf(open: readonly Item[], family: Family): Graph {
  const { backlog } = family;
  const tied = open.map((item) => ({ item, ...tiesOf(item, family) }));
  const relations = tied.flatMap((one) => one.relations);
  const parentOf = new Map(
    relations.flatMap(({ type, from, to }) => (type === 'CHILD_OF' ? [[from, to]] : [])),
  );
  const conflicts = serialConflictsOf(open, backlog);
  const roots = open.filter(({ id }) => !parentOf.has(id));
  return {
    format: FORMAT,
    graph_version: 1,
    authorities: backlog.people.owners.flatMap((actor) => roots.map(({ id }) => ({ actor, node: id }))),
    budgets: [{ id: GRAPH_IMPORT_BUDGET.id, units: GRAPH_IMPORT_BUDGET.units_per_node * open.length }],
    nodes: tied.map(({ item, conditions }) =>
      nodeOf(item, [...conditions, ...conditionsOver(item, backlog)], backlog),
    ),
    relations: [
      ...relations,
      ...Array.from(new Set(parentOf.values()), (id) => relation(id, 'INTEGRATES', id)),
    ],
    ...(conflicts.length > 0 && { conflicts }),
  };
}

/** The graph has no file yet, so a fault in it is shown at the issue that it came from. */
function issueLocator({ nodes, relations }: Graph, { source }: Backlog): Locate {
  return ([list, position]) => {
    const id = list === 'nodes' ? nodes[Number(position)]?.id : undefined;
    return wholeFile((list === 'relations' ? relations[Number(position)]?.from : id) ?? source.file);
  };
}
