import { GRAPH_IMPORT_BUDGET } from '../../../../../generated/spec/graph-import.js';
import type { Graph } from '../../../../../generated/spec/graph-structure.schemas.js';
import type { Locate } from '../../../../data/read.js';
import type { Value } from '../../../../data/source.js';
import { type Finding, finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import type { Backlog } from '../../../work/core/backlog/backlog.js';
import type { Item } from '../../../work/core/backlog/item.js';
import { relationsOf } from '../../../work/core/backlog/relations.js';
import { listIds } from '../../../work/core/names.js';
import { checkGraph } from '../check/check.js';
import type { Answer } from '../operations.js';
import { FORMAT } from '../read/shape.js';
import { nodeOf, usablePayload } from './node.js';
import { type Family, familyOf, hasNode, relation, tiesOf } from './ties.js';

export interface Imported {
  readonly graph: Graph;
}

export function importBacklog(backlog: Backlog): Answer<Imported> {
  const open = [...backlog.items.values()].filter(({ isOpen }) => isOpen);
  const family = familyOf(backlog, relationsOf(backlog));
  const graph = graphOf(open, family);
  const checked = checkGraph({ value: graph as Value, locate: issueLocator(graph, backlog) });
  const faults = 'findings' in checked ? checked.findings : [];
  return { findings: [...backlog.source.findings, ...lossesOf(open, family), ...faults], fields: { graph } };
}

function graphOf(open: readonly Item[], family: Family): Graph {
  const { backlog } = family;
  const tied = open.map((item) => ({ item, ...tiesOf(item, family) }));
  const relations = tied.flatMap((one) => one.relations);
  const parentOf = new Map(
    relations.flatMap(({ type, from, to }) => (type === 'CHILD_OF' ? [[from, to]] : [])),
  );
  const roots = open.filter(({ id }) => !parentOf.has(id));
  return {
    format: FORMAT,
    graph_version: 1,
    authorities: backlog.people.owners.flatMap((actor) => roots.map(({ id }) => ({ actor, node: id }))),
    budgets: [{ id: GRAPH_IMPORT_BUDGET.id, units: GRAPH_IMPORT_BUDGET.units_per_node * open.length }],
    nodes: tied.map(({ item, conditions }) => nodeOf(item, conditions, backlog)),
    relations: [
      ...relations,
      ...Array.from(new Set(parentOf.values()), (id) => relation(id, 'INTEGRATES', id)),
    ],
  };
}

/** The graph has no file yet, so a fault in it is shown at the issue that it came from. */
function issueLocator({ nodes, relations }: Graph, { source }: Backlog): Locate {
  return ([list, position]) => {
    const id = list === 'nodes' ? nodes[Number(position)]?.id : undefined;
    return wholeFile((list === 'relations' ? relations[Number(position)]?.from : id) ?? source.file);
  };
}

interface Loss {
  affects(item: Item, family: Family): boolean;
  readonly what: string;
  readonly help: string;
}

const LOSSES: readonly Loss[] = [
  {
    affects: (item) => !usablePayload(item),
    what: 'no payload could be used, so the contract is empty',
    help: '`normark work lint` says why. Mend the issues, or fill in the nodes.',
  },
  {
    affects({ id }, { backlog, parentOf }) {
      const parent = parentOf.get(id);
      return parent !== undefined && !backlog.items.has(parent);
    },
    what: 'the export lacks the parent, so the node is a root and inherits nothing',
    help: 'export the issues with `--state all`, and a `--limit` that covers them.',
  },
  {
    affects: ({ id }, family) =>
      (family.relations.replacedBy.get(id) ?? []).filter((one) => hasNode(family, one)).length > 1,
    what: 'several issues supersede it, and only the first is recorded',
    help: 'supersede it with one node, and make the others children of that.',
  },
];

function lossesOf(open: readonly Item[], family: Family): Finding[] {
  return LOSSES.flatMap(({ affects, what, help }) => {
    const ids = open.filter((item) => affects(item, family)).map(({ id }) => id);
    const place = wholeFile(family.backlog.source.file);
    return ids.length > 0 ? finding('import-inexact', place, `for ${listIds(ids)}, ${what}`, help) : [];
  });
}
