import { CODE, isCode, itemsOf, type Phrase, slice, split, unmasked } from '../cells/phrase.js';
import { OR } from './vocabulary/states.js';

/** A number is a footnote only after a code span, where `<sup>` leaves nothing else of it. */
const FOOTNOTE = new RegExp(
  String.raw`(?<=[^\s*_./-])(?:\*{1,3}|\s?(?:[†‡§¹²³⁴⁵⁶⁷⁸⁹⁰]+|\[\^?\d+\]|\[\^[\w-]+\]))$|(?<=${CODE})\d$`,
);

/** The items of a list of states, without braces round them or footnote marks after them. */
export function listedIn(phrase: Phrase): Phrase[] {
  return itemsOf(withoutBraces(phrase))
    .flatMap((item) => split(item, OR))
    .flatMap((item) => split(item, /\s[·•]\s/))
    .filter(({ text }) => text !== '')
    .map((item) => slice(item, 0, FOOTNOTE.exec(item.mask)?.index));
}

/** `{state}` may be a placeholder, so a set has at least two members. */
function withoutBraces(phrase: Phrase): Phrase {
  if (!/^\{[^{}]*[,|][^{}]*\}$/.test(phrase.text)) return phrase;
  return slice(isCode(phrase) ? unmasked(phrase) : phrase, 1, phrase.text.length - 1);
}
