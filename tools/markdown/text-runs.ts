import type { Nodes } from 'mdast';
import type { Range } from '../data/source.js';
import type { Span } from '../diagnostics/diagnostic.js';
import type { Cell, TextRun } from './document.js';
import { rangeOf, spanOf } from './position.js';

// The way back from the text that a cell shows to the characters that were typed.

const ENTITY = /&(?:#\d+|#x[\da-f]+|[a-z][a-z\d]*);/iy;
/** With the margin of the quote or list that the next line stands in. */
const SPACING = /[ \t]*\n[ \t>]*|[ \t]+/y;

/** Where a stretch of a cell's text is written. One that is wrapped over two lines ends with the first. */
export function spanIn(cell: Cell, [start, end]: Range): Span {
  const { text, line, column, length } = cell;
  if (start >= end) return { line, column, length };
  if (!cell.runs) return { line, column: column + (length - text.length) / 2 + start, length: end - start };
  const touched = cell.runs.filter(([from, to]) => from < end && to > start);
  const [first] = touched;
  const last = touched.findLast((run) => run[2] === first?.[2]);
  if (!first || !last) return { line, column, length };
  const opening = columnIn(first, start);
  return { line: first[2], column: opening, length: columnIn(last, end) - opening };
}

function columnIn([start, end, , column, length]: TextRun, offset: number): number {
  return column + (offset >= end ? length : Math.max(0, offset - start));
}

/** Nothing if `spanIn` can do without them, as for most cells. `lead` characters were trimmed off the text. */
export function runsToKeep(
  runs: readonly TextRun[],
  lead: number,
  text: string,
  span: Span,
): TextRun[] | undefined {
  const [start, end, line, column, length] = runs[0] ?? [];
  const isWhole = runs.length === 1 && start === lead && end === lead + text.length && length === text.length;
  const isCentred = line === span.line && column === span.column + (span.length - text.length) / 2;
  if (text === '' || (isWhole && isCentred)) return undefined;
  return runs.map(([from, to, ...place]) => [from - lead, to - lead, ...place]);
}

/** The runs of what a node shows, which stands at `offset` in its cell's text. */
export function runsOf(source: string, node: Nodes, shown: string, offset: number): TextRun[] {
  if (shown === '') return [];
  const written = source.slice(...rangeOf(node));
  let at = openingOf(node, written, shown);
  const start = spanOf(source, node, [rangeOf(node)[0] + at, rangeOf(node)[1]]);
  // On the current line, `column + at` is the column of `written[at]`.
  let [line, column] = [start.line, start.column - at];
  if (written.startsWith(shown, at) && !/[\\&]/.test(shown))
    return [[offset, offset + shown.length, line, column + at, shown.length]];

  const runs: TextRun[] = [];
  for (let index = 0; index < shown.length; ) {
    const [size, writtenSize] = stepAt(written, at, shown, index, node.type === 'inlineCode');
    const [piece = '', ...below] = written.slice(at, at + writtenSize).split('\n');
    addRun(runs, [offset + index, offset + index + size, line, column + at, piece.length]);
    index += size;
    at += writtenSize;
    line += below.length;
    if (below.length > 0) column = 1 + (below.at(-1)?.length ?? 0) - at;
  }
  return runs;
}

/** How many characters of a node come before what it shows. */
function openingOf({ type }: Nodes, written: string, shown: string): number {
  if (type === 'image' || type === 'imageReference') return '!['.length;
  if (type === 'mdxTextExpression') return Math.max(0, written.indexOf(shown, '{"'.length));
  if (type !== 'inlineCode')
    return shown.startsWith(' ') ? 0 : (/^[ \t]*(?:\n[ \t>]*)?/.exec(written)?.[0].length ?? 0);
  const ticks = written.search(/[^`]/);
  return ticks + Math.max(0, written.slice(ticks).search(/\S/) - shown.search(/\S|$/));
}

/** How many shown characters come next, and how many written ones stand for them. */
function stepAt(
  written: string,
  at: number,
  shown: string,
  index: number,
  isCode: boolean,
): [number, number] {
  const lengthOf = (pattern: RegExp): number => {
    pattern.lastIndex = at;
    return pattern.exec(written)?.[0].length ?? 0;
  };
  if (isCode) {
    if (written[at] === '\n') return [1, lengthOf(SPACING)];
    return [1, written.startsWith('\\|', at) && shown[index] === '|' ? 2 : 1];
  }
  if (written[at] === '\\' && /[!-/:-@[-`{-~]/.test(written[at + 1] ?? '')) return [1, 2];
  const entity = lengthOf(ENTITY);
  // An entity that HTML does not know is shown as it was typed.
  if (entity > 0 && !shown.startsWith(written.slice(at, at + entity), index))
    return [String.fromCodePoint(shown.codePointAt(index) ?? 0).length, entity];
  return [1, lengthOf(SPACING) || 1];
}

function addRun(runs: TextRun[], run: TextRun): void {
  const last = runs.at(-1);
  const isVerbatim = ([start, end, , , length]: TextRun): boolean => end - start === length;
  if (last && last[2] === run[2] && isVerbatim(last) && isVerbatim(run))
    runs[runs.length - 1] = [last[0], run[1], last[2], last[3], last[4] + run[4]];
  else runs.push(run);
}
