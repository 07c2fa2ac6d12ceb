import { DASH, readBoolean } from '../../../compile/cells/values.js';
import type { Value } from '../../../data/source.js';

/** What is known of a thing apart from its name. A telling fact is unlikely to be shared by chance. */
export interface Fact {
  readonly key: string;
  readonly isTelling: boolean;
  /** 1 for a whole fact, and less for a part of a sentence. */
  readonly size: number;
}

/** In fewer words, as in "Start of the trip", one other word makes another thing. */
const FEWEST_WORDS = 8;

export function fact(isTelling: boolean, ...parts: readonly unknown[]): Fact {
  return { key: JSON.stringify(parts), isTelling, size: 1 };
}

/** A sentence is often edited along with the name, so it counts by its pairs of words. */
export function factsOfCell(isTelling: boolean, label: readonly unknown[], value: Value): Fact[] {
  if (isBlank(value)) return [];
  const words = typeof value === 'string' ? value.toLowerCase().split(/\s+/) : [];
  if (words.length < FEWEST_WORDS) return [fact(isTelling, label, value)];
  const pairs = [...new Set(words.map((word, index) => `${word} ${words[index + 1] ?? ''}`))];
  return pairs.map((pair) => ({ ...fact(isTelling, label, pair), size: 1 / pairs.length }));
}

/**
 * Returns a test of whether a cell singles its row out. In a column whose cells mostly repeat, such as Type, one that
 * does not is chance.
 */
export function rarityTest(column: readonly Value[]): (value: Value) => boolean {
  const filled = column.filter((value) => !isBlank(value)).map((value) => JSON.stringify(value));
  const counts = new Map<string, number>();
  for (const text of filled) counts.set(text, (counts.get(text) ?? 0) + 1);
  const isVaried = counts.size * 3 > filled.length * 2;
  return (value) =>
    isVaried && counts.get(JSON.stringify(value)) === 1 && readBoolean(String(value)) === undefined;
}

function isBlank(value: Value): boolean {
  return value === null || String(value) === '' || DASH.test(String(value));
}
