import type { Span } from '../../../diagnostics/diagnostic.js';
import type { Grid, GridColumn } from '../../cells/grid.js';
import type { MoveStatement, Reading } from '../statement.js';

/** A transition table, and what its declaration says about it. */
export interface TransitionTable extends Reading {
  readonly grid: Grid;
  readonly from?: GridColumn;
  readonly to?: readonly GridColumn[];
  readonly event?: GridColumn;
  readonly guard?: GridColumn;
  readonly blankFrom?: 'above' | 'initial';
  readonly marks: Readonly<Record<string, boolean>>;
  /** Whether words in a matrix are known to allow their moves. */
  readonly reasons?: boolean;
}

/** One way of laying out a machine. To add one, write it and list it in `layouts.ts`. */
export interface Layout {
  readonly name: string;
  recognises(table: TransitionTable): boolean;
  read(table: TransitionTable): MoveStatement[];
}

export function refuseLayout({ context }: TransitionTable, at: Span, message: string, help: string): [] {
  context.report('layout-ambiguous', at, message, help);
  return [];
}

export function refuseNegated(table: TransitionTable, { cell }: GridColumn, option: 'from' | 'to'): [] {
  const help = `declare a table of allowed moves; or, if these are allowed, name the column with \`${option}\`.`;
  return refuseLayout(table, cell, 'this header says that its moves are forbidden', help);
}
