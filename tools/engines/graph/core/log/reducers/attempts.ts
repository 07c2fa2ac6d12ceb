import {
  GRAPH_ATTEMPT_TRANSITIONS,
  type GraphAttemptState,
  type GraphEventType,
} from '../../../../../../generated/spec/graph-events.js';
import type { GraphEvent } from '../../../../../../generated/spec/graph-events.schemas.js';
import { quote } from '../../../../../diagnostics/wording.js';
import { release } from '../holdings.js';
import { isLive, moveNode } from '../lifecycle.js';
import { type Attempt, progressOf, type State } from '../state.js';
import { complete } from './completion.js';
import { type EventRejection, type Reducers, refuse, refuseUnknown } from './reducer.js';

function nextState({ state }: Attempt, type: GraphEventType): GraphAttemptState | undefined {
  return GRAPH_ATTEMPT_TRANSITIONS.find(({ from, event }) => from === state && event === type)?.to;
}

/** For an event that only passes by: it moves the attempts that it can, and ends none. */
export function step(attempt: Attempt, type: GraphEventType): void {
  attempt.state = nextState(attempt, type) ?? attempt.state;
}

type Effect = (attempt: Attempt) => EventRejection | undefined;

function advance(
  state: State,
  event: GraphEvent & { readonly attempt: string },
  effect?: Effect,
): EventRejection | undefined {
  const attempt = state.attempts.get(event.attempt);
  if (!attempt) return refuseUnknown('attempt', event.attempt, state.attempts);
  const next = nextState(attempt, event.type);
  if (!next) return refuseOutOfTurn(attempt, event.type);
  const spent = event.units ?? (attempt.wasDispatched ? attempt.units : 0);
  const refusal = effect?.(attempt);
  if (refusal) return refusal;
  attempt.state = next;
  if (!isLive(attempt)) release(state, attempt, spent);
  return undefined;
}

function refuseOutOfTurn({ id, state }: Attempt, type: GraphEventType): EventRejection {
  const possible = GRAPH_ATTEMPT_TRANSITIONS.filter(({ from }) => from === state).map(({ event }) => event);
  const help =
    possible.length > 0
      ? `what can follow is ${possible.join(', ')}.`
      : 'the attempt is over. If this event is already in the log, put an EVENT_WITHDRAWN in its place.';
  return refuse('attempt', `${quote(id)} is ${state}, so ${type} cannot follow`, help);
}

function fail(
  state: State,
  { node }: Attempt,
  isInfeasible: boolean | undefined,
): EventRejection | undefined {
  if (isInfeasible && progressOf(state, node).state === 'ACCEPTED')
    return refuse(
      'infeasible',
      `${quote(node.id)} was accepted, so it is feasible`,
      'report a plain failure.',
    );
  progressOf(state, node).failures += 1;
  if (isInfeasible) moveNode(state, node, 'INFEASIBLE');
  return undefined;
}

export const ATTEMPT_REDUCERS = {
  ACTION_DISPATCHED: (state, event) =>
    advance(state, event, (attempt) => {
      attempt.wasDispatched = true;
      return undefined;
    }),
  DISPATCH_ACKNOWLEDGED: (state, event) =>
    advance(state, event, ({ id, wasDispatched }) =>
      wasDispatched
        ? undefined
        : refuse('attempt', `${quote(id)} was never dispatched`, 'confirm its cancellation instead.'),
    ),
  ACTION_COMPLETED: (state, event) => advance(state, event, (attempt) => complete(state, attempt, event)),
  ACTION_FAILED: (state, event) => advance(state, event, (attempt) => fail(state, attempt, event.infeasible)),
  CANCELLATION_REQUESTED: advance,
  CANCELLATION_CONFIRMED: advance,
  ATTEMPT_RECOVERED: advance,
} satisfies Partial<Reducers>;
