import { cellAt, type GridColumn } from '../../cells/grid.js';
import { type Phrase, phraseOf } from '../../cells/phrase.js';
import { foldName } from '../../names.js';
import { wordsIn } from '../grammar.js';
import type { TransitionTable } from './layout.js';

/** In a matrix or an event table, the column that labels the rows. */
export function axisOf({ from, grid }: TransitionTable): GridColumn | undefined {
  return from ?? grid.columns[0];
}

/** The names down the side, by their folded spelling. */
export function rowLabels({ grid }: TransitionTable, axis: GridColumn): Map<string, Phrase> {
  return labelsOf(grid.rows.map((row) => phraseOf(cellAt(row, axis))));
}

export function labelsOf(phrases: readonly Phrase[]): Map<string, Phrase> {
  return new Map(phrases.flatMap(wordsIn).map((word) => [foldName(word.text), word]));
}

/** Whether a phrase names only things that are labels, or states that the declaration knows. */
export function namesLabels(
  phrase: Phrase,
  labels: ReadonlyMap<string, Phrase>,
  { declared }: TransitionTable,
): boolean {
  const isLabel = ({ text }: Phrase): boolean =>
    labels.has(foldName(text)) || (declared(text)?.length ?? 0) > 0;
  const words = wordsIn(phrase);
  return isLabel(phrase) || (words.length > 0 && words.every(isLabel));
}
