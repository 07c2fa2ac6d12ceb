import type { Place, Span } from '../../diagnostics/diagnostic.js';
import { count, quote, suggest } from '../../diagnostics/wording.js';
import type { Cell, Row, TableBlock } from '../../markdown/document.js';
import type { Column, Member } from '../definition.js';
import type { Context } from '../kind.js';
import { camelCase, wordsOf } from '../names.js';
import { DASH } from './values.js';

export interface GridColumn extends Column {
  readonly index: number;
  readonly cell: Cell;
  /** The header in lower case, without punctuation. */
  readonly words: string;
}

/** A table whose every row has a cell for each column. */
export interface Grid {
  readonly columns: readonly GridColumn[];
  readonly rows: readonly Row[];
}

export function gridOf({ header, rows }: TableBlock): Grid {
  const columns = header.map((cell, index) => ({
    index,
    cell,
    header: cell.text,
    property: camelCase(cell.text) || `column${index + 1}`,
    words: wordsOf(cell.text).join(' ').toLowerCase(),
  }));
  return { columns, rows: rows.filter((row) => !isSpacer(row)) };
}

function isSpacer({ cells }: Row): boolean {
  const isRule = cells.every(
    ({ text, code }) => !code && text.length > 2 && DASH.test(text.replace(/^:|:$/g, '')),
  );
  return isRule || cells.every(({ text, alteration }) => text === '' && !alteration);
}

/** Reports ragged rows, and a table with no rows. */
export function readGrid(block: TableBlock, context: Context): Grid | undefined {
  const { columns, rows } = gridOf(block);
  if (rows.length === 0) {
    context.report('definition-empty', block, `the table of ${context.name} has no rows`, 'add a row.');
    return undefined;
  }
  for (const row of rows.filter(({ cells }) => cells.length !== columns.length)) {
    const message = `this row has ${count(row.cells.length, 'cell')}, and the header has ${columns.length}`;
    const help =
      row.cells.length > columns.length
        ? 'a `|` splits a cell even in a code span: write it as `\\|`.'
        : 'add the missing `|`; or, if this line is not a row, put a blank line above it.';
    context.report('row-ragged', row.cells[columns.length] ?? row, message, help);
  }
  return { columns, rows };
}

export function isWhole(row: Row, { columns }: Grid): boolean {
  return row.cells.length === columns.length;
}

/** The same, without the ragged rows that it has reported. */
export function readWholeRows(block: TableBlock, context: Context): Grid | undefined {
  const grid = readGrid(block, context);
  return grid && { ...grid, rows: grid.rows.filter((row) => isWhole(row, grid)) };
}

export function cellAt(row: Row, { index }: GridColumn): Cell {
  return row.cells[index] ?? { text: '', line: row.line, column: row.column, length: row.length };
}

export function cellsUnder({ rows }: Grid, column: GridColumn): Cell[] {
  return rows.map((row) => cellAt(row, column));
}

/** Finds the column that an option names by its header, in any letter case, or by its property. */
export function findColumn(
  grid: Grid,
  name: string,
  at: () => Place,
  context: Context,
): GridColumn | undefined {
  const exact = grid.columns.filter(({ header }) => header === name.trim());
  const matches =
    exact.length > 0
      ? exact
      : grid.columns.filter(({ property }) => property.toLowerCase() === camelCase(name).toLowerCase());
  if (matches.length === 1) return matches[0];
  if (matches.length > 1) {
    context.report(
      'key-duplicate',
      at(),
      `${matches.length} columns are headed ${quote(name)}`,
      'rename one of them.',
    );
  } else {
    const help = suggest(
      name,
      grid.columns.map(({ header }) => header),
    );
    context.report('column-missing', at(), `the table of ${context.name} has no column ${quote(name)}`, help);
  }
  return undefined;
}

/** Columns become properties, so two whose headers differ only in case or punctuation would overwrite each other. */
export function refuseSameProperty(columns: readonly GridColumn[], context: Context): void {
  const firsts = new Map<string, Cell>();
  for (const { property, cell } of columns) {
    const first = firsts.get(property);
    if (first) {
      context.report(
        'key-duplicate',
        cell,
        `two columns would be the property ${quote(property)}`,
        'reword one header.',
        { related: [{ at: first, message: 'the first is here' }] },
      );
    } else {
      firsts.set(property, cell);
    }
  }
}

/** Records where each member is defined. Reports a repeated name, and keeps the first. */
export function defineMembers<Item extends Member>(members: readonly Item[], context: Context): Item[] {
  const firsts = new Map<string, Span>();
  return members.filter(({ name, span }) => {
    const first = firsts.get(name.normalize('NFC'));
    if (first) {
      context.report(
        'key-duplicate',
        span,
        `${quote(name)} is already on line ${first.line}`,
        'remove or rename one.',
        { related: [{ at: first, message: 'the first is here' }] },
      );
    } else {
      firsts.set(name.normalize('NFC'), span);
      context.record('defines', { definition: context.name, member: name }, () => span);
    }
    return !first;
  });
}
