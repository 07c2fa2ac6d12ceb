import { GRAPH_WAIT_ROWS, type GraphAction } from '../../../../../generated/spec/graph-scheduling.js';
import { GRAPH_GUARD_ROWS, type GraphGuard } from '../../../../../generated/spec/graph-structure.js';
import { compareText } from '../../../../diagnostics/order.js';
import { reserve } from '../log/reserve.js';
import { type Executor, progressOf, type State } from '../log/state.js';
import type { Node } from '../model/model.js';
import { candidateFor } from './candidate.js';
import { dueActionsOf, findNeedToReplan, findObstacleToAcceptance, type Guarded } from './due.js';
import { type Reason, reasonsToWait } from './readiness.js';

export interface Schedule {
  readonly proposed: { action: GraphAction; node: string; executor: string }[];
  readonly waiting: { action: GraphAction; node: string; reasons: Reason[] }[];
  /** Nodes whose result only lacks its RESULT_ACCEPTED event. */
  readonly acceptable: string[];
  /** Each guard that a node has reached. */
  readonly outcomes: { node: string; outcome: GuardOutcome; guard: GraphGuard; message: string }[];
}

export type GuardOutcome = (typeof GRAPH_GUARD_ROWS)[GraphGuard]['outcome'];

/** Uses the state up: each proposal is reserved in it, so that the next is judged as the reducer will judge it. */
export function schedule(state: State): Schedule {
  const plan: Schedule = { proposed: [], waiting: [], acceptable: [], outcomes: [] };
  const executors = [...state.executors.values()].sort((left, right) => compareText(left.id, right.id));
  for (const node of state.model.nodes.values()) {
    if (progressOf(state, node).attempt) continue;
    if (findObstacleToAcceptance(state, node) === undefined) plan.acceptable.push(node.id);
    const due = dueActionsOf(state, node);
    const standing = findStandingGuard(state, node, due) ?? [];
    const reached = [standing, offer(state, node, due, executors, plan).flatMap(guardOf)].flat();
    for (const [guard, message] of new Map(reached.map((one) => [one.guard, one.message])))
      plan.outcomes.push({ node: node.id, outcome: GRAPH_GUARD_ROWS[guard].outcome, guard, message });
  }
  return plan;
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

function guardOf({ code, message }: Reason): Guarded[] {
  const { guard } = GRAPH_WAIT_ROWS[code];
  return guard === null ? [] : [{ guard, message }];
}
