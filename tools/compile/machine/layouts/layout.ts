import type { Span } from '../../../diagnostics/diagnostic.js';
import type { Cell } from '../../../markdown/document.js';
import type { Grid, GridColumn } from '../../cells/grid.js';
import { type Phrase, phraseOf } from '../../cells/phrase.js';
import type { Context } from '../../kind.js';

/** Text that speaks of states, and the cell that it stands in. */
export interface Mention {
  readonly phrase: Phrase;
  readonly cell: Cell;
  /** The cell's own words, where `phrase` is another cell's spelling of them. */
  readonly original?: Phrase;
}

/** What a table says of some moves, before any state cell is read. */
export interface MoveStatement {
  readonly from: Mention;
  readonly to?: Mention;
  /** A blank in a matrix names its states, yet does not contradict a wildcard row. */
  readonly permission: 'allowed' | 'forbidden' | 'unstated';
  readonly events: readonly string[];
  readonly guard?: string;
  readonly details: Readonly<Record<string, string>>;
  /** What the row's Terminal column says of `from`. */
  readonly isTerminal?: boolean;
  readonly span: Span;
}

/** A transition table, and what its declaration says about it. */
export interface TransitionTable {
  readonly grid: Grid;
  readonly from?: GridColumn;
  readonly to?: readonly GridColumn[];
  readonly event?: GridColumn;
  readonly guard?: GridColumn;
  readonly allowed?: GridColumn | false;
  readonly blankFrom?: 'above' | 'initial';
  readonly marks: Readonly<Record<string, boolean>>;
  /** The states that `states` or `aliases` give to a text. */
  readonly declared: (text: string) => readonly string[] | undefined;
  readonly context: Context;
}

/** One way of laying out a machine. To add one, write it and list it in `layouts.ts`. */
export interface Layout {
  readonly name: string;
  recognises(table: TransitionTable): boolean;
  read(table: TransitionTable): MoveStatement[];
}

export function mentionOf(cell: Cell): Mention {
  return { phrase: phraseOf(cell), cell };
}

export function refuseLayout({ context }: TransitionTable, at: Span, message: string, help: string): [] {
  context.report('layout-ambiguous', at, message, help);
  return [];
}

export function refuseNegated(table: TransitionTable, { cell }: GridColumn, option: 'from' | 'to'): [] {
  const help = `declare a table of allowed moves; or, if these are allowed, name the column with \`${option}\`.`;
  return refuseLayout(table, cell, 'this header says that its moves are forbidden', help);
}
