import type { Range } from '../../data/source.js';
import { displayWidth } from '../../emit/markdown-text.js';
import { type Edit, splice } from '../../emit/splice.js';
import type { TableBlock } from '../../markdown/document.js';
import { covers, type Lines, movedBy } from './lines.js';

/** What stands between two pipes. */
interface Slot {
  readonly range: Range;
  readonly written: string;
  /** The same after the rename. */
  readonly renamed: string;
  /** The spaces before and after its text. A blank cell has them all after. */
  readonly lead: number;
  readonly trail: number;
}

/** The cells of one column that end where its header does. */
interface AlignedColumn {
  readonly cells: readonly Slot[];
  readonly width: number;
  readonly measure: (text: string) => number;
}

/** Formatters make no column narrower than `---`. */
const NARROWEST = 3;

/** The padding that keeps each aligned column aligned. A column is as much wider than its longest cell as it was. */
export function keepAligned(table: TableBlock, edits: readonly Edit[], lines: Lines): Edit[] {
  const [header = [], rules = [], ...body] = Array.from(
    { length: table.lastLine - table.line + 1 },
    (_, row) => rangesIn(table.line + row, table, lines).map((range) => slotOf(range, edits, lines)),
  );
  return header.flatMap((head, index) => {
    const [cells, rule] = [[head, ...body.flatMap((row) => row[index] ?? [])], rules[index]];
    const isEdited = cells.some(({ written, renamed }) => written !== renamed);
    const column = isEdited && alignedAmong(head, cells, rule);
    return column ? realign(column, rule) : [];
  });
}

/** A last cell that no pipe closes has no width to keep. */
function rangesIn(line: number, table: TableBlock, { text, rangeOfLine }: Lines): Range[] {
  const [start, end] = rangeOfLine(line);
  const row = text.slice(start, end);
  const margin = line === table.line ? table.column - 1 : (/^[\s>]*/.exec(row)?.[0].length ?? 0);
  const pipes = [...row.matchAll(/\\.|\|/g)].filter(([mark]) => mark === '|').map(({ index }) => index);
  const edges = pipes[0] === margin ? pipes : [Math.min(margin, table.column - 1) - 1, ...pipes];
  return edges.slice(1).map((closing, index) => [start + (edges[index] ?? 0) + 1, start + closing]);
}

function slotOf(range: Range, edits: readonly Edit[], { text }: Lines): Slot {
  const written = text.slice(...range);
  const own = edits.filter((edit) => covers(range, edit.range)).map((edit) => movedBy(-range[0], edit));
  const trail = written.length - written.trimEnd().length;
  return {
    range,
    written,
    renamed: splice(written, own),
    lead: written.length - written.trim().length - trail,
    trail,
  };
}

function isFilled({ written }: Slot): boolean {
  return written.trim() !== '';
}

/** Most cells are as wide as the header. Without padding to show that this is meant, all must be, and the rule too. */
function alignedAmong(head: Slot, all: readonly Slot[], rule: Slot | undefined): AlignedColumn | undefined {
  // Formatters count a wide character as two columns, and some people count it as one.
  const countCharacters = (text: string): number => [...text].length;
  const fits = (measure: AlignedColumn['measure']): number =>
    all.filter(({ written }) => measure(written) === measure(head.written)).length;
  const measure = fits(countCharacters) > fits(displayWidth) ? countCharacters : displayWidth;
  const width = measure(head.written);
  // No two programs agree on the width of an emoji.
  const doubt = (text: string): number => text.match(/\p{Extended_Pictographic}/gu)?.length ?? 0;
  const cells = all.filter(({ written }) => Math.abs(measure(written) - width) <= 2 * doubt(written));
  const isAligned = cells.some((cell) => isFilled(cell) && Math.max(cell.lead, cell.trail) > 1)
    ? cells.length * 2 > all.length
    : cells.length === all.length && rule?.written.length === width;
  return isAligned ? { cells, width, measure } : undefined;
}

function realign({ cells, width, measure }: AlignedColumn, rule: Slot | undefined): Edit[] {
  const gainOf = ({ written, renamed }: Slot): number => measure(renamed) - measure(written);
  const lengthOf = ({ lead, trail }: Slot): number => width - lead - trail;
  const least = width >= NARROWEST + 2 ? NARROWEST : 1;
  const growth =
    Math.max(least, ...cells.map((cell) => lengthOf(cell) + gainOf(cell))) -
    Math.max(least, ...cells.map(lengthOf));
  const leadOf = leadFinder(cells.filter(isFilled), rule);
  const padding = cells.flatMap((cell) => {
    const {
      range: [start, end],
      lead,
      trail,
    } = cell;
    const spaces = lead + trail + growth - gainOf(cell);
    const leading = isFilled(cell) ? leadOf(cell, spaces) : 0;
    return [...resize(start, lead, leading, ' '), ...resize(end - trail, trail, spaces - leading, ' ')];
  });
  return rule?.written.length === width ? [...padding, ...resizeRule(rule, growth)] : padding;
}

/** How many of a cell's spaces go before its text. The rule's colons count only if the text follows them. */
function leadFinder(cells: readonly Slot[], rule: Slot | undefined): (cell: Slot, spaces: number) => number {
  const marks = rule?.written.trim() ?? '';
  if (/^-+:$/.test(marks) && new Set(cells.map(({ trail }) => trail)).size === 1)
    return ({ trail }, spaces) => spaces - trail;
  const round = [Math.floor, Math.ceil].find((one) =>
    cells.every(({ lead, trail }) => lead === one((lead + trail) / 2)),
  );
  return /^:-+:$/.test(marks) && round ? (_cell, spaces) => round(spaces / 2) : ({ lead }) => lead;
}

function resizeRule({ range, written }: Slot, growth: number): Edit[] {
  const dashes = written.replace(/[^-]/g, '').length;
  return resize(range[0] + written.indexOf('-'), dashes, Math.max(1, dashes + growth), '-');
}

function resize(start: number, length: number, wanted: number, filler: string): Edit[] {
  return length === wanted
    ? []
    : [{ range: [start, start + length], text: filler.repeat(Math.max(0, wanted)) }];
}
