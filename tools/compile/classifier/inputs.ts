import { quote } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import { type ColumnType, memberReader, readScalar } from '../cells/column-types.js';
import { cellAt, type Grid, type GridColumn } from '../cells/grid.js';
import { isCode, type Phrase, phraseOf } from '../cells/phrase.js';
import { DASH, isIntact, readBoolean, readItems } from '../cells/values.js';
import type { Scalar } from '../definition.js';
import type { Context } from '../kind.js';
import { namesOf, ownerOf } from '../model.js';
import { lookalikeFinder } from '../names.js';
import type { Input } from './definition.js';

export interface InputColumn extends Input {
  /** Each row's values, or nothing where the row takes any. */
  readonly conditions: readonly (readonly Scalar[] | undefined)[];
  /** Whether only the table's own cells say what its values are. */
  readonly isInferred: boolean;
}

const ANYTHING = /^(?:\*|any|anything|any value|all|\(any\)|either|yes ?\/ ?no|n\/a|don['’]t care)$/i;
/** Words and signs that make a cell a test of the value, which a table of equalities cannot hold. */
const CONDITION =
  /^[<>≤≥≠=!~]|\d\s*(?:\.\.|[-–]|to\b)\s*\d|\d\+$|[(?*]|^(?:not|non|no|any|all|if|when|over|under|above|below|at least|at most)\s|^(?:others?|otherwise|default|rest)$|\belse$|^non-|^\dxx$|\s(?:and|than|except|more|less|fewer)\b/i;
const COMPARISON = /^(?:[<>≤≥≠]|[!=]=)/;
const MOST_WORDS = 3;

export function readInput(
  grid: Grid,
  column: GridColumn,
  type: ColumnType | undefined,
  context: Context,
): InputColumn {
  const cells = grid.rows.map((row) => cellAt(row, column));
  const set = type?.findSet();
  const known = new Set(set ? namesOf(set) : []);
  const phrases = cells.map((cell) => readCondition(cell, known, context));
  const written = phrases.map((items) => items?.map(({ text }) => text));
  const base = type?.base ?? inferBase(cells, written, context);
  const conditions = cells.map((cell, row) =>
    written[row]?.flatMap((item) => readScalar(item, base, cell, context) ?? []),
  );
  if (set) {
    const useMembers = memberReader(set, context);
    for (const [row, cell] of cells.entries()) useMembers(phrases[row] ?? [], cell);
  }
  const listed = [...new Set(conditions.flatMap((values) => values ?? []))];
  const values = base === 'boolean' ? [true, false] : set ? [...known] : listed;
  const open = base !== 'boolean' && !set && (type !== undefined || listed.length === 0);
  const { header, property } = column;
  return {
    header,
    property,
    values,
    open,
    ...(set && { valuesFrom: ownerOf(set) }),
    conditions,
    isInferred: !type && base === 'string',
  };
}

function readCondition(cell: Cell, known: ReadonlySet<string>, context: Context): Phrase[] | undefined {
  if (known.has(cell.text) && !cell.alteration) return [phraseOf(cell)];
  if (DASH.test(cell.text) || cell.text === '*' || (!cell.code && ANYTHING.test(cell.text))) return undefined;
  if (!isIntact(cell, context)) return [];
  if (cell.text === '') {
    context.report(
      'cell-unreadable',
      cell,
      'a blank may mean "anything" or "as above"',
      'write a dash for "anything", or repeat the value.',
    );
    return [];
  }
  const items = readItems(cell);
  if (!/\d,\d{3}/.test(cell.text) && items.every((item) => known.has(item.text) || isValue(item)))
    return items;
  const help =
    'list the values that match, in code spans if they are literal; if this column is no input, name the others with `inputs`.';
  context.report('cell-unreadable', cell, `${quote(cell.text)} is not a value or a list of values`, help);
  return [];
}

function isValue(item: Phrase): boolean {
  const { text } = item;
  if (isCode(item)) return !COMPARISON.test(text);
  return !CONDITION.test(text) && !text.includes('/') && text.split(' ').length <= MOST_WORDS;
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
