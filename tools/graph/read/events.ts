import {
  GRAPH_EVENT_TYPE_ROWS,
  type GraphEventType,
  isGraphEventCommon,
} from '../../../generated/spec/graph-events.js';
import { type GraphEvent, GraphEventSchema } from '../../../generated/spec/graph-events.schemas.js';
import { type Locate, locator } from '../../data/read.js';
import type { Settings } from '../../data/settings.js';
import type { DataSource, Value } from '../../data/source.js';
import { quote, quoteAll } from '../../diagnostics/wording.js';
import { type Faults, fault, findingsOf } from '../fault.js';
import { readShape, readWritten, type Written } from './shape.js';

/** An event of one type, with the fields that its row says it needs. */
export type EventOf<Type extends GraphEventType> = GraphEvent & { readonly type: Type } & {
  readonly [Key in (typeof GRAPH_EVENT_TYPE_ROWS)[Type]['needs'][number]]: NonNullable<GraphEvent[Key]>;
};

export interface LoggedEvent {
  readonly event: GraphEvent;
  readonly locate: Locate;
}

/** Each event in turn, or why its line could not be read. */
export type Log = Iterable<Settings<LoggedEvent>>;

export function* readLog(file: string, text: string): Log {
  let hasJson = false;
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue;
    const written = readLine({ file, format: 'json', text: line, line: index + 1, indents: [] });
    yield 'findings' in written ? written : readEvent(written.value);
    hasJson ||= 'value' in written;
    // A file in another format would give the same fault for every line.
    if (!hasJson) return;
  }
}

function readLine(source: DataSource): Settings<Written> {
  const value = parseCompact(source.text);
  if (value !== undefined) return { value: { value, locate: locator(source) } };
  const written = readWritten(source);
  if (!('findings' in written)) return written;
  const help = 'a log has one whole JSON object on each line, with no commas or brackets between them.';
  return {
    findings: written.findings.map((one) => (one.code === 'syntax-invalid' ? { ...one, help } : one)),
  };
}

const LONGEST_COMPACT_LINE = 400;

/** A line that prints back as itself hides no duplicate key or rounded number, so it needs no slower reading. */
function parseCompact(line: string): Value | undefined {
  if (line.length > LONGEST_COMPACT_LINE) return undefined;
  try {
    const value: Value = JSON.parse(line);
    return JSON.stringify(value) === line ? value : undefined;
  } catch {
    return undefined;
  }
}

export function readEvent(written: Written): Settings<LoggedEvent> {
  const shaped = readShape(GraphEventSchema, written);
  if ('findings' in shaped) return shaped;
  const findings = findingsOf(fieldFaults(shaped.value), written.locate);
  return findings.length > 0 ? { findings } : { value: { event: shaped.value, locate: written.locate } };
}

function* fieldFaults(event: GraphEvent): Faults {
  const { needs, takes }: Record<'needs' | 'takes', readonly string[]> = GRAPH_EVENT_TYPE_ROWS[event.type];
  for (const key of needs)
    if (!Object.hasOwn(event, key))
      yield fault('field-missing', [key], `${event.type} needs ${quote(key)}`, 'add it.');
  for (const key of Object.keys(event)) {
    if (isGraphEventCommon(key) || needs.includes(key) || takes.includes(key)) continue;
    const help = `remove it. Its fields are ${quoteAll([...needs, ...takes])}.`;
    yield { ...fault('field-unknown', [key], `${event.type} has no ${quote(key)}`, help), part: 'key' };
  }
}
