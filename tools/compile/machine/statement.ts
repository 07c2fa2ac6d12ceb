import type { Span } from '../../diagnostics/diagnostic.js';
import type { Cell } from '../../markdown/document.js';
import type { GridColumn } from '../cells/grid.js';
import { type Phrase, phraseOf, spanOfPhrase } from '../cells/phrase.js';
import type { Context } from '../kind.js';

/** Text that speaks of states, and the cell that it stands in. */
export interface Mention {
  readonly phrase: Phrase;
  readonly cell: Cell;
  /** The cell's own words, where `phrase` is another cell's spelling of them. */
  readonly original?: Phrase;
  /** Whether a code span holds the whole move that it is part of. */
  readonly isInCode?: boolean;
  /** What it is, where a diagram's syntax leaves nothing for the grammar to decide. */
  readonly known?: 'state' | 'nothing' | 'terminal';
}

export interface WrittenEvent {
  readonly name: string;
  readonly at: () => Span;
}

/** What a table, a list or a diagram says of some moves, before any state cell is read. */
export interface MoveStatement {
  readonly from: Mention;
  readonly to?: Mention;
  /** A blank in a matrix names its states, yet does not contradict a wildcard row. */
  readonly permission: 'allowed' | 'forbidden' | 'unstated';
  readonly events: readonly WrittenEvent[];
  readonly guard?: string;
  readonly details: Readonly<Record<string, string>>;
  /** What stands beside the mark that allows it, as in `✓ (if approved)`. */
  readonly note?: string;
  /** What the row's Terminal column says of `from`. */
  readonly isTerminal?: boolean;
  readonly span: Span;
}

export type RowFacts = Omit<MoveStatement, 'from' | 'to'>;

/** What the declaration tells the reader of any block. */
export interface Reading {
  /** `false` takes every move as allowed, whatever is said beside it. */
  readonly allowed?: GridColumn | false;
  /** The states that `states` or `aliases` give to a text. */
  readonly declared: (text: string) => readonly string[] | undefined;
  readonly context: Context;
}

export function mentionOf(cell: Cell): Mention {
  return { phrase: phraseOf(cell), cell };
}

export function eventIn(cell: Cell, phrase: Phrase): WrittenEvent {
  return { name: phrase.text, at: () => spanOfPhrase(cell, phrase) };
}
