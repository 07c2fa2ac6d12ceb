import type { Mapping } from '../../data/source.js';
import type { Document, TableBlock } from '../../markdown/document.js';
import type { Grid, GridColumn } from '../cells/grid.js';
import { columnsOfMarks } from '../cells/marks.js';
import { hasProseHeader } from '../cells/prose.js';
import { isTerminalColumn } from '../table.js';
import { faultsOf } from './proposal.js';

/** Types the columns of marks as `boolean`, but for those with a cell that is neither yes nor no. */
export function tableOptions(block: TableBlock, grid: Grid, document: Document): Mapping {
  const factual = grid.columns.slice(1).filter((column) => !hasProseHeader(column));
  const marked = columnsOfMarks(grid, factual).filter((column) => !isTerminalColumn(column, grid));
  if (marked.length === 0) return {};
  const typing = (columns: readonly GridColumn[]): Mapping => ({
    columns: Object.fromEntries(columns.map(({ header }) => [header, 'boolean'])),
  });
  const faults = faultsOf(document, [[block, { table: 'Trial', ...typing(marked) }]]);
  const isFaulty = ({ index }: GridColumn): boolean =>
    grid.rows.some(({ cells }) =>
      faults.some(({ line, column }) => line === cells[index]?.line && column === cells[index]?.column),
    );
  if (marked.length > 1 && marked.length === factual.length && !marked.some(isFaulty))
    return { columns: { '*': 'boolean' } };
  const readable = marked.filter(
    (column) =>
      !isFaulty(column) && grid.columns.filter(({ header }) => header === column.header).length === 1,
  );
  return readable.length > 0 ? typing(readable) : {};
}
