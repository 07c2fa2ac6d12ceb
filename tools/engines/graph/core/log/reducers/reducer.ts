import type { GraphEventType } from '../../../../../../generated/spec/graph-events.js';
import type { GraphEvent } from '../../../../../../generated/spec/graph-events.schemas.js';
import { quote, suggest } from '../../../../../diagnostics/wording.js';
import type { EventOf } from '../../read/events.js';
import type { State } from '../state.js';

export interface EventRejection {
  /** The field to point at. */
  readonly field: keyof GraphEvent;
  readonly message: string;
  readonly help: string;
}

/** Applies an event or, having changed nothing, says why not. */
export type Reducer<Type extends GraphEventType> = (
  state: State,
  event: EventOf<Type>,
) => EventRejection | undefined;
export type Reducers = { readonly [Type in GraphEventType]: Reducer<Type> };

export function refuse(field: keyof GraphEvent, message: string, help: string): EventRejection {
  return { field, message, help };
}

export function refuseUnknown(
  field: keyof GraphEvent,
  name: string,
  known: { keys(): Iterable<string> },
): EventRejection {
  return refuse(field, `there is no ${field} ${quote(name)}`, suggest(name, [...known.keys()]));
}
