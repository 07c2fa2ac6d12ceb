import { cellAt, type Grid, type GridColumn } from '../../cells/grid.js';
import { phraseOf } from '../../cells/phrase.js';
import { isEmpty } from '../../cells/values.js';
import { isMove, readChains } from '../chains.js';
import { COMMENTARY, NEGATED } from '../vocabulary/headers.js';
import { ARROW } from '../vocabulary/states.js';
import { MOVE_NOUN } from '../vocabulary/verdicts.js';
import { sourceColumns } from './headers.js';
import { type Layout, refuseLayout, refuseNegated } from './layout.js';
import { rowReader } from './row.js';

/** One column of `a → b`. */
export const arrow: Layout = {
  name: 'arrow',
  // Beside a column of sources, "submit → review" is more likely an event and its target.
  recognises: ({ grid, from }) => {
    const [column] = from ? [from] : arrowColumns(grid);
    const rivals = from ? [] : sourceColumns(grid).filter((source) => column && source.index < column.index);
    return column !== undefined && holdsArrows(grid, column) && rivals.length === 0;
  },
  read(table) {
    const [column, rival] = table.from ? [table.from] : arrowColumns(table.grid);
    if (!column || rival) {
      const message = column ? 'several columns hold arrows' : 'no column holds moves such as `a → b`';
      return refuseLayout(table, table.context.place, message, 'name the column of moves with `from`.');
    }
    if (!table.from && NEGATED.test(column.words)) return refuseNegated(table, column, 'from');
    const readRow = rowReader(
      table,
      table.grid.columns.filter((other) => other !== column),
      (row) => cellAt(row, column).text.split(ARROW).at(-1) ?? '',
    );
    return table.grid.rows.flatMap((row) => {
      const cell = cellAt(row, column);
      if (isEmpty(cell) || table.declared(cell.text)?.length === 0) return [];
      const facts = readRow(row);
      return readChains(phraseOf(cell), cell, facts, table.context);
    });
  },
};

export function holdsArrows({ rows }: Grid, column: GridColumn): boolean {
  return rows.filter((row) => isMove(cellAt(row, column))).length * 2 >= rows.length;
}

function arrowColumns(grid: Grid): GridColumn[] {
  const columns = grid.columns.filter(
    (column) => holdsArrows(grid, column) && !COMMENTARY.test(column.words),
  );
  const named = columns.filter(({ words }) => MOVE_NOUN.test(words) || /^from\b.*\bto\b/.test(words));
  return named.length > 0 ? named : columns;
}
