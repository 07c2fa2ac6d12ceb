import { quote } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import {
  cellAt,
  cellsUnder,
  findColumn,
  type Grid,
  type GridColumn,
  refuseSameProperty,
} from '../cells/grid.js';
import { asEntry, hasProseHeader } from '../cells/prose.js';
import { readBoolean } from '../cells/values.js';
import { type Context, optionAt } from '../kind.js';
import { type Arrangement, remarksIn } from './arrangement.js';
import { isAnything, isOtherwise } from './conditions.js';
import { hasThresholds } from './thresholds.js';

export interface Roles {
  readonly inputs: readonly GridColumn[];
  readonly result: GridColumn;
}

/** The headers that a declaration gives. */
interface Named {
  readonly result?: string;
  readonly inputs?: readonly string[];
}

/** Under these, sentences are notes. Single words may be the values of an input or of the result. */
const EXPLAINS =
  /^(?:meaning|reason(?:ing)?|details?|purpose|summary|definition|usage|samples?|interpretation|justification)$/;
const NUMBERS_ROWS = /^(?:|no|id|rule(?: id| no)?|row)$/;

function isNotes(column: GridColumn, grid: Grid): boolean {
  if (!EXPLAINS.test(column.words)) return hasProseHeader(column);
  return cellsUnder(grid, column).some(({ text }) => text.split(' ').length > 3);
}

/** A column that only numbers or names the rows. */
function isLabels(column: GridColumn, grid: Grid): boolean {
  const texts = cellsUnder(grid, column).map(({ text }) => text);
  const isNumbered = column.header !== '' || texts.every((text, index) => text.endsWith(`${index + 1}`));
  return NUMBERS_ROWS.test(column.words) && isNumbered && new Set(texts).size === texts.length;
}

/** The columns that are neither notes nor row numbers. */
export function factualColumns(grid: Grid): GridColumn[] {
  const factual = grid.columns.filter((column) => !isNotes(column, grid));
  const unlabelled = factual.filter((column) => !isLabels(column, grid));
  return unlabelled.length > 0 ? unlabelled : factual;
}

/** The last column that is not notes, unless it is needed as an input: then the notes after it. */
export function guessResult(grid: Grid, inputs?: readonly GridColumn[]): GridColumn | undefined {
  const factual = factualColumns(grid);
  const free = factual.filter((column) => !inputs?.includes(column));
  const last = free.find(({ words }) => words === 'result') ?? free.at(-1);
  const notes = grid.columns.find((column) => isNotes(column, grid) && column.index > (last?.index ?? -1));
  if (!last || !notes || inputs) return last ?? notes;
  const others = factual.filter((column) => column !== last);
  const tests = grid.rows.map((row) => JSON.stringify(others.map((column) => cellAt(row, column).text)));
  const isNeeded =
    others.length === 0 || new Set(tests).size < tests.length || cellsUnder(grid, last).some(isAnything);
  return isNeeded && last.words !== 'result' ? notes : last;
}

function findRoles(grid: Grid, named: Named, context: Context): Roles | undefined {
  const find = (header: string, ...path: (string | number)[]) =>
    findColumn(grid, header, optionAt(context, ...path), context);
  const found = named.inputs?.map((header, index) => find(header, 'inputs', index));
  const chosen = found?.filter((column) => column !== undefined);
  const result =
    named.result === undefined
      ? (guessResult(grid, chosen) ?? grid.columns.at(-1))
      : find(named.result, 'result');
  if (!result || chosen?.length !== found?.length) return undefined;
  const candidates = chosen ?? factualColumns(grid);
  const inputs = grid.columns.filter((column) => column !== result && candidates.includes(column));
  if (inputs.length === 0) {
    context.report(
      'column-missing',
      context.place,
      `${context.name} has no input column`,
      'add one before the result.',
    );
    return undefined;
  }
  refuseSameProperty(inputs, context);
  if (chosen) return { inputs, result };
  if (named.result === undefined) reportRangedResult(grid, { inputs, result }, context);
  const unnamed = inputs.find(({ words }) => words === '');
  if (unnamed) {
    const help =
      'name the input columns with `inputs`; or, if the headers are the values of an input, set `layout: grid`.';
    context.report('cell-unreadable', unnamed.cell, 'this column would be an input, and has no name', help);
    return undefined;
  }
  reportIdleInput(grid, { inputs, result }, context);
  return { inputs, result };
}

