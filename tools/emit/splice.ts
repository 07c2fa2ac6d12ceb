import type { Range } from '../data/source.js';

export interface Edit {
  readonly range: Range;
  readonly text: string;
}

/** Replaces ranges, and copies every other character as it is. */
export function splice(text: string, edits: readonly Edit[]): string {
  const parts: string[] = [];
  let position = 0;
  for (const { range, text: replacement } of edits.toSorted(
    (left, right) => left.range[0] - right.range[0],
  )) {
    parts.push(text.slice(position, range[0]), replacement);
    position = Math.max(position, range[1]);
  }
  parts.push(text.slice(position));
  return parts.join('');
}

/**
 * Applies edits that were made for the normalised text to the text as it is stored. Its byte order mark and
 * line endings stay, even mixed ones; new lines end like the line on which their edit starts.
 */
export function spliceStored(stored: string, edits: readonly Edit[]): string {
  const start = stored.startsWith('\ufeff') ? 1 : 0;
  // Where each line feed that lost its carriage return stands in the normalised text.
  const shortened = Array.from(stored.matchAll(/\r\n/g), ({ index }, earlier) => index - start - earlier);
  const storedOffset = (offset: number): number => start + offset + countBelow(shortened, offset);
  const lineEnding = (offset: number): string =>
    (/\r\n?|\n/.exec(stored.slice(offset)) ?? /\r\n?|\n/.exec(stored))?.[0] ?? '\n';
  return splice(
    stored,
    edits.map(({ range, text }) => {
      const from = storedOffset(range[0]);
      return { range: [from, storedOffset(range[1])], text: text.replaceAll('\n', lineEnding(from)) };
    }),
  );
}

function countBelow(ascending: readonly number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
