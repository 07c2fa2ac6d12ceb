import { escapePattern, foldName, wordsOf } from '../../compile/names.js';

type Casing = (word: string, index: number) => string;

const lower: Casing = (word) => word.toLowerCase();
const capitalised: Casing = (word) => word.toLowerCase().replace(/^./u, (first) => first.toUpperCase());

const CASINGS: readonly Casing[] = [
  lower,
  (word, index) => (index === 0 ? capitalised : lower)(word, index),
  capitalised,
  (word, index) => (index === 0 ? lower : capitalised)(word, index),
  (word) => word.toUpperCase(),
];

/** `to` in the style in which `written` spells `from`: where `open` is written `Open`, `on hold` is `On hold`. */
export function respell(written: string, from: string, to: string): string {
  if (written === from || foldName(written) !== foldName(from)) return to;
  const words = wordsOf(written);
  const casing = CASINGS.find((one) => words.every((word, index) => one(word, index) === word));
  if (!casing) return to;
  const separator = separatorIn(words.length > 1 ? written : to);
  // Only capitals can part words that have nothing between them.
  const fitting = separator === '' && words.length === 1 ? joinedCasing(written) : casing;
  const respelt = wordsOf(to).map(fitting).join(separator);
  return foldName(respelt) === foldName(to) ? respelt : to;
}

function separatorIn(name: string): string {
  return /[ _-]/.exec(name)?.[0] ?? '';
}

function joinedCasing(written: string): Casing {
  if (written === written.toLowerCase())
    return (word, index) => (index === 0 ? lower : capitalised)(word, index);
  return written === written.toUpperCase() ? (word) => word.toUpperCase() : capitalised;
}

/** Finds any of these names as whole words, in any letter case and with any sign between their words. */
export function anySpellingOf(names: readonly string[]): RegExp {
  const patterns = names
    .toSorted((left, right) => right.length - left.length)
    .flatMap((name) => [escapePattern(name), wordsOf(name).join(String.raw`[\s_-]?`)])
    .filter((pattern) => pattern !== '');
  return new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${patterns.join('|')})(?![\p{L}\p{N}])`, 'giu');
}
