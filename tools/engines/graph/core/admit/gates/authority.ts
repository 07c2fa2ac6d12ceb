import type { GraphProposal } from '../../../../../../generated/spec/graph-admission.schemas.js';
import type { Path } from '../../../../../data/source.js';
import { quote } from '../../../../../diagnostics/wording.js';
import { type Faults, fault } from '../../fault.js';
import { findForbidding } from '../../log/lifecycle.js';
import { hasAuthority } from '../../model/family.js';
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
  const refused = new Set<string>();
  for (const [id, path] of changedNodes(proposal)) {
    const node = model.nodes.get(id);
    if (!node || refused.has(id) || hasAuthority(model, actor, node)) continue;
    refused.add(id);
    yield fault(
      'authority-missing',
      inProposal(...path),
      `${quote(actor)} has no authority over ${quote(id)}`,
      "the graph's `authorities` must name the actor for this node, or for an ancestor.",
    );
  }
  const forbidding = findForbidding(state, parent, 'PROPOSE_DECOMPOSITION');
  if (forbidding !== undefined)
    yield fault(
      'node-inactive',
      inProposal('parent'),
      `${quote(parent.id)} cannot be split: ${forbidding}`,
      'only an ACTIVE node can. To activate a PROPOSED one, complete its contract and set its `lifecycle_state`.',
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
