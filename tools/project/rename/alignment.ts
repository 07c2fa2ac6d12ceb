import type { Range } from '../../data/source.js';
import { displayWidth } from '../../emit/markdown-text.js';
import type { Edit } from '../../emit/splice.js';
import type { TableBlock } from '../../markdown/document.js';
import { covers, type Lines } from './lines.js';

/** What stands between two pipes. */
interface Slot {
  readonly range: Range;
  readonly written: string;
  /** The same after the rename. */
  readonly renamed: string;
}

type Measure = (text: string) => number;

/** Formatters count a wide character as two columns, and some people count it as one. */
const MEASURES: readonly Measure[] = [displayWidth, (text) => [...text].length];
/** Formatters make no column narrower than `---`. */
const NARROWEST = 3;

/** The padding that keeps each aligned column aligned. A column is as much wider than its longest cell as it was. */
export function keepAligned(table: TableBlock, edits: readonly Edit[], lines: Lines): Edit[] {
  const rows = Array.from({ length: table.lastLine - table.line + 1 }, (_, row) =>
    slotsIn(table.line + row, table, edits, lines),
  );
  const [header = [], rules = [], ...body] = rows;
  return header.flatMap((head, column) => {
    const cells = [head, ...body.flatMap((row) => row[column] ?? [])];
    if (cells.every(({ written, renamed }) => written === renamed)) return [];
    const measure = MEASURES.find((one) => isAligned(cells, rules[column], one));
    return measure ? realign(cells, rules[column], measure) : [];
  });
}

/** A last cell that no pipe closes has no width to keep. */
function slotsIn(
  line: number,
  table: TableBlock,
  edits: readonly Edit[],
  { text, rangeOfLine }: Lines,
): Slot[] {
  const [start, end] = rangeOfLine(line);
  const row = text.slice(start, end);
  const own = edits
    .filter(({ range }) => covers([start, end], range))
    .sort((a, b) => b.range[0] - a.range[0]);
  const pipes = [...row.matchAll(/\\.|\|/g)]
    .filter(([mark]) => mark === '|')
    .map(({ index }) => start + index);
  const margin = start + Math.min(table.column - 1, /^[\s>]*/.exec(row)?.[0].length ?? 0);
  const edges =
    /^[\s>]*\|/.test(row) || (line === table.line && text[start + table.column - 1] === '|')
      ? pipes
      : [margin - 1, ...pipes];
  return edges.slice(1).map((closing, index) => {
    const range: Range = [(edges[index] ?? 0) + 1, closing];
    const written = text.slice(...range);
    const renamed = own
      .filter((edit) => covers(range, edit.range))
      .reduce(
        (slot, { range: [from, to], text: name }) =>
          slot.slice(0, from - range[0]) + name + slot.slice(to - range[0]),
        written,
      );
    return { range, written, renamed };
  });
}

function paddingOf({ written }: Slot): [lead: number, trail: number] {
  const trail = written.length - written.trimEnd().length;
  return [written.trim() === '' ? 0 : written.length - written.trimStart().length, trail];
}

/** Most cells are as wide as the header. Without padding to show that this is meant, all must be, and the rule too. */
function isAligned(cells: readonly Slot[], rule: Slot | undefined, measure: Measure): boolean {
  const width = measure(cells[0]?.written ?? '');
  const even = cells.filter(({ written }) => measure(written) === width);
  const isPadded = even.some((cell) => cell.written.trim() !== '' && Math.max(...paddingOf(cell)) > 1);
  return isPadded
    ? even.length * 2 > cells.length
    : even.length === cells.length && rule?.written.length === width;
}

function realign(all: readonly Slot[], rule: Slot | undefined, measure: Measure): Edit[] {
  const width = measure(all[0]?.written ?? '');
  const cells = all.filter(({ written }) => measure(written) === width);
  const filled = cells.filter(({ written }) => written.trim() !== '');
  const [lead = 0, trail = 0] = [0, 1].map((side) =>
    Math.min(...filled.map((cell) => paddingOf(cell)[side] ?? 0)),
  );
  const longest = (pick: (cell: Slot) => string): number =>
    Math.max(...cells.map((cell) => measure(pick(cell).trim())));
  const least = width - Math.min(lead, 1) - Math.min(trail, 1) >= NARROWEST ? NARROWEST : 1;
  const growth =
    Math.max(
      least,
      longest(({ renamed }) => renamed),
    ) -
    Math.max(
      least,
      longest(({ written }) => written),
    );
  const shareOfLead = leadShareIn(filled, rule);
  const padding = cells.flatMap((cell) => {
    const [before, after] = paddingOf(cell);
    const spaces = before + after + width + growth - measure(cell.renamed);
    const leading = cell.written.trim() === '' ? 0 : shareOfLead(spaces, before, after);
    return [
      ...resize(cell.range[0], before, leading, ' '),
      ...resize(cell.range[1] - after, after, spaces - leading, ' '),
    ];
  });
  const dashes = rule?.written.length === width ? /-+/.exec(rule.written) : undefined;
  if (!rule || !dashes) return padding;
  const {
    index,
    0: { length },
  } = dashes;
  return [...padding, ...resize(rule.range[0] + index, length, Math.max(1, length + growth), '-')];
}

/** How many of a cell's spaces go before its text. The colons count only if the text follows them. */
function leadShareIn(
  cells: readonly Slot[],
  rule: Slot | undefined,
): (spaces: number, lead: number, trail: number) => number {
  const marks = rule?.written.trim() ?? '';
  const paddings = cells.map(paddingOf);
  if (/^-+:$/.test(marks) && new Set(paddings.map(([, trail]) => trail)).size === 1)
    return (spaces, _lead, trail) => spaces - trail;
  const rounding = [Math.floor, Math.ceil].find((round) =>
    paddings.every(([lead, trail]) => lead === round((lead + trail) / 2)),
  );
  return /^:-+:$/.test(marks) && rounding ? (spaces) => rounding(spaces / 2) : (_spaces, lead) => lead;
}

function resize(start: number, length: number, wanted: number, filler: string): Edit[] {
  return length === wanted
    ? []
    : [{ range: [start, start + length], text: filler.repeat(Math.max(0, wanted)) }];
}