export function hasRanges(grid: Grid, column: GridColumn): boolean {
  return hasThresholds(cellsUnder(grid, column).filter((cell) => !isAnything(cell) && !isOtherwise(cell)));
}

/** `Grade | Score` is usually meant from right to left. */
function reportRangedResult(grid: Grid, { inputs, result }: Roles, context: Context): void {
  if (!hasRanges(grid, result) || inputs.some((column) => hasRanges(grid, column))) return;
  const help = `if they are the input, set \`result: ${asEntry(inputs[0]?.header ?? '')}\`; if not, \`result: ${asEntry(result.header)}\`.`;
  context.report(
    'cell-assumed',
    result.cell,
    `the ranges under ${quote(result.header)} are read as results`,
    help,
  );
}

/** How many of the first inputs are enough to tell all rows apart, if the others look like results. */
export function countDeciding(grid: Grid, inputs: readonly GridColumn[]): number {
  const testsUnder = (columns: readonly GridColumn[]): number =>
    new Set(grid.rows.map((row) => JSON.stringify(columns.map((column) => cellAt(row, column).text)))).size;
  const isOpen = (column: GridColumn): boolean =>
    cellsUnder(grid, column).some((cell) => isAnything(cell) || isOtherwise(cell));
  const enough = inputs.findIndex(
    (_, index) =>
      testsUnder(inputs.slice(0, index + 1)) === grid.rows.length && !inputs.slice(index + 1).some(isOpen),
  );
  return enough < 0 || grid.rows.length < 2 ? inputs.length : enough + 1;
}

/** In `Score | Grade | Action`, the grade is a second result. */
function reportIdleInput(grid: Grid, { inputs }: Roles, context: Context): void {
  const deciding = inputs.slice(0, countDeciding(grid, inputs));
  const idle = inputs[deciding.length];
  // A few rows of a truth table often differ in their first inputs alone. All of its rows do only before a result.
  const isTruthTable = inputs.every((column) =>
    cellsUnder(grid, column).every((cell) => isAnything(cell) || readBoolean(cell.text) !== undefined),
  );
  const isWhole =
    deciding.length > 1 &&
    grid.rows.length === 2 ** deciding.length &&
    !deciding.some((column) => cellsUnder(grid, column).some(isAnything));
  if (!idle || (isTruthTable && !isWhole)) return;
  const headers = deciding.map(({ header }) => asEntry(header)).join(', ');
  // In `Tier | Score | Action`, the tier is what the score decides.
  const isScale =
    deciding.length === 1 && hasRanges(grid, idle) && !deciding.some((one) => hasRanges(grid, one));
  const example = isScale ? `inputs: [${asEntry(idle.header)}], result: ${headers}` : `inputs: [${headers}]`;
  context.report(
    'cell-assumed',
    idle.cell,
    `${quote(idle.header)} is read as an input, though the columns before it already choose the row`,
    `name the inputs, as in \`${example}\`; or, if the headers are the values of an input, set \`layout: grid\`.`,
  );
}

/** One rule to a row, with a column for each input. */
export function arrangeRows(grid: Grid, named: Named, context: Context): Arrangement | undefined {
  const roles = findRoles(grid, named, context);
  if (!roles) return undefined;
  const { inputs, result } = roles;
  const isRowNumbers = (column: GridColumn): boolean =>
    isLabels(column, grid) && cellsUnder(grid, column).every(({ text }) => /^\d+\.?$/.test(text));
  const unused = grid.columns.filter(
    (column) => column !== result && !inputs.includes(column) && !isRowNumbers(column),
  );
  return {
    inputs: inputs.map((column) => ({ column, cells: withBlanksOfLastRow(grid, column, inputs) })),
    result,
    entries: grid.rows.map((row, index) => ({
      picks: inputs.map(() => index),
      result: cellAt(row, result),
      remarks: remarksIn(row, unused),
      span: row,
    })),
    named: grid.columns,
    starred: inputs,
    hasLabels: false,
  };
}

/** Beside "otherwise", a blank can only mean "anything". */
function withBlanksOfLastRow({ rows }: Grid, column: GridColumn, inputs: readonly GridColumn[]): Cell[] {
  return rows.map((row) => {
    const cell = cellAt(row, column);
    const isRest =
      cell.text === '' && row === rows.at(-1) && inputs.some((input) => isOtherwise(cellAt(row, input)));
    return isRest ? { ...cell, text: '-' } : cell;
  });
}
