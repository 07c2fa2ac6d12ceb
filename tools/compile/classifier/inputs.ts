import { quote } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import { type ColumnType, memberReader, readScalar } from '../cells/column-types.js';
import { phraseOf } from '../cells/phrase.js';
import { readBoolean, readItems, readNumber } from '../cells/values.js';
import type { Column } from '../definition.js';
import type { Context } from '../kind.js';
import { type NameSet, ownerOf, valuesByName } from '../model.js';
import { lookalikeFinder } from '../names.js';
import type { Arrangement } from './arrangement.js';
import { isAnything, isOtherwise, readValues, truthLevels } from './conditions.js';
import type { Condition, Input } from './definition.js';
import { hasThresholds, readThresholds, reportDoubtfulNumbers } from './thresholds.js';
import { valueReader } from './value-names.js';

export interface InputColumn extends Input {
  /** One for each cell. */
  readonly conditions: readonly Condition[];
  /** Whether only the table's own cells say what its values are. */
  readonly isInferred: boolean;
}

/** The cells of one input. `tests` has nothing in place of a cell that takes any value. */
interface Tests {
  readonly column: Column;
  readonly cells: readonly Cell[];
  readonly tests: readonly (Cell | undefined)[];
  readonly set?: NameSet;
  /** Both values of a truth table's column, which may write only one. */
  readonly levels?: readonly string[];
  readonly hasLabels: boolean;
}

export function readInput(
  { column, cells }: Arrangement['inputs'][number],
  type: ColumnType | undefined,
  hasLabels: boolean,
  context: Context,
): InputColumn {
  const { header, property } = column;
  const set = type?.findSet();
  const known = valuesByName(set);
  const levels = type?.base === 'string' || set ? undefined : truthLevels(cells);
  // Among the labels of a grid, "Other" is one more.
  const isRest = (cell: Cell): boolean => isOtherwise(cell) && !(hasLabels && /^others?$/i.test(cell.text));
  const isOpen = (cell: Cell): boolean =>
    isAnything(cell) || isRest(cell) || (levels !== undefined && /^x$/i.test(cell.text));
  const tests = cells.map((cell) => (isOpen(cell) && !known.has(cell.text) ? undefined : cell));
  const written = tests.filter((cell) => cell !== undefined);
  const scale = scaleOf(written, type);
  if (!type) reportDoubtfulNumbers(column, written, context);
  return scale
    ? { header, property, scale, open: true, isInferred: false, ...readThresholds(column, tests, context) }
    : { header, property, ...readChoices({ column, cells, tests, set, levels, hasLabels }, type, context) };
}

function readChoices(
  { column, cells, tests, set, levels = [], hasLabels }: Tests,
  type: ColumnType | undefined,
  context: Context,
): Omit<InputColumn, 'header' | 'property'> {
  const known = valuesByName(set);
  const isMember = (cell: Cell): boolean => known.has(cell.text) && !cell.alteration;
  const phrases = tests.map(
    (cell) => cell && (isMember(cell) ? [phraseOf(cell)] : readValues(cell, known, hasLabels, context)),
  );
  const written = phrases.map((items) => items?.map(({ text }) => text));
  const base =
    type?.base ?? (hasLabels && isNumberAxis(tests, context) ? 'number' : inferBase(cells, written, context));
  const conditions = cells.map((cell, row) =>
    written[row]?.flatMap((item) => known.get(item) ?? readScalar(item, base, cell, context) ?? []),
  );
  if (set) {
    const useMembers = memberReader(set, context);
    for (const [row, cell] of cells.entries()) useMembers(phrases[row] ?? [], cell);
    return {
      values: [...known.values()],
      open: false,
      valuesFrom: ownerOf(set),
      conditions,
      isInferred: false,
    };
  }
  if (base === 'string') {
    const useValues = valueReader(column, context);
    for (const [row, cell] of cells.entries()) useValues(phrases[row] ?? [], cell);
  }
  if (base === 'boolean') return { values: [true, false], open: false, conditions, isInferred: false };
  const values = [...new Set([...conditions.flatMap((listed) => listed ?? []), ...(type ? [] : levels)])];
  return { values, open: type !== undefined || values.length === 0, conditions, isInferred: !type };
}

/** The numbers that a column takes, if its cells are more than plain values. */
function scaleOf(cells: readonly Cell[], type: ColumnType | undefined): Input['scale'] {
  if (!type) return hasThresholds(cells) ? 'number' : undefined;
  if (type.base !== 'integer' && type.base !== 'number') return undefined;
  const isPlain = (cell: Cell): boolean =>
    readItems(cell).every(({ text }) => readNumber(text) !== undefined);
  return cells.every(isPlain) ? undefined : type.base;
}

/** In `Impact: 1`, `2`, `3`, the first label also names the axis, and no caller would think of giving that. */
function isNumberAxis(tests: Tests['tests'], context: Context): boolean {
  const labels = tests.filter((cell) => cell !== undefined);
  const [word, ...others] = labels.filter(({ text }) => readNumber(text) === undefined);
  if (word && (others.length + 1) * 2 < labels.length) {
    const help =
      'write it as a number or, if the labels are text, type the input as `string` with `columns`.';
    context.report('cell-assumed', word, `${quote(word.text)} makes text of the numbers beside it`, help);
  }
  return !word;
}

/** A slip such as "yse" must not quietly turn a column of yes and no into one of strings. */
function inferBase(
  cells: readonly Cell[],
  written: readonly (string[] | undefined)[],
  context: Context,
): string {
  const items = written.flatMap((values) => values ?? []);
  const isFlag = (item: string): boolean => readBoolean(item) !== undefined;
  // In a code span, `NO` may be a country.
  if (
    items.length > 0 &&
    (items.every(isFlag) || cells.some(({ code }, row) => !code && written[row]?.some(isFlag)))
  )
    return 'boolean';
  const findLookalike = lookalikeFinder();
  for (const [row, cell] of cells.entries()) {
    for (const item of written[row] ?? []) {
      const first = findLookalike(item);
      if (first === undefined) continue;
      const help = 'spell them alike or, if they are two values, type the column with `columns`.';
      context.report('cell-unreadable', cell, `${quote(item)} and ${quote(first)} look like one value`, help);
    }
  }
  return 'string';
}
