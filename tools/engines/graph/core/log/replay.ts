import type { GraphEventType } from '../../../../../generated/spec/graph-events.js';
import type { GraphEvent } from '../../../../../generated/spec/graph-events.schemas.js';
import { type Finding, finding } from '../../../../diagnostics/diagnostic.js';
import { count, quote } from '../../../../diagnostics/wording.js';
import { canonicalJson } from '../../../canonical-json.js';
import { type Fault, fault, isError, MOST_ERRORS, tooManyErrors } from '../fault.js';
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
  /** One for each `seq` that is used, refused events included. */
  readonly events: GraphEvent[];
  readonly errors: readonly Finding[];
  readonly warnings: readonly Finding[];
}

export function reduce<Type extends GraphEventType>(
  state: State,
  event: EventOf<Type>,
): EventRejection | undefined {
  const reducer: Reducers[Type] = REDUCERS[event.type as Type];
  return reducer(state, event);
}

export function replay(model: GraphModel, log: Log): Replay {
  const replayed = reduceLog({ state: initialState(model), events: [] }, log, 'stored');
  moveToVersion(replayed.state, model.graph.graph_version);
  return replayed;
}

type Origin = 'stored' | 'new';

/** Takes a replay further, in place. It stays at the graph version of its last event, as the next event expects. */
export function reduceLog(
  { state, events }: Pick<Replay, 'state' | 'events'>,
  log: Log,
  origin: Origin,
): Replay {
  const [errors, warnings]: [Finding[], Finding[]] = [[], []];
  const report = ({ locate }: LoggedEvent, found: Fault | undefined): void => {
    const list = found && isError(found) ? errors : warnings;
    if (found && list.length <= MOST_ERRORS)
      list.push(finding(found.code, locate(found.path), found.message, found.help));
  };
  let isCut = false;
  for (const line of log) {
    // After a cut, only the form of the other lines can still be judged.
    if ('findings' in line) errors.push(...line.findings.slice(0, MOST_ERRORS + 1));
    else if (!isCut) report(line.value, admitEvent(state, events, line.value.event, origin));
    isCut ||= 'findings' in line || line.value.event.seq > events.length;
    if (errors.length > MOST_ERRORS) break;
  }
  const [excess] = errors.splice(MOST_ERRORS);
  return {
    state,
    events,
    errors: excess ? [...errors, tooManyErrors(excess)] : errors,
    warnings: capped(warnings),
  };
}

function capped(warnings: readonly Finding[]): Finding[] {
  return warnings.map((one, index) =>
    index < MOST_ERRORS ? one : { ...one, message: `${one.message}; warnings after this one are not shown` },
  );
}

function admitEvent(state: State, seen: GraphEvent[], event: GraphEvent, origin: Origin): Fault | undefined {
  if (event.seq !== seen.length + 1) return faultOf(checkOutOfOrder(seen, event));
  seen.push(event);
  // Reading has checked that the event has the fields that its type needs.
  const refusal = reduce(state, event as EventOf<GraphEventType>);
  if (!refusal) return findOverspend(state, event);
  const mayStand = origin === 'stored' && event.type === 'ACTION_RESERVED';
  if (!mayStand || reduceReservation(state, event as EventOf<'ACTION_RESERVED'>, true))
    return faultOf(findRefusedCause(state, seen, event) ?? refusal);
  const help = 'it counts, since it is already in the log. `normark graph record` would refuse it.';
  return fault('event-tolerated', [refusal.field], refusal.message, help);
}

function faultOf(refusal: EventRejection | undefined): Fault | undefined {
  return refusal && fault('event-refused', [refusal.field], refusal.message, refusal.help);
}

function findOverspend({ attempts }: State, { attempt: id, units }: GraphEvent): Fault | undefined {
  if (id === undefined || units === undefined) return undefined;
  const committed = attempts.get(id)?.units ?? units;
  if (units <= committed) return undefined;
  const message = `${quote(id)} spent ${count(units, 'unit')}, but committed only ${committed}`;
  return fault(
    'budget-overspent',
    ['units'],
    message,
    'all are charged. Reserve as many units as an attempt may spend.',
  );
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
