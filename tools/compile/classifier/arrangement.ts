import type { Span } from '../../diagnostics/diagnostic.js';
import type { Cell, Row } from '../../markdown/document.js';
import { cellAt, type GridColumn } from '../cells/grid.js';
import type { Rule } from './definition.js';

/** Where the inputs and results of a classifier stand, before any cell is read. */
export interface Arrangement {
  readonly inputs: readonly { readonly column: GridColumn; readonly cells: readonly Cell[] }[];
  readonly result: GridColumn;
  /** One for each rule. `picks` has, for each input, the index of the cell that holds its condition. */
  readonly entries: readonly {
    readonly picks: readonly number[];
    readonly result: Cell;
    readonly remarks?: Rule['remarks'];
    readonly span: Span;
  }[];
  /** The columns that `columns` may name, and those that its `*` stands for. */
  readonly named: readonly GridColumn[];
  readonly starred: readonly GridColumn[];
  /** In a grid, every cell of an axis is a label, however it is worded. */
  readonly hasLabels: boolean;
}

export function remarksIn(row: Row, unused: readonly GridColumn[]): Record<string, string> {
  return Object.fromEntries(
    unused.map((column) => [column.property || column.header, cellAt(row, column).text]),
  );
}
