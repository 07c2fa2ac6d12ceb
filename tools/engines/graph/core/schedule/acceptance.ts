import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import { findForbidding } from '../log/lifecycle.js';
import { acceptancePrerequisitesOf, conflictsOver, unacceptedOf } from '../log/predecessors.js';
import { progressOf, type State } from '../log/state.js';
import { riskOf } from '../model/contract.js';
import type { Node } from '../model/model.js';

export function findObstacleToAcceptance(state: State, node: Node): string | undefined {
  return findOwnObstacle(state, node) ?? findOutsideObstacle(state, node);
}

/** What the node or its result still lacks. */
export function findOwnObstacle(state: State, node: Node): string | undefined {
  const { result, attempt } = progressOf(state, node);
  if (!result) return 'it has no result';
  if (result.staleBecause !== undefined) return `its result is stale, as ${result.staleBecause}`;
  if (!result.isValidated) return 'its result is not validated';
  if (riskOf(node).resultReview && !result.isReviewed) return 'its result is not reviewed';
  if (attempt) return `its attempt ${quote(attempt.id)} is ${attempt.state}`;
  // A node may be accepted in just the states in which it may be validated.
  return findForbidding(state, node, 'VALIDATE');
}

/** What other nodes must do first. */
export function findOutsideObstacle(state: State, node: Node): string | undefined {
  const conflict = conflictsOver(state, node).find(({ record }) => record.blocking !== false);
  if (conflict) return `the conflict ${quote(conflict.record.id)} is open`;
  const awaited = unacceptedOf(state, acceptancePrerequisitesOf(state, node)).map(({ id }) => id);
  return awaited.length > 0 ? `it waits for an accepted result of ${quoteAll(awaited.sort())}` : undefined;
}
