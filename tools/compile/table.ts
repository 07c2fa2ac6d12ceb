import * as z from 'zod';
import { text } from '../data/settings.js';
import type { Value } from '../data/source.js';
import type { Cell, Row, TableBlock } from '../markdown/document.js';
import {
  type ColumnType,
  memberReader,
  readColumnTypes,
  readTypedCell,
  valuesIn,
} from './cells/column-types.js';
import {
  cellAt,
  defineMembers,
  findColumn,
  type Grid,
  type GridColumn,
  isWhole,
  readGrid,
  refuseSameProperty,
} from './cells/grid.js';
import { phraseOf, spanOfPhrase } from './cells/phrase.js';
import { isIntact, readFlag, readText } from './cells/values.js';
import { type Context, counterpartOf, type Kind, matchesOption, optionAt, typesOption } from './kind.js';
import type { TableRow } from './model.js';

const options = z.object({ key: text.optional(), columns: typesOption, matches: matchesOption });

export const table: Kind<z.output<typeof options>, TableBlock> = {
  name: 'table',
  options,
  blocks: ['table'],
  compile(block, { key: keyHeader, columns: typed, matches }, context) {
    const grid = readGrid(block, context);
    const key =
      keyHeader === undefined
        ? grid?.columns[0]
        : grid && findColumn(grid, keyHeader, optionAt(context, 'key'), context);
    if (!grid || !key) return undefined;
    const columns = grid.columns.filter((column) => column !== key);
    refuseSameProperty(columns, context);
    const types = readColumnTypes(grid, typed, context);

    const readers = columns.map((column) => cellReader(column, types.get(column), grid, context));
    const keyed = grid.rows.filter((row) => hasKey(row, key, context));
    const rows = keyed.map(
      (row): TableRow => ({
        name: cellAt(row, key).text,
        span: spanOfPhrase(cellAt(row, key)),
        // A ragged row keeps its key, so that references to it are not reported as well.
        values: isWhole(row, grid) ? readers.map((read) => read(row)) : [],
        cells: isWhole(row, grid) ? columns.map((column) => cellAt(row, column)) : [],
      }),
    );
    for (const [column, type] of types) {
      const cells = keyed
        .filter((row) => column === key || isWhole(row, grid))
        .map((row) => cellAt(row, column));
      context.defer(() => verifyReferences(cells, column === key, type, context));
    }
    const { name, place } = context;
    return {
      kind: 'table',
      name,
      place,
      key,
      columns,
      members: defineMembers(rows, context),
      ...counterpartOf(matches, context),
    };
  },
};

function hasKey(row: Row, key: GridColumn, context: Context): boolean {
  const cell = cellAt(row, key);
  if (!isIntact(cell, context)) return cell.text !== '';
  if (cell.text === '') {
    context.report(
      'cell-unreadable',
      cell,
      'this row has no key',
      'fill the cell, or name another column with `key`.',
    );
  }
  return cell.text !== '';
}

export function isTerminalHeader(property: string): boolean {
  return /^(?:is)?(?:terminal|final)(?:state|status)?$/i.test(property);
}

function cellReader(
  column: GridColumn,
  type: ColumnType | undefined,
  grid: Grid,
  context: Context,
): (row: Row) => Value {
  if (type) return (row) => readTypedCell(cellAt(row, column), type, context);
  const isFlag = (row: Row): boolean => readFlag(cellAt(row, column)) !== undefined;
  if (isTerminalHeader(column.property) && grid.rows.every(isFlag))
    return (row) => readFlag(cellAt(row, column)) === true;
  return (row) => readText(cellAt(row, column), context);
}

function verifyReferences(cells: readonly Cell[], isKey: boolean, type: ColumnType, context: Context): void {
  const set = type.findSet();
  if (!set) return;
  const useMembers = memberReader(set, context);
  for (const cell of cells) useMembers(isKey ? [phraseOf(cell)] : valuesIn(cell, type), cell);
}
