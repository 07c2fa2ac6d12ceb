import { markerOf } from '../../markdown/regions.js';
import { type Fill, shownIn } from './fill.js';

/** A line of a region, without its margin. Row 0 is the one on which the opening marker ends. */
export interface Line {
  readonly row: number;
  readonly text: string;
}

const FORMATTER_COMMENT = /^\s*(?:<!--|\{\/\*)\s*prettier-ignore\s*(?:-->|\*\/\})\s*$/;
const CONFLICT_MARKER = /^(?:[<|>]{7}(?: |$)|={7}$)/;
const FENCE = /^\s*(`{3,}|~{3,})/;
/** A heading or its underline, a rule, a quote, or the definition of a link or a footnote. No renderer writes these. */
const NEVER_GENERATED = /^ {0,3}(?:#{1,6}(?:\s|$)|(?:=+|[-*_]{3,})\s*$|>|\[[^\]]+\]:)/;
const ITEM = /^\s*(?:[-+*]|\d+[.)])(?:\s|$)/;

/**
 * The first line that filling a region would lose, and that may be a person's.
 *
 * Every renderer writes one block: a table, a tight list or fenced code. A region that holds more has run on past its
 * real end, whichever fence or marker was lost or moved. One paragraph passes too, as a placeholder.
 */
export function findStrayLine(fill: Fill, page: string): Line | undefined {
  const lines = linesOf(shownIn(page, fill));
  const fresh = linesOf(fill.body);
  const kept = new Set(['', ...fresh.map(({ text }) => text.trim())]);
  if (lines.every(({ text }) => kept.has(text.trim()))) return undefined;
  const first = lines.findIndex(({ text }) => text.trim() !== '' && !FORMATTER_COMMENT.test(text));
  if (first < 0) return undefined;
  const content = lines.slice(first);
  const rest = content.slice(blockLength(content));
  return findUnpairedMarker(content, fresh) ?? rest.find(({ text }) => text.trim() !== '');
}

/** A merge conflict within one block is settled by filling the region, so its markers do not count. */
function linesOf(text: string): Line[] {
  return text.split('\n').flatMap((line, row) => (CONFLICT_MARKER.test(line) ? [] : { row, text: line }));
}

function blockLength(lines: readonly Line[]): number {
  const [first = '', ...rest] = lines.map(({ text }) => text);
  if (NEVER_GENERATED.test(first)) return 0;
  const fence = FENCE.exec(first)?.[1];
  // A generated fence is longer than any inside it, so the next one that is as long is its end or another's start.
  const last = fence
    ? rest.findIndex((line) => line.trim().startsWith(fence)) + 1
    : [...rest, ''].findIndex((line) => !continues(first, line));
  return last + 1;
}

function continues(first: string, line: string): boolean {
  if (line.trim() === '' || FENCE.test(line)) return false;
  if (ITEM.test(first)) return ITEM.test(line) || /^\s/.test(line);
  if (NEVER_GENERATED.test(line) || ITEM.test(line)) return false;
  // A sentence may have a pipe in it too.
  return /^\s*\|/.test(first) ? /^\s*\|/.test(line) : first.includes('|') === line.includes('|');
}

/** A shown file may have examples of markers. Those come in pairs, or are in the fresh text too. */
function findUnpairedMarker(lines: readonly Line[], fresh: readonly Line[]): Line | undefined {
  const markers = lines.filter(({ text }) => markerOf(text));
  const orderOf = (some: readonly Line[]): string => some.flatMap(({ text }) => markerOf(text) ?? []).join();
  if (orderOf(markers) === orderOf(fresh)) return undefined;
  const misplaced = markers.find(
    ({ text }, index) => markerOf(text) !== (index % 2 === 0 ? 'region' : 'end'),
  );
  return misplaced ?? (markers.length % 2 === 1 ? markers.at(-1) : undefined);
}
