import type { Range } from '../../data/source.js';
import type { Span } from '../../diagnostics/diagnostic.js';
import type { Edit } from '../../emit/splice.js';

/** A text, with the way between its offsets and its lines and columns. */
export interface Lines {
  readonly text: string;
  rangeOf(span: Span): Range;
  /** Without its line feed. */
  rangeOfLine(line: number): Range;
  positionOf(offset: number): { readonly line: number; readonly column: number };
}

export function linesOf(text: string): Lines {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const startOf = (line: number): number => starts[line - 1] ?? text.length + 1;
  return {
    text,
    rangeOf: ({ line, column, length }) => [startOf(line) + column - 1, startOf(line) + column - 1 + length],
    rangeOfLine: (line) => [startOf(line), startOf(line + 1) - 1],
    positionOf(offset) {
      const line = starts.findLastIndex((start) => start <= offset) + 1;
      return { line, column: offset - startOf(line) + 1 };
    },
  };
}

export function covers([start, end]: Range, [from, to]: Range): boolean {
  return start <= from && to <= end;
}

/** The same edit, for a text that has this many more characters before it. */
export function movedBy(distance: number, { range: [start, end], text }: Edit): Edit {
  return { range: [start + distance, end + distance], text };
}
