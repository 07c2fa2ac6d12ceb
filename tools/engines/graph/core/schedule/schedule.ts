import { GRAPH_WAIT_ROWS, type GraphAction } from '../../../../../generated/spec/graph-scheduling.js';
import { compareText } from '../../../../diagnostics/order.js';
import { quote } from '../../../../diagnostics/wording.js';
import { hasTrait, isInactive } from '../log/lifecycle.js';
import { reserve } from '../log/reserve.js';
import { type Attempt, type Executor, progressOf, type State } from '../log/state.js';
import type { Node } from '../model/model.js';
import { findOutsideObstacle, findOwnObstacle } from './acceptance.js';
import { candidateFor } from './candidate.js';
import { dueActionsOf } from './due.js';
import { type Guarded, type NodeOutcome, outcomeOf } from './outcome.js';
import { type Reason, reasonsToWait, type Waiting } from './readiness.js';
import { REMEDIES } from './remedies.js';
import { findNeedToReplan } from './replan.js';
import { explainStandstill } from './standstill.js';

export interface Schedule {
  readonly proposed: { action: GraphAction; node: string; executor: string }[];
  readonly waiting: Waiting[];
  /** Nodes whose result only lacks its RESULT_ACCEPTED event. */
  readonly acceptable: string[];
  /** Nodes whose result would be acceptable, but for a prerequisite or a conflict. */
  readonly held_back: { node: string; message: string }[];
  /** Nodes that are PROPOSED, or beneath one that is. */
  readonly inactive: string[];
  /** Each guard that a node has reached. At a standstill, every unfinished node has reached one. */
  readonly outcomes: NodeOutcome[];
}

export function emptySchedule(): Schedule {
  return { proposed: [], waiting: [], acceptable: [], held_back: [], inactive: [], outcomes: [] };
}

/** Uses the state up: each proposal is reserved in it, so that the next is judged as the reducer will judge it. */
export function schedule(state: State): Schedule {
  const plan = emptySchedule();
  const executors = [...state.executors.values()].sort((left, right) => compareText(left.id, right.id));
  let lostAttempts = 0;
  for (const node of state.model.nodes.values()) {
    const { attempt } = progressOf(state, node);
    if (!attempt) scheduleNode(state, node, executors, plan);
    else if (attempt.state === 'LOST') {
      lostAttempts += 1;
      plan.outcomes.push(outcomeOf(node.id, awaitingRecovery(attempt)));
    }
  }
  if (state.liveAttempts > lostAttempts || plan.acceptable.length > 0) return plan;
  const outcomes = [...plan.outcomes, ...explainStandstill(state, plan.waiting, plan.outcomes)];
  return { ...plan, outcomes: outcomes.sort((left, right) => compareText(left.node, right.node)) };
}

function awaitingRecovery({ id }: Attempt): Guarded {
  const message = `the executor of its attempt ${quote(id)} was lost`;
  return { guard: 'external-wait', message, awaits: 'ATTEMPT_RECOVERED' };
}

function scheduleNode(state: State, node: Node, executors: readonly Executor[], plan: Schedule): void {
  if (isInactive(state, node)) plan.inactive.push(node.id);
  if (findOwnObstacle(state, node) === undefined) {
    const message = findOutsideObstacle(state, node);
    if (message === undefined) plan.acceptable.push(node.id);
    else plan.held_back.push({ node: node.id, message });
  }
  const due = dueActionsOf(state, node);
  const standing = findStandingGuard(state, node, due);
  // Work that its own contract stops is never ready. It goes first, so that it is still listed beside the replan.
  const isContractAtFault = standing?.guard === 'pin-outdated' || standing?.guard === 'dead-end';
  const isStopped = (action: GraphAction): number => Number(isContractAtFault && hasTrait(action, 'work'));
  const reasons = offer(
    state,
    node,
    due.sort((left, right) => isStopped(right) - isStopped(left)),
    executors,
    plan,
  );
  const reached = [standing ?? [], reasons.flatMap((reason) => guardOf(state, node, reason))].flat();
  for (const guarded of new Map(reached.map((one) => [one.guard, one])).values())
    plan.outcomes.push(outcomeOf(node.id, guarded));
}

/** Proposes the first of the actions that is ready. If there is none, returns the reasons. */
function offer(
  state: State,
  node: Node,
  due: readonly GraphAction[],
  executors: readonly Executor[],
  plan: Schedule,
): Reason[] {
  const all: Reason[] = [];
  for (const action of due) {
    const candidate = candidateFor(state, node, action, executors);
    const reasons = reasonsToWait(candidate);
    if (candidate.executor && reasons.length === 0) {
      reserve(candidate, `${action} on ${node.id}`, candidate.executor);
      plan.proposed.push({ action, node: node.id, executor: candidate.executor.id });
      return [];
    }
    plan.waiting.push({ action, node: node.id, reasons });
    all.push(...reasons);
  }
  // A node that may not work yet has reached no limit of its work.
  return all.some(({ code }) => code === 'state-forbids') ? [] : all;
}

function findStandingGuard(state: State, node: Node, due: readonly GraphAction[]): Guarded | undefined {
  if (progressOf(state, node).state === 'INFEASIBLE' && !node.supersededBy)
    return { guard: 'declared-impossible', message: 'it was declared impossible' };
  return due.includes('REPLAN') ? findNeedToReplan(state, node) : undefined;
}

function guardOf(state: State, node: Node, { code, message }: Reason): Guarded[] {
  const { guard } = GRAPH_WAIT_ROWS[code];
  if (guard === null) return [];
  const remedy = REMEDIES[code](state, node);
  return [{ guard, message, awaits: typeof remedy === 'string' ? remedy : null }];
}
