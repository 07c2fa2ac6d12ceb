import type { GraphEventType } from '../../../../../generated/spec/graph-events.js';
import type { GraphWait } from '../../../../../generated/spec/graph-scheduling.js';
import { isAtWork } from '../log/holdings.js';
import {
  acceptancePrerequisitesOf,
  conflictsOver,
  openGroupOf,
  partiesTo,
  predecessorsOf,
  suppliersAt,
  unacceptedOf,
} from '../log/predecessors.js';
import type { State } from '../log/state.js';
import { inputsOf } from '../model/contract.js';
import { lineageOf } from '../model/family.js';
import type { Node } from '../model/model.js';
import { findUnapproved } from './operational.js';
import { findReviewBeforePublishing } from './publication.js';

/** What would end a wait: an outside event, or progress on other nodes. An empty list means that nothing would. */
export type Remedy = GraphEventType | readonly Node[];

const NOTHING = (): Remedy => [];

/** At a standstill, only lost attempts are live. With none, a limit holds only if it is zero, which no event changes. */
const RECOVERY = ({ liveAttempts }: State): Remedy => (liveAttempts > 0 ? 'ATTEMPT_RECOVERED' : []);

/** For a standstill. */
export const REMEDIES: Record<GraphWait, (state: State, node: Node) => Remedy> = {
  'predecessor-unaccepted': (state, node) => awaitedAmong(state, predecessorsOf(state, node)),
  'condition-unmet': conditionRemedy,
  'input-missing': inputRemedy,
  'decision-open': () => 'DECISION_RECORDED',
  'state-forbids': NOTHING,
  'version-stale': inputRemedy,
  'executor-unavailable': () => 'EXECUTOR_REGISTERED',
  'permission-missing': () => 'EXECUTOR_REGISTERED',
  'scope-incompatible': NOTHING,
  'isolation-unavailable': () => 'EXECUTOR_REGISTERED',
  'resource-unavailable': () => 'CAPACITY_GRANTED',
  'budget-exhausted': NOTHING,
  'conflict-blocking': resolversOver,
  'risk-unapproved': (state, node) => (findUnapproved(state, node) ? 'RISK_APPROVED' : 'EXECUTOR_REGISTERED'),
  'review-pending': (state, node) => [findReviewBeforePublishing(state, node) ?? node],
  'global-limit': RECOVERY,
  'executor-busy': () => 'EXECUTOR_REGISTERED',
  'resource-busy': RECOVERY,
  'scope-busy': RECOVERY,
  'conflict-busy': RECOVERY,
  'budget-committed': RECOVERY,
  'dependency-busy': RECOVERY,
  'alternative-limit': alternativeRemedy,
  'children-limit': RECOVERY,
};

export function acceptanceRemedy(state: State, node: Node): Remedy {
  return [...resolversOver(state, node), ...awaitedAmong(state, acceptancePrerequisitesOf(state, node))];
}

/** A wait for an alternative ends with any member of its group, once their parent has chosen. */
function awaitedAmong(state: State, nodes: readonly Node[]): Node[] {
  return unacceptedOf(state, nodes).flatMap((node) => {
    const group = openGroupOf(state, node);
    return group && node.parent ? [...group.nodes, node.parent] : node;
  });
}

/** The choice among the members, or the end of the work on one of them. */
function alternativeRemedy(state: State, node: Node): Remedy {
  return lineageOf(node).flatMap((member) => {
    const group = openGroupOf(state, member);
    return group && member.parent
      ? [member.parent, ...group.nodes.filter((one) => isAtWork(state, one))]
      : [];
  });
}

function resolversOver(state: State, node: Node): Node[] {
  return conflictsOver(state, node)
    .filter(({ record }) => record.blocking !== false)
    .flatMap((conflict) => partiesTo(state, conflict).slice(0, 1));
}

function conditionRemedy({ timers }: State, node: Node): Remedy {
  const conditions = lineageOf(node).flatMap(({ contract }) => contract.dependency_conditions);
  return conditions.some((name) => timers.get(name)?.status === 'scheduled')
    ? 'TIMER_FIRED'
    : 'CONDITION_RECORDED';
}

function inputRemedy(state: State, node: Node): Remedy {
  const suppliers = inputsOf(node).flatMap(({ id }) => suppliersAt(state, node, id) ?? []);
  const awaited = awaitedAmong(state, suppliers);
  if (awaited.length > 0) return awaited;
  const isToCome = inputsOf(node).some(
    ({ id, version = 1 }) => !suppliersAt(state, node, id) && (state.inputs.get(id)?.version ?? 0) < version,
  );
  return isToCome ? 'INPUT_RECORDED' : [];
}
