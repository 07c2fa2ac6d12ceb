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
  const storedOffset = (offset: number): number => {
    let shifted = offset + (stored.startsWith('\ufeff') ? 1 : 0);
    for (let at = stored.indexOf('\r\n'); at >= 0 && at < shifted; at = stored.indexOf('\r\n', at + 2))
      shifted += 1;
    return shifted;
  };
  const lineEnding = (offset: number): string =>
    (/\r\n?|\n/.exec(stored.slice(offset)) ?? /\r\n?|\n/.exec(stored))?.[0] ?? '\n';
  return splice(
    stored,
    edits.map(({ range, text }) => {
      const start = storedOffset(range[0]);
      return { range: [start, storedOffset(range[1])], text: text.replaceAll('\n', lineEnding(start)) };
    }),
  );
}
