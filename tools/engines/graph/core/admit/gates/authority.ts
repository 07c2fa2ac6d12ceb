import type { GraphProposal } from '../../../../../../generated/spec/graph-admission.schemas.js';
import type { Path } from '../../../../../data/source.js';
import { quote } from '../../../../../diagnostics/wording.js';
import { type Faults, fault } from '../../fault.js';
import { findForbidding } from '../../log/lifecycle.js';
import type { State } from '../../log/state.js';
import { hasAuthority } from '../../model/family.js';
import type { GraphModel, Node } from '../../model/model.js';
import { inProposal } from '../additions.js';
import type { Submission } from './gate.js';

export function* authority({ proposal, state, parent, isStale }: Submission): Faults {
  const { model } = state;
  const { expected_graph_version: expected, proposed_by: actor } = proposal;
  if (isStale)
    yield fault(
      'graph-version-stale',
      inProposal('expected_graph_version'),
      `this was made for version ${expected}, but the graph is at version ${model.graph.graph_version}`,
      'propose again, or pass `--revalidate` to run every gate against the current version.',
    );
  const asked = new Set<string>();
  for (const [id, path] of changedNodes(proposal)) {
    const node = model.nodes.get(id);
    if (node && !asked.has(id)) yield* actorFaults(model, actor, node, inProposal(...path));
    asked.add(id);
  }
  yield* parentFaults(state, parent, inProposal('parent'));
}

export function* actorFaults(model: GraphModel, actor: string, node: Node, path: Path): Faults {
  if (!hasAuthority(model, actor, node))
    yield fault(
      'authority-missing',
      path,
      `${quote(actor)} has no authority over ${quote(node.id)}`,
      "the graph's `authorities` must name the actor for this node, or for an ancestor.",
    );
}

export function* parentFaults(state: State, parent: Node, path: Path): Faults {
  const forbidding = findForbidding(state, parent, 'PROPOSE_DECOMPOSITION');
  if (forbidding !== undefined)
    yield fault(
      'node-inactive',
      path,
      `${quote(parent.id)} cannot be split: ${forbidding}`,
      'only an ACTIVE node can. For a PROPOSED one, run `normark graph activate`.',
    );
}

/** The nodes whose obligations the proposal changes. */
function* changedNodes(proposal: GraphProposal): Iterable<readonly [id: string, path: Path]> {
  yield [proposal.parent, ['proposed_by']];
  for (const [index, { from }] of (proposal.relations ?? []).entries())
    yield [from, ['relations', index, 'from']];
  for (const [index, { nodes }] of (proposal.conflicts ?? []).entries())
    yield* nodes.map((id, position) => [id, ['conflicts', index, 'nodes', position]] as const);
}
