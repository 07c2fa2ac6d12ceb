import type * as z from 'zod';
import {
  GRAPH_EVENT_COMMON_VALUES,
  GRAPH_EVENT_TYPE_ROWS,
  type GraphEventType,
  isGraphEventCommon,
  isGraphEventType,
} from '../../../../../generated/spec/graph-events.js';
import { type GraphEvent, GraphEventSchema } from '../../../../../generated/spec/graph-events.schemas.js';
import { type Locate, within } from '../../../../data/read.js';
import { type DataSource, isList, isMapping } from '../../../../data/source.js';
import type { Finding, Result } from '../../../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import { type Faults, fault, findingsOf } from '../fault.js';
import { entryOf } from '../map-entry.js';
import { isSound, readShape, readWritten, readWrittenFile, type Written } from './shape.js';

/** An event of one type, with the fields that its row says it needs. */
export type EventOf<Type extends GraphEventType> = GraphEvent & { readonly type: Type } & {
  readonly [Key in (typeof GRAPH_EVENT_TYPE_ROWS)[Type]['needs'][number]]: NonNullable<GraphEvent[Key]>;
};

export interface LoggedEvent {
  readonly event: GraphEvent;
  readonly locate: Locate;
}

/** Each event in turn, or why its line could not be read. It may be gone through more than once. */
export type Log = Iterable<Result<LoggedEvent>>;

export function readLog(file: string, text: string): Log {
  return {
    *[Symbol.iterator]() {
      for (const written of linesOf(file, text))
        yield 'findings' in written ? written : readEvent(written.value);
    },
  };
}

/** Events that are not numbered yet: one on each line, or a single object or list in any layout. */
export function readNewEvents(file: string, text: string): Result<Written>[] {
  const whole = readWrittenFile({ file, format: 'json', text, line: 1, indents: [] });
  if ('findings' in whole) {
    if (/^\s*\{.*\}[ \t]*\n/.test(text)) return [...linesOf(file, text)];
    const help = 'put each event on one line, as `jq -c` does, or all of them in one JSON list.';
    return [/^\}\s*^\{/m.test(text) ? withSyntaxHelp(whole.findings, help) : whole];
  }
  const { value, locate } = whole.value;
  if (!isList(value)) return [whole];
  return value.map((event, index) => ({ value: { value: event, locate: within(locate, index) } }));
}

function* linesOf(file: string, text: string): Generator<Result<Written>> {
  let hasJson = false;
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue;
    const written = readLine({ file, format: 'json', text: line, line: index + 1, indents: [] });
    yield written;
    hasJson ||= 'value' in written;
    // A file in another format would give the same fault for every line.
    if (!hasJson) return;
  }
}

function readLine(source: DataSource): Result<Written> {
  const written = readWritten(source);
  if (!('findings' in written)) return written;
  const help = 'a log has one whole JSON object on each line, with no commas or brackets between them.';
  return withSyntaxHelp(written.findings, help);
}

function withSyntaxHelp(findings: readonly Finding[], help: string): Result<Written> {
  return { findings: findings.map((one) => (one.code === 'syntax-invalid' ? { ...one, help } : one)) };
}

const narrowSchemas = new Map<GraphEventType, z.ZodType<GraphEvent>>();

/** Only the fields of one type. Testing each event for those of all types would double the time to read a log. */
function narrowSchemaOf(type: GraphEventType): z.ZodType<GraphEvent> {
  return entryOf(narrowSchemas, type, () => {
    const { needs, takes } = GRAPH_EVENT_TYPE_ROWS[type];
    const fields = maskOf([...GRAPH_EVENT_COMMON_VALUES, ...needs, ...takes]);
    return GraphEventSchema.pick(fields).required(maskOf(needs));
  });
}

function maskOf(keys: readonly (keyof GraphEvent)[]): { [Key in keyof GraphEvent]?: true } {
  return Object.fromEntries(keys.map((key) => [key, true]));
}

export function readEvent(written: Written): Result<LoggedEvent> {
  const { value, locate } = written;
  if (isMapping(value) && isGraphEventType(value.type) && isSound(narrowSchemaOf(value.type), value))
    return { value: { event: value, locate } };
  const shaped = readShape(GraphEventSchema, written);
  if ('findings' in shaped) return shaped;
  const findings = findingsOf(fieldFaults(shaped.value), locate);
  return findings.length > 0 ? { findings } : { value: { event: shaped.value, locate } };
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
