import { GRAPH_ACTION_VALUES, type GraphAction } from '../../../../../generated/spec/graph-scheduling.js';
import { acceptedResultOf, freshResultOf, hasEnded } from '../log/lifecycle.js';
import { childrenAt, isOpen, openGroupOf, partiesTo } from '../log/predecessors.js';
import { progressOf, type State } from '../log/state.js';
import { riskOf } from '../model/contract.js';
import type { Conflict, Node } from '../model/model.js';
import { findReviewBeforePublishing, isUnpublished } from './publication.js';
import { findNeedToReplan, hasFailedTooOften } from './replan.js';

export function conflictsLedBy(state: State, node: Node): Conflict[] {
  return node.conflicts.filter(
    (conflict) =>
      conflict.record.blocking !== false && isOpen(state, conflict) && partiesTo(state, conflict)[0] === node,
  );
}

export function selectableUnder(state: State, node: Node): Node[] {
  return node.children.filter((child) => {
    const group = openGroupOf(state, child);
    if (!group || hasEnded(state, child)) return false;
    return group.record.select === 'BEFORE_WORK' || acceptedResultOf(state, child) !== undefined;
  });
}

const isLeaf = (state: State, node: Node): boolean => childrenAt(state, node).length === 0;

const DUE: Record<GraphAction, (state: State, node: Node) => boolean> = {
  CANCEL: (state, node) => progressOf(state, node).abandoned !== undefined && !acceptedResultOf(state, node),
  REPLAN: (state, node) => findNeedToReplan(state, node) !== undefined,
  RESOLVE_CONFLICT: (state, node) => conflictsLedBy(state, node).length > 0,
  SELECT_ALTERNATIVE: (state, node) => selectableUnder(state, node).length > 0,
  PROPOSE_DECOMPOSITION: (state, node) =>
    node.record.intermediate === true && isLeaf(state, node) && !freshResultOf(state, node),
  EXECUTE: (state, node) => !node.record.intermediate && !freshResultOf(state, node) && isLeaf(state, node),
  INTEGRATE: (state, node) => !freshResultOf(state, node) && !isLeaf(state, node),
  VALIDATE: (state, node) => freshResultOf(state, node)?.isValidated === false,
  REVIEW(state, node) {
    const result = freshResultOf(state, node);
    if (!result?.isValidated || result.isReviewed) return false;
    return riskOf(node).resultReview || findReviewBeforePublishing(state, node) === node;
  },
  PUBLISH: isUnpublished,
};

function openActionsOf(state: State, node: Node): readonly GraphAction[] {
  if (hasEnded(state, node)) return [];
  if (progressOf(state, node).abandoned !== undefined) return ['CANCEL'];
  return hasFailedTooOften(state, node) ? ['REPLAN'] : GRAPH_ACTION_VALUES;
}

export function isDue(state: State, node: Node, action: GraphAction): boolean {
  return openActionsOf(state, node).includes(action) && DUE[action](state, node);
}

export function dueActionsOf(state: State, node: Node): GraphAction[] {
  return openActionsOf(state, node).filter((action) => DUE[action](state, node));
}
