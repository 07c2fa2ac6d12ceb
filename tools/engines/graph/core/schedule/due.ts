import { GRAPH_ACTION_VALUES, type GraphAction } from '../../../../../generated/spec/graph-scheduling.js';
import type { GraphGuard } from '../../../../../generated/spec/graph-structure.js';
import { quote } from '../../../../diagnostics/wording.js';
import {
  acceptedResultOf,
  findForbidding,
  freshResultOf,
  hasEnded,
  workingStateOf,
} from '../log/lifecycle.js';
import {
  childrenAt,
  conflictsOver,
  isHopeless,
  isOpen,
  openGroupOf,
  partiesTo,
  predecessorsOf,
  suppliersAt,
} from '../log/predecessors.js';
import { progressOf, type State } from '../log/state.js';
import { inputsOf, riskOf } from '../model/contract.js';
import type { Conflict, Node } from '../model/model.js';

export interface Guarded {
  readonly guard: GraphGuard;
  readonly message: string;
}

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

function hasFailedTooOften(state: State, node: Node): boolean {
  const { failures } = progressOf(state, node);
  return failures > 0 && failures >= state.model.policy.maximum_failures;
}

export function findNeedToReplan(state: State, node: Node): Guarded | undefined {
  if (hasFailedTooOften(state, node))
    return {
      guard: 'failure-limit',
      message: `its failures have reached ${progressOf(state, node).failures}`,
    };
  if (workingStateOf(state, node) !== 'ACTIVE') return undefined;
  const message = findLoss(state, node);
  return message === undefined ? undefined : { guard: 'predecessor-ended', message };
}

/** What the node waits for, and no event could give it. */
function findLoss(state: State, node: Node): string | undefined {
  const lost = predecessorsOf(state, node).find((one) => isHopeless(state, one));
  if (lost) return `${quote(lost.id)} can never be accepted: supersede it, or this node`;
  const input = inputsOf(node).find(({ id }) => suppliersAt(state, node, id)?.length === 0);
  return input && `no node is left to produce ${quote(input.id)}: add one, or supersede this node`;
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
    return riskOf(node).resultReview && result?.isValidated === true && !result.isReviewed;
  },
  PUBLISH: (state, node) =>
    node.contract.publishes === true && acceptedResultOf(state, node)?.isPublished === false,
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

export function findObstacleToAcceptance(state: State, node: Node): string | undefined {
  const { result, attempt } = progressOf(state, node);
  if (!result) return 'it has no result';
  if (result.staleBecause !== undefined) return `its result is stale, as ${result.staleBecause}`;
  if (!result.isValidated) return 'its result is not validated';
  if (riskOf(node).resultReview && !result.isReviewed) return 'its result is not reviewed';
  if (attempt) return `its attempt ${quote(attempt.id)} is ${attempt.state}`;
  const conflict = conflictsOver(state, node).find(({ record }) => record.blocking !== false);
  // A node may be accepted in just the states in which it may be validated.
  return conflict
    ? `the conflict ${quote(conflict.record.id)} is open`
    : findForbidding(state, node, 'VALIDATE');
}
