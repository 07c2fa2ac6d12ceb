import { GRAPH_EVENT_TYPE_ROWS, isGraphEventType } from '../../../../generated/spec/graph-events.js';
import type { GraphEvent } from '../../../../generated/spec/graph-events.schemas.js';
import { isMapping, type Mapping } from '../../../data/source.js';
import { finding, type Result } from '../../../diagnostics/diagnostic.js';
import { type Replay, reduceLog } from './log/replay.js';
import { initialState } from './log/versions.js';
import { type Answer, type Inputs, modelOf, type Position } from './operations.js';
import { type Log, type LoggedEvent, readEvent } from './read/events.js';
import type { Written } from './read/shape.js';

export interface Recorded extends Position {
  /** The events as they go into the log. Empty if any of them is refused. */
  readonly recorded: readonly GraphEvent[];
}

/** Numbers, stamps and judges new events as the next ones of a log. */
export function answerRecord(inputs: Inputs, offered: readonly Result<Written>[]): Answer<Recorded> {
  const model = modelOf(inputs);
  if ('findings' in model) return { ...model, fields: { graph_version: null, next_seq: null, recorded: [] } };
  const stored = reduceLog({ state: initialState(model.value), events: [] }, inputs.log, 'stored');
  const { length } = stored.events;
  const { errors, warnings, events } =
    stored.errors.length > 0 ? stored : reduceLog(stored, completed(offered, stored), 'new');
  const recorded = errors.length > 0 ? [] : events.slice(length);
  return {
    findings: errors.length > 0 ? errors : warnings,
    fields: {
      graph_version: model.value.graph.graph_version,
      next_seq: length + recorded.length + 1,
      recorded,
    },
  };
}

/** Each is completed only when its turn comes, so that a repeated event takes no number. */
function* completed(offered: readonly Result<Written>[], replay: Replay): Log {
  for (const written of offered) yield 'findings' in written ? written : complete(written.value, replay);
}

function complete({ value, locate }: Written, { state, events }: Replay): Result<LoggedEvent> {
  if (!isMapping(value)) return readEvent({ value, locate });
  const earlier = typeof value.seq === 'number' ? events[value.seq - 1] : undefined;
  const current = state.model.graph.graph_version;
  const version = earlier ? earlier.graph_version : current;
  const stamp =
    takesVersion(value) && version !== undefined ? { graph_version: value.graph_version ?? version } : {};
  const read = readEvent({ value: { seq: events.length + 1, ...value, ...stamp } as Mapping, locate });
  const named = 'value' in read && !earlier ? (read.value.event.graph_version ?? current) : current;
  if (named >= current) return read;
  const message = `this was decided at version ${named}, but the graph is at version ${current}`;
  return {
    findings: [finding('event-refused', locate(['graph_version']), message, 'ask for a new schedule.')],
  };
}

function takesVersion({ type }: Mapping): boolean {
  return (
    isGraphEventType(type) &&
    (GRAPH_EVENT_TYPE_ROWS[type].takes as readonly string[]).includes('graph_version')
  );
}
