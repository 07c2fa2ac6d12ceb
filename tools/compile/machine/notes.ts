import type { Cell } from '../../markdown/document.js';
import { type Phrase, phraseOf, splitNote } from '../cells/phrase.js';
import { listedIn } from './listing.js';
import type { Mention } from './statement.js';

/** What stands in parentheses after one of the states of a cell, as in `live (if approved)`. */
export function noteBeside(state: Phrase, { phrase, original, known }: Mention): string | undefined {
  const written = original ?? phrase;
  if (known || !/[)）]/.test(written.mask)) return undefined;
  const item = original ?? listedIn(phrase).findLast(({ start }) => start <= state.start);
  return item && splitNote(item).note?.text;
}

/** What qualifies a mark: a parenthesis, or a condition as in "yes, if approved". */
export function noteOnMark(cell: Cell): string | undefined {
  return (
    splitNote(phraseOf(cell)).note?.text ?? /\b(?:only|if|when|unless|once|after)\b.*/is.exec(cell.text)?.[0]
  );
}

/** The notes of one row, as a move holds them. */
export function notesOf(...notes: readonly (string | undefined)[]): { notes?: string[] } {
  const joined = [...new Set(notes)].filter(Boolean).join('; ');
  return joined ? { notes: [joined] } : {};
}
