import { quote, suggest } from '../../../../../diagnostics/wording.js';
import { isImplied } from '../../model/contract.js';
import { hasAuthority } from '../../model/family.js';
import type { Node } from '../../model/model.js';
import { findObstacleToAcceptance } from '../../schedule/acceptance.js';
import { invalidate, markAccepted } from '../freshness.js';
import { moveNode } from '../lifecycle.js';
import { progressOf, type State } from '../state.js';
import { atVersion } from './at-version.js';
import { type EventRejection, type Reducers, refuse, refuseUnknown } from './reducer.js';

function onNode<Event extends { readonly node: string }>(
  reduce: (state: State, node: Node, event: Event) => EventRejection | undefined,
) {
  return (state: State, event: Event): EventRejection | undefined => {
    const node = state.model.nodes.get(event.node);
    return node ? reduce(state, node, event) : refuseUnknown('node', event.node, state.model.nodes);
  };
}

function checkActor({ model }: State, node: Node, actor: string): EventRejection | undefined {
  if (hasAuthority(model, actor, node)) return undefined;
  return refuse(
    'actor',
    `${quote(actor)} has no authority over ${quote(node.id)}`,
    "name an actor from the graph's `authorities`.",
  );
}

function checkDelegation({ id, contract }: Node, kind: string): EventRejection | undefined {
  if (isImplied(kind) || contract.decision_authority.includes(kind)) return undefined;
  return refuse(
    'decision',
    `${quote(id)} was not delegated ${quote(kind)}`,
    'name the `actor` who took the decision.',
  );
}

function accept(state: State, node: Node): EventRejection | undefined {
  const obstacle = findObstacleToAcceptance(state, node);
  if (obstacle !== undefined)
    return refuse(
      'node',
      `${quote(node.id)} cannot be accepted: ${obstacle}`,
      'accept what `normark graph schedule` lists as acceptable.',
    );
  const progress = progressOf(state, node);
  if (progress.result) markAccepted(state, progress.result);
  progress.failures = 0;
  moveNode(state, node, 'ACCEPTED');
  return undefined;
}

export const NODE_REDUCERS: Pick<
  Reducers,
  'RESULT_ACCEPTED' | 'RESULT_INVALIDATED' | 'DECISION_RECORDED' | 'RISK_APPROVED'
> = {
  RESULT_ACCEPTED: onNode((state, node, event) =>
    atVersion(state, event, node, state.version, () => accept(state, node)),
  ),
  RESULT_INVALIDATED: onNode((state, node, { cause }) => {
    const { result } = progressOf(state, node);
    if (!result)
      return refuse(
        'node',
        `${quote(node.id)} has no result`,
        'to stop an attempt, request its cancellation.',
      );
    invalidate(result, `it was invalidated (${cause})`);
    return undefined;
  }),
  DECISION_RECORDED: onNode((state, node, { decision: id, actor }) => {
    const decisions = node.contract.decisions ?? [];
    const decision = decisions.find((one) => one.id === id);
    if (!decision)
      return refuse(
        'decision',
        `${quote(node.id)} has no decision ${quote(id)}`,
        suggest(
          id,
          decisions.map((one) => one.id),
        ),
      );
    const refusal =
      actor === undefined ? checkDelegation(node, decision.kind) : checkActor(state, node, actor);
    const progress = progressOf(state, node);
    if (!refusal && !progress.decisions.includes(id)) progress.decisions = [...progress.decisions, id];
    return refusal;
  }),
  RISK_APPROVED: onNode((state, node, { actor }) => {
    const refusal = checkActor(state, node, actor);
    if (!refusal) progressOf(state, node).isApproved = true;
    return refusal;
  }),
};
