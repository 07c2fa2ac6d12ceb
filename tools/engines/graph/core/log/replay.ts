import type { GraphEventType } from '../../../../../generated/spec/graph-events.js';
import type { GraphEvent } from '../../../../../generated/spec/graph-events.schemas.js';
import { type Finding, finding } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import { canonicalJson } from '../../../canonical-json.js';
import { MOST_ERRORS, tooManyErrors } from '../fault.js';
import type { GraphModel } from '../model/model.js';
import type { EventOf, Log, LoggedEvent } from '../read/events.js';
import { ATTEMPT_REDUCERS } from './reducers/attempts.js';
import { CAPACITY_REDUCERS } from './reducers/capacity.js';
import { NODE_REDUCERS } from './reducers/nodes.js';
import { OUTSIDE_REDUCERS } from './reducers/outside.js';
import { type EventRejection, type Reducers, refuse } from './reducers/reducer.js';
import { reduceReservation } from './reducers/reservation.js';
import type { State } from './state.js';
import { initialState, moveToVersion } from './versions.js';

const REDUCERS: Reducers = {
  ...CAPACITY_REDUCERS,
  ACTION_RESERVED: reduceReservation,
  ...ATTEMPT_REDUCERS,
  ...NODE_REDUCERS,
  ...OUTSIDE_REDUCERS,
  EVENT_WITHDRAWN: () => undefined,
};

export interface Replay {
  readonly state: State;
  /** The `seq` that the next event must have. */
  readonly nextSeq: number;
  readonly findings: readonly Finding[];
}

export function reduce<Type extends GraphEventType>(
  state: State,
  event: EventOf<Type>,
): EventRejection | undefined {
  const reducer: Reducers[Type] = REDUCERS[event.type as Type];
  return reducer(state, event);
}

export function replay(model: GraphModel, log: Log): Replay {
  const state = initialState(model);
  const seen: GraphEvent[] = [];
  const findings: Finding[] = [];
  let isCut = false;
  for (const line of log) {
    // After a cut, only the form of the other lines can still be judged.
    if ('findings' in line) findings.push(...line.findings.slice(0, MOST_ERRORS + 1));
    else if (!isCut) findings.push(...admitEvent(state, seen, line.value));
    isCut ||= 'findings' in line || line.value.event.seq > seen.length;
    if (findings.length > MOST_ERRORS) break;
  }
  moveToVersion(state, model.graph.graph_version);
  const [excess] = findings.splice(MOST_ERRORS);
  return {
    state,
    nextSeq: seen.length + 1,
    findings: excess ? [...findings, tooManyErrors(excess)] : findings,
  };
}

function admitEvent(state: State, seen: GraphEvent[], { event, locate }: LoggedEvent): Finding[] {
  const isNext = event.seq === seen.length + 1;
  if (isNext) seen.push(event);
  // Reading has checked that the event has the fields that its type needs.
  const refusal = isNext ? reduce(state, event as EventOf<GraphEventType>) : checkOutOfOrder(seen, event);
  if (!refusal) return [];
  const { field, message, help } = (isNext && findRefusedCause(state, seen, event)) || refusal;
  return [finding('event-refused', locate([field]), message, help)];
}

/** The events that follow a refused reservation would otherwise look like misspellings. */
function findRefusedCause(
  state: State,
  seen: readonly GraphEvent[],
  { type, attempt }: GraphEvent,
): EventRejection | undefined {
  if (attempt === undefined || type === 'ACTION_RESERVED' || state.attempts.has(attempt)) return undefined;
  const cause = seen.findLast((one) => one.type === 'ACTION_RESERVED' && one.attempt === attempt);
  return (
    cause &&
    refuse(
      'attempt',
      `the reservation of ${quote(attempt)} was refused`,
      `correct event ${cause.seq} first, or withdraw both.`,
    )
  );
}

function checkOutOfOrder(seen: readonly GraphEvent[], event: GraphEvent): EventRejection | undefined {
  const earlier = seen[event.seq - 1];
  if (!earlier)
    return refuse(
      'seq',
      `this is event ${event.seq}, but event ${seen.length + 1} is next`,
      'restore the missing events. Nothing from here on was replayed.',
    );
  if (canonicalJson(earlier) === canonicalJson(event)) return undefined;
  return refuse(
    'seq',
    `event ${event.seq} was already logged, with other content`,
    'two writers may have raced: give this event the next free `seq`.',
  );
}
