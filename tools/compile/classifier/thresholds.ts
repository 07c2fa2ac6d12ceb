import { quote } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import type { GridColumn } from '../cells/grid.js';
import { endsOf } from '../cells/interval.js';
import { asEntry } from '../cells/prose.js';
import { foldUnit, readRange, type WrittenRange } from '../cells/range.js';
import { readItems } from '../cells/values.js';
import type { Context } from '../kind.js';
import { isFilled } from './conditions.js';
import type { Condition, Input } from './definition.js';

/** Any other word is a unit only if the header or a second cell has it too: in "> 5 often" it is none. */
const COMMON_UNIT =
  /^(?:[°\p{L}]{1,2}|.+\/.+|[kmgt]ib|[kmg]bps|rp[ms]|(?:sec|second|min|minute|hr|hour|day|week|month|year|byte|lb|mile|point|line|item|file|user)s?|usd|eur|gbp)$/iu;

/** The whole cell is tried first, since the comma of `> 5, ≤ 10` parts no alternatives. */
function rangesIn(cell: Cell): WrittenRange[] | undefined {
  const whole = readRange(cell.text);
  if (whole || /\d,\d/.test(cell.text)) return whole && [whole];
  const items = readItems(cell).map(({ text }) => readRange(text));
  // `≤ 10, > 5` is likelier a range written backwards than every number.
  const comparisons = items.filter(
    (item) => typeof item?.numbers === 'object' && endsOf(item.numbers).length === 1,
  );
  const isList = items.length > 1 && (comparisons.length < 2 || /\bor\b/.test(cell.text));
  return isList && items.every((item) => item !== undefined) ? items : undefined;
}

/** Whether most cells are numbers, and one is a range. In a code span, `1-3` alone is a name. */
export function hasThresholds(cells: readonly Cell[]): boolean {
  const isRange = (cell: Cell): boolean =>
    (!cell.code || /[<>≤≥+]/.test(cell.text)) &&
    (rangesIn(cell) ?? []).some(({ numbers }) => typeof numbers === 'object');
  return cells.some(isRange) && cells.filter(rangesIn).length * 2 > cells.length;
}

const LIMIT_HEADER =
  /\b(?:min(?:imum)?|max(?:imum)?|thresholds?|cutoffs?|at least|at most|up to|above|below|over|under)\b|[<>≤≥]/i;

/** In an untyped column, the header may give the numbers a meaning that their cells do not have. */
export function reportDoubtfulNumbers(column: GridColumn, cells: readonly Cell[], context: Context): void {
  const { header, words } = column;
  const agree = `set \`columns: { ${asEntry(header)}: number }\``;
  const isExact =
    cells.length > 0 &&
    cells.every(({ text }) => /^[\d,]+$/.test(text) || typeof readRange(text)?.numbers === 'number');
  if (isExact && LIMIT_HEADER.test(header)) {
    const message = `each number under ${quote(header)} matches only itself, though the header speaks of a limit`;
    context.report(
      'cell-assumed',
      column.cell,
      message,
      `write tests, as in \`≥ 90\`; or, to match exactly, ${agree}.`,
    );
  }
  const dotted = cells.find(({ text }) => /\d\.\d/.test(text));
  if (dotted && /\bversions?\b/.test(words) && hasThresholds(cells)) {
    const message = 'versions are compared as decimal numbers, so 3.10 is below 3.9';
    context.report(
      'cell-assumed',
      dotted,
      message,
      `give each part of the version a column; or, to agree, ${agree}.`,
    );
  }
}

/** Reads a column of numbers and ranges. `cells` has nothing where a row takes any value. */
export function readThresholds(
  column: GridColumn,
  cells: readonly (Cell | undefined)[],
  context: Context,
): Pick<Input, 'values' | 'unit'> & { conditions: Condition[] } {
  const read = cells.map((cell) => cell && readCell(cell, context));
  const all = read.flatMap((ranges, row) =>
    (ranges ?? []).map((range) => ({ ...range, cell: cells[row] ?? column.cell })),
  );
  const unit = all.findLast((range) => range.unit)?.unit;
  refuseMixed(all, 'unit', column, context);
  refuseMixed(all, 'subject', column, context);
  return {
    values: [
      ...new Set(all.flatMap(({ numbers }) => (typeof numbers === 'number' ? numbers : endsOf(numbers)))),
    ],
    ...(unit && { unit }),
    conditions: read.map((ranges) => ranges?.map(({ numbers }) => numbers)),
  };
}

function readCell(cell: Cell, context: Context): WrittenRange[] {
  if (!isFilled(cell, context)) return [];
  const ranges = rangesIn(cell);
  const help =
    'write only the test, with one unit, as in `< 5`, `5–9 kg` or `10k+`; words belong in a Notes column.';
  if (!ranges)
    context.report('cell-unreadable', cell, `${quote(cell.text)} is not a number or a range`, help);
  return ranges ?? [];
}

/** Units are not converted. One may go unsaid only at zero, or where it is a sign or the header has it. */
function refuseMixed(
  ranges: readonly (WrittenRange & { cell: Cell })[],
  part: 'unit' | 'subject',
  { words }: GridColumn,
  context: Context,
): void {
  const first = ranges.find((range) => range[part]);
  const word = first?.[part];
  if (!first || !word) return;
  const isImplied =
    !/\p{L}/u.test(word) ||
    (part === 'subject' && word.length === 1) ||
    words.split(' ').some((one) => foldUnit(one) === foldUnit(word.toLowerCase()));
  const stray = ranges.find((range) => {
    const own = range[part];
    return own ? foldUnit(own) !== foldUnit(word) : !isImplied && range.numbers !== 0;
  });
  const isVouchedFor =
    isImplied ||
    (part === 'unit' && COMMON_UNIT.test(word)) ||
    ranges.some((range) => range.cell !== first.cell && range[part]);
  if (!stray && !isVouchedFor) {
    const help = 'write only the test. If the word is a unit or the name of the input, put it in the header.';
    context.report('cell-unreadable', first.cell, `${quote(word)} may be a condition of its own`, help);
  }
  if (!stray) return;
  const [fault, help] =
    part === 'unit'
      ? ['is not in the unit', 'write every cell of the column in one unit.']
      : ['does not compare', 'give each thing that is compared a column of its own.'];
  context.report('cell-unreadable', stray.cell, `${quote(stray.cell.text)} ${fault} ${quote(word)}`, help, {
    related: [{ at: first.cell, message: `this cell has ${quote(word)}` }],
  });
}
