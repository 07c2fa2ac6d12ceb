import { type Phrase, splitNote } from '../cells/phrase.js';
import { listedIn } from './listing.js';
import type { Mention } from './statement.js';

/** What stands in parentheses after one of the states of a cell, as in `live (if approved)`. */
export function noteBeside(state: Phrase, { phrase, original, known }: Mention): string | undefined {
  const written = original ?? phrase;
  if (known || !/[)）]/.test(written.mask)) return undefined;
  const item = original ?? listedIn(phrase).findLast(({ start }) => start <= state.start);
  return item && splitNote(item).note?.text;
}
