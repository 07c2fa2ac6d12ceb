import type { Place } from '../diagnostics/diagnostic.js';
import { quote } from '../diagnostics/wording.js';
import { childrenOf, type Static } from './static.js';
import { refuse, Unreadable } from './unreadable.js';

const MOST_VALUES = 2_000_000;

/** The constants that one reading has met. Each is read once, and none may refer to itself. */
export class Constants {
  readonly #values = new Map<string, Static | Unreadable | 'unfinished'>();
  #budget = MOST_VALUES;

  /** `key` tells it from every other constant. */
  read(key: string, name: string, place: Place, readValue: () => Static): Static {
    const known = this.#values.get(key);
    if (known === 'unfinished') refuse(place, `${quote(name)} refers to itself`, 'write its value out.');
    if (known instanceof Unreadable) throw known;
    if (known) return known;
    this.#values.set(key, 'unfinished');
    try {
      const value = { ...readValue(), place };
      this.#values.set(key, value);
      return value;
    } catch (error) {
      // Reading goes on past a computed part, and another may name this constant too.
      if (error instanceof Unreadable) this.#values.set(key, error);
      throw error;
    }
  }

  /** A constant counts as written where it is used, which is the line to change. */
  usedAt(value: Static, place: Place): Static {
    this.spend(sizeOf(value), place);
    return { ...value, place };
  }

  /** Counts work, so that constants which double each other cannot exhaust the memory. */
  spend(amount: number, place: Place): void {
    this.#budget -= amount;
    if (this.#budget < 0)
      refuse(place, `this declaration has over ${MOST_VALUES} values`, 'split it.', 'limit-exceeded');
  }
}

function sizeOf(value: Static): number {
  if (value.shape === 'scalar') return typeof value.value === 'string' ? 1 + (value.value.length >> 6) : 1;
  return childrenOf(value).reduce((size, child) => size + sizeOf(child), 1);
}
