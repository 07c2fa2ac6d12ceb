import { createHash } from 'node:crypto';
import type { GraphProposal } from '../../../../../generated/spec/graph-admission.schemas.js';
import type { Graph, GraphRelation } from '../../../../../generated/spec/graph-structure.schemas.js';
import type { Locate } from '../../../../data/read.js';
import type { Path } from '../../../../data/source.js';
import { canonicalJson } from '../../../canonical-json.js';
import type { GraphModel } from '../model/model.js';

export const GROWING_LISTS = [
  'budgets',
  'nodes',
  'relations',
  'conflicts',
  'alternative_groups',
  'admissions',
] as const;
type GrowingList = (typeof GROWING_LISTS)[number];

/** The records that a proposal appends to a graph. Admission changes no record that is already there. */
export type Additions = { readonly [List in GrowingList]: NonNullable<Graph[List]> };

export function hashOf({ review: _review, ...proposal }: GraphProposal): string {
  return `sha256:${createHash('sha256').update(canonicalJson(proposal)).digest('hex')}`;
}

export function additionsOf(model: GraphModel, proposal: GraphProposal): Additions {
  const version = model.graph.graph_version + 1;
  const stamp = <Record>(records: readonly Record[] = []): Record[] =>
    records.map((record) => ({ ...record, added_in: version }));
  const { parent, proposed_by, review } = proposal;
  return {
    budgets: stamp(proposal.budgets),
    nodes: stamp(proposal.children.map(({ node }) => ({ ...node, lifecycle_state: 'ACTIVE' as const }))),
    relations: stamp([...(proposal.relations ?? []), ...impliedRelations(model, proposal)]),
    conflicts: stamp(proposal.conflicts),
    alternative_groups: stamp(proposal.alternative_groups),
    admissions: [
      {
        graph_version: version,
        parent,
        proposed_by,
        proposal_hash: hashOf(proposal),
        ...(review && { review }),
      },
    ],
  };
}

/** One CHILD_OF for each child in turn, then the integration owner's relation if it is new. */
function impliedRelations({ graph, nodes }: GraphModel, proposal: GraphProposal): GraphRelation[] {
  const {
    parent,
    integration: { owner },
  } = proposal;
  const taken = new Set([...graph.relations, ...(proposal.relations ?? [])].map(({ id }) => id));
  const relation = (type: GraphRelation['type'], from: string): GraphRelation => {
    let id = `${from}-${type}-${parent}`;
    for (let copy = 2; taken.has(id); copy += 1) id = `${from}-${type}-${parent}-${copy}`;
    taken.add(id);
    return { id, version: 1, type, from, to: parent, provenance: proposal.proposed_by };
  };
  const hierarchy = proposal.children.map(({ node, mandatory }) => {
    const covers = proposal.criterion_coverage.filter(
      (cover) => cover.mandatory_cover && cover.child_id === node.id,
    );
    const criteria = new Set(nodes.get(parent)?.contract.acceptance_criteria.map(({ id }) => id));
    return {
      ...relation('CHILD_OF', node.id),
      mandatory,
      covers: [...criteria].filter((id) => covers.some((cover) => cover.criterion_id === id)),
    };
  });
  const isRecorded = nodes
    .get(parent)
    ?.integrators.some(({ target }) => target.id === owner && !target.isRetired);
  return isRecorded ? hierarchy : [...hierarchy, relation('INTEGRATES', owner)];
}

export function extend(graph: Graph, additions: Additions): Graph {
  const grown = GROWING_LISTS.filter((list) => additions[list].length > 0).map((list) => [
    list,
    [...(graph[list] ?? []), ...additions[list]],
  ]);
  return { ...graph, graph_version: graph.graph_version + 1, ...Object.fromEntries(grown) };
}

/** The path of a fault in the proposal itself. All other paths are in the extended graph. */
export function inProposal(...path: Path): Path {
  return ['proposal', ...path];
}

/** Leads from a record of the extended graph back to the file that it came from. */
export function extendedLocator(
  graph: Graph,
  inGraph: Locate,
  proposal: GraphProposal,
  locate: Locate,
): Locate {
  return (path, part) => {
    const [first, position, ...rest] = path;
    if (first === 'proposal') return locate(path.slice(1), part);
    const list = GROWING_LISTS.find((name) => name === first);
    const index = list ? Number(position) - (graph[list]?.length ?? 0) : -1;
    return list && index >= 0 ? locate(originOf(proposal, list, index, rest), part) : inGraph(path, part);
  };
}

function originOf(
  { children, relations = [] }: GraphProposal,
  list: GrowingList,
  index: number,
  rest: Path,
): Path {
  if (list === 'nodes') return ['children', index, 'node', ...rest];
  if (list !== 'relations' || index < relations.length) return [list, index, ...rest];
  const child = index - relations.length;
  return child < children.length ? ['children', child, 'node', 'id'] : ['integration', 'owner'];
}
