import { GRAPH_ACTION_ROWS } from '../../../../../../generated/spec/graph-scheduling.js';
import { quote } from '../../../../../diagnostics/wording.js';
import type { Node } from '../../model/model.js';
import type { EventOf } from '../../read/events.js';
import { type Candidate, candidateFor } from '../../schedule/candidate.js';
import { dueActionsOf, isDue } from '../../schedule/due.js';
import { reasonsToWait } from '../../schedule/readiness.js';
import { reserve } from '../reserve.js';
import { type Executor, progressOf, type State } from '../state.js';
import { atVersion } from './at-version.js';
import { type EventRejection, refuse, refuseUnknown } from './reducer.js';

type Reservation = EventOf<'ACTION_RESERVED'>;

export function reduceReservation(
  state: State,
  event: Reservation,
  isStored = false,
): EventRejection | undefined {
  const node = state.model.nodes.get(event.node);
  const executor = state.executors.get(event.executor);
  if (state.attempts.has(event.attempt))
    return refuse('attempt', `${quote(event.attempt)} was reserved before`, 'give each attempt a new id.');
  if (!node) return refuseUnknown('node', event.node, state.model.nodes);
  if (!executor) return refuseUnknown('executor', event.executor, state.executors);
  const judged = (): EventRejection | undefined =>
    checkTurn(state, event, node) ??
    start(
      candidateFor(state, node, event.action, [executor], { units: event.units, isStored }),
      event,
      executor,
    );
  return checkContract(event, node) ?? atVersion(state, event, node, state.model.graph.graph_version, judged);
}

function checkContract(event: Reservation, node: Node): EventRejection | undefined {
  if ((event.contract_version ?? node.record.version) === node.record.version) return undefined;
  return refuse(
    'contract_version',
    `the contract of ${quote(node.id)} is at version ${node.record.version} (version-stale)`,
    'reserve against the current contract. To change one, supersede its node.',
  );
}

function checkTurn(state: State, event: Reservation, node: Node): EventRejection | undefined {
  const { attempt } = progressOf(state, node);
  if (attempt)
    return refuse(
      'node',
      `${quote(node.id)} already has the attempt ${quote(attempt.id)}, which is ${attempt.state}`,
      'end that attempt first.',
    );
  if (GRAPH_ACTION_ROWS[event.action].onRequest || isDue(state, node, event.action)) return undefined;
  const due = dueActionsOf(state, node);
  const message = `${event.action} is not due on ${quote(node.id)}, which is ${progressOf(state, node).state}`;
  return refuse('action', message, due.length > 0 ? `what is due is ${due.join(', ')}.` : 'nothing is due.');
}

function start(candidate: Candidate, event: Reservation, executor: Executor): EventRejection | undefined {
  const { state, node } = candidate;
  const reasons = reasonsToWait(candidate).map(({ code, message }) => `${message} (${code})`);
  if (reasons.length > 0)
    return refuse(
      'node',
      `${event.action} on ${quote(node.id)} must wait: ${reasons.join('; ')}`,
      'reserve what `normark graph schedule` proposes.',
    );
  state.attempts.set(event.attempt, reserve(candidate, event.attempt, executor));
  return undefined;
}
