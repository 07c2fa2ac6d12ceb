import { DASH, readBoolean } from '../../compile/cells/values.js';
import { isList, type Value } from '../../data/source.js';
import type { Span } from '../../diagnostics/diagnostic.js';
import { pairUp } from '../pairing.js';
import { added, changed, code, contrast, type Difference, removed, renamed } from './change.js';
import {
  cellAsksApproval,
  losesGate,
  NEVER,
  namesGate,
  strengthOf,
  weakening,
  weakensUnder,
} from './gates.js';
import { isProse } from './prose.js';
import { type Columns, findRenamedColumns } from './renames/columns.js';

// What tables, machines and classifiers share: columns of values beside a key, a move or a rule.

interface Side {
  readonly place: Span;
  readonly properties: readonly string[];
}

/** A row that both versions have, with its cells by property. */
export interface KeptRow {
  readonly at: Span;
  /** Names the row, in Markdown. */
  readonly owner: string;
  readonly before: ReadonlyMap<string, Value>;
  readonly after: ReadonlyMap<string, Value>;
}

/** `blank` stands for a cell that a row lacks. */
export function compareColumns(
  before: Side,
  after: Side,
  rows: readonly KeptRow[],
  blank: Value,
): Difference[] {
  const cellsOf = (side: 'before' | 'after', properties: readonly string[]): Columns =>
    new Map(properties.map((property) => [property, rows.map((row) => row[side].get(property) ?? blank)]));
  const [old, fresh] = [cellsOf('before', before.properties), cellsOf('after', after.properties)];
  const renames = findRenamedColumns(old, fresh);
  const columns = pairUp([...old], [...fresh], ([property]) => renames.get(property) ?? property);
  return [
    ...[...renames].map(([from, to]) => columnRenamed(after.place, from, to, old.get(from) ?? [])),
    ...columns.gone.map(([property, values]) => columnRemoved(before.place, property, values)),
    ...columns.fresh.map(([property, values]) => columnAdded(after.place, property, values)),
    ...rows.flatMap(({ at, owner }, index) =>
      columns.kept.flatMap(([[, was], [property, is]]) =>
        compareCells({ at, owner, property }, was[index] ?? blank, is[index] ?? blank),
      ),
    ),
  ];
}

function columnRenamed(at: Span, from: string, to: string, values: readonly Value[]): Difference {
  const asks = (property: string): boolean => values.some((value) => cellAsksApproval(property, value));
  const isWeaker = losesGate(from, to) || (asks(from) && !asks(to) && !namesGate(to));
  return weakening(renamed(at, 'column', from, to, !isProse(from) || !isProse(to)), isWeaker);
}

function hasGates(property: string, values: readonly Value[]): boolean {
  return namesGate(property) && values.some((value) => strengthOf(value) !== NEVER);
}

/** `values` are those of the rows that were there before. */
function columnAdded(at: Span, property: string, values: readonly Value[]): Difference {
  return added(at, `the column ${code(property)} is added`, hasGates(property, values));
}

function columnRemoved(at: Span, property: string, values: readonly Value[]): Difference {
  const difference = removed(at, `the column ${code(property)} is removed`, !isProse(property));
  const isAsking = values.some((value) => cellAsksApproval(property, value));
  return weakening(difference, isAsking || hasGates(property, values));
}

/** `owner` names the row, in Markdown. */
export function compareCells(
  { at, owner, property }: { at: Span; owner: string; property: string },
  before: Value,
  after: Value,
): Difference[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const subject = `${code(property)} of ${owner}`;
  if (isList(before) && isList(after) && sorted(before) === sorted(after))
    return [changed(at, `${subject} has the same values in another order`, false)];
  if (markOf(before) !== undefined && markOf(before) === markOf(after))
    return [changed(at, `${subject} is written another way, ${contrast(before, after)}`, false)];
  const difference = changed(at, `${subject} changes ${contrast(before, after)}`, !isProse(property));
  return [
    weakening(difference, cellAsksApproval(property, before) || weakensUnder([property], before, after)),
  ];
}

/** A text column keeps its marks as they are typed, though a tick says what a yes says. */
function markOf(value: Value): boolean | 'blank' | undefined {
  if (typeof value !== 'string') return undefined;
  return value === '' || DASH.test(value) ? 'blank' : readBoolean(value);
}

function sorted(items: readonly Value[]): string {
  return JSON.stringify(items.map((item) => JSON.stringify(item)).sort());
}
