import { GRAPH_ATTEMPT_STATE_ROWS } from '../../../../../generated/spec/graph-events.js';
import {
  canGraphLifecycleTransition,
  GRAPH_STATE_ROWS,
  type GraphState,
} from '../../../../../generated/spec/graph-nodes.js';
import {
  GRAPH_ACTION_ROWS,
  type GraphAction,
  type GraphTrait,
} from '../../../../../generated/spec/graph-scheduling.js';
import { quote } from '../../../../diagnostics/wording.js';
import type { Node } from '../model/model.js';
import { type Attempt, type NodeResult, progressOf, type State } from './state.js';

export function hasTrait(action: GraphAction, trait: GraphTrait): boolean {
  return (GRAPH_ACTION_ROWS[action].traits as readonly GraphTrait[]).includes(trait);
}

export function isLive({ state }: Attempt): boolean {
  return !GRAPH_ATTEMPT_STATE_ROWS[state].terminal;
}

export function hasEnded(state: State, node: Node): boolean {
  return GRAPH_STATE_ROWS[progressOf(state, node).state].terminal;
}

/** Neither the node's own graph, which may be a later version than the state's, nor the log has ended it. */
export function isStanding({ id, isRetired }: Node, state: State): boolean {
  const before = state.model.nodes.get(id);
  return !isRetired && !(before && (hasEnded(state, before) || progressOf(state, before).abandoned));
}

export function freshResultOf(state: State, node: Node): NodeResult | undefined {
  const { result } = progressOf(state, node);
  return result?.staleBecause === undefined ? result : undefined;
}

export function acceptedResultOf(state: State, node: Node): NodeResult | undefined {
  const result = freshResultOf(state, node);
  return result?.isAccepted ? result : undefined;
}

/** The state whose permissions apply: a stale acceptance is as good as none. */
export function workingStateOf(state: State, node: Node): GraphState {
  const current = progressOf(state, node).state;
  return current === 'ACCEPTED' && !acceptedResultOf(state, node) ? 'ACTIVE' : current;
}

/** Whether it waits for its own activation, or for an ancestor's. */
export function isInactive(state: State, node: Node): boolean {
  const { state: current, abandoned } = progressOf(state, node);
  if (abandoned !== undefined) return false;
  return (
    current === 'PROPOSED' ||
    (node.proposedAncestor !== undefined && workingStateOf(state, node) === 'ACTIVE')
  );
}

/** Why the node may not take the action, if so. */
export function findForbidding(state: State, node: Node, action: GraphAction): string | undefined {
  const current = workingStateOf(state, node);
  if (!(GRAPH_STATE_ROWS[current].permits as readonly GraphAction[]).includes(action))
    return `${quote(node.id)} is ${current}`;
  if (action === 'CANCEL') return undefined;
  const dormant = node.proposedAncestor && `its ancestor ${quote(node.proposedAncestor.id)} is PROPOSED`;
  return progressOf(state, node).abandoned ?? dormant;
}

/** Makes the move if the lifecycle has it. A node that ended while its attempt ran stays as it ended. */
export function moveNode(state: State, node: Node, to: GraphState): void {
  const progress = progressOf(state, node);
  if (!canGraphLifecycleTransition(progress.state, to)) return;
  progress.state = to;
  if (hasEnded(state, node)) abandonChildren(state, node);
}

export function abandonChildren(state: State, node: Node): void {
  abandon(state, node.children, `its ancestor ${quote(node.id)} is ${progressOf(state, node).state}`);
}

export function abandon(state: State, tops: readonly Node[], reason: string): void {
  const pending = [...tops];
  for (const node of pending) {
    const progress = progressOf(state, node);
    if (progress.abandoned !== undefined) continue;
    progress.abandoned = reason;
    for (const child of node.children) pending.push(child);
  }
}
