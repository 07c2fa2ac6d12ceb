import { DASH, readBoolean } from '../../compile/cells/values.js';
import { isList, type Value } from '../../data/source.js';
import type { Span } from '../../diagnostics/diagnostic.js';
import { added, changed, code, contrast, type Difference, removed } from './change.js';
import { cellAsksApproval, NEVER, namesGate, strengthOf, weakening, weakensUnder } from './gates.js';
import { isProse } from './prose.js';

// What tables and machines share: columns of values beside a key or a move.

function hasGates(property: string, values: readonly Value[]): boolean {
  return namesGate(property) && values.some((value) => strengthOf(value) !== NEVER);
}

/** `values` are those of the rows that were there before. */
export function columnAdded(at: Span, property: string, values: readonly Value[]): Difference {
  return added(at, `the column ${code(property)} is added`, hasGates(property, values));
}

export function columnRemoved(at: Span, property: string, values: readonly Value[]): Difference {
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
