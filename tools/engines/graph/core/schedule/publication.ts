import { acceptedResultOf, freshResultOf } from '../log/lifecycle.js';
import type { State } from '../log/state.js';
import type { Node } from '../model/model.js';

export function isUnpublished(state: State, node: Node): boolean {
  return node.contract.publishes === true && acceptedResultOf(state, node)?.isPublished === false;
}

/** The node whose review must pass before this one publishes: an ancestor or, if that went on without it, itself. */
export function findReviewBeforePublishing(state: State, node: Node): Node | undefined {
  const ancestor = node.reviewedAncestor;
  if (!ancestor || !isUnpublished(state, node) || acceptedResultOf(state, node)?.isReviewed) return undefined;
  const whole = freshResultOf(state, ancestor);
  if (!whole) return ancestor;
  if (!isPartOf(state, node, ancestor)) return node;
  return whole.isReviewed ? undefined : ancestor;
}

/** Whether the node's result went into the ancestor's. */
function isPartOf(state: State, node: Node, ancestor: Node): boolean {
  for (let part = node; part !== ancestor && part.parent; part = part.parent) {
    const result = freshResultOf(state, part);
    if (!result || !freshResultOf(state, part.parent)?.pins.has(result)) return false;
  }
  return true;
}
