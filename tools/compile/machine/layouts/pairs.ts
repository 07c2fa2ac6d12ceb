import { quoteAll } from '../../../diagnostics/wording.js';
import type { Cell } from '../../../markdown/document.js';
import { cellAt, type GridColumn } from '../../cells/grid.js';
import { isBareState, sourceColumns, targetColumns } from './headers.js';
import { type Layout, type Mention, mentionOf, refuseLayout, type Sheet } from './layout.js';
import { rowReader } from './row.js';

const NAME_COLUMNS = 'name the two headers with `from` and `to`.';

/** A column of sources and a column of targets. */
export const pairs: Layout = {
  name: 'pairs',
  recognises: (sheet) => sourcesOf(sheet).length > 0 && targetsOf(sheet).length > 0,
  read(sheet) {
    const [from, ...moreSources] = sourcesOf(sheet);
    const targets = targetsOf(sheet);
    if (!from || targets.length === 0) {
      return refuseLayout(
        sheet,
        sheet.context.place,
        `no header marks the ${from ? 'target' : 'source'} states`,
        NAME_COLUMNS,
      );
    }
    const rivals = findRivals(sheet, from, moreSources, targets);
    if (rivals) {
      const message = `it is unclear which of ${quoteAll(rivals.map(({ header }) => header))} hold the moves`;
      return refuseLayout(sheet, from.cell, message, NAME_COLUMNS);
    }
    const readRow = rowReader(
      sheet,
      sheet.grid.columns.filter((column) => column !== from && !targets.includes(column)),
    );
    const readSource = sourceReader(sheet);
    return sheet.grid.rows.flatMap((row) => {
      const source = readSource(cellAt(row, from));
      const facts = readRow(row);
      return source ? targets.map((to) => ({ ...facts, from: source, to: mentionOf(cellAt(row, to)) })) : [];
    });
  },
};

function sourcesOf({ from, to, grid }: Sheet): readonly GridColumn[] {
  return from ? [from] : sourceColumns(grid).filter((column) => !to?.includes(column));
}

function targetsOf({ from, to, grid, event, guard, allowed }: Sheet): readonly GridColumn[] {
  return to ?? targetColumns(grid).filter((column) => ![from, event, guard, allowed].includes(column));
}

function findRivals(
  sheet: Sheet,
  from: GridColumn,
  moreSources: readonly GridColumn[],
  targets: readonly GridColumn[],
): readonly GridColumn[] | undefined {
  if (moreSources.length > 0) return [from, ...moreSources];
  if (!sheet.to && targets.length > 1) return targets;
  // "State | From | To" lists each state's neighbours, and its From never moves to its To.
  const subject = sheet.grid.columns.find(
    (column) => column.index < from.index && isBareState(column) && !targets.includes(column),
  );
  return !sheet.from && subject ? [subject, from, ...targets] : undefined;
}

/** Markdown has no merged cells, so authors leave a source blank both to repeat it and to show that there is none. */
export function sourceReader({ blankFrom, context }: Sheet): (cell: Cell) => Mention | undefined {
  let above: Mention | undefined;
  return (cell) => {
    if (cell.text !== '' || cell.alteration) above = mentionOf(cell);
    else if (blankFrom === 'initial') return mentionOf(cell);
    else if (blankFrom === undefined || !above) {
      const help =
        'fill it in, or set `blankFrom: above` (it repeats the row above) or `blankFrom: initial`.';
      context.report('cell-unreadable', cell, 'this row has no source state', help);
      return undefined;
    }
    return above;
  };
}
