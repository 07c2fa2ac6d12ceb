import { isList, type Value } from '../../data/source.js';
import { NESTING_LEVELS } from '../../diagnostics/limits.js';

/** Matches at each key. A match inside a string only makes the count too high. */
const KEY_END = /"\s*:/g;

/**
 * The value of JSON text that provably hides no repeated key, rounded number or excess of nesting. Nothing means
 * that it needs the reader that can point at a fault, which is several times slower.
 */
export function parseQuickly(text: string): Value | undefined {
  try {
    const value: Value = JSON.parse(text);
    return countKeys(value, 0) === text.match(KEY_END)?.length ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Not a number if the value is in doubt. */
function countKeys(value: Value | undefined, depth: number): number {
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? 0 : Number.NaN;
  if (typeof value !== 'object' || value === null) return 0;
  if (depth >= NESTING_LEVELS) return Number.NaN;
  let keys = 0;
  if (isList(value)) for (const item of value) keys += countKeys(item, depth + 1);
  else for (const key in value) keys += 1 + countKeys(value[key], depth + 1);
  return keys;
}
