import type { Locate } from '../data/read.js';
import type { Part, Path } from '../data/source.js';
import type { Place } from '../diagnostics/diagnostic.js';
import { compareText } from '../diagnostics/order.js';

/** What a definition names beside its members. A `value` is one that only its own field or column lists. */
export const CATEGORIES = ['event', 'group', 'column', 'value'] as const;
export type Category = (typeof CATEGORIES)[number];

/** A definition, or a name within it: a key, a list's item, a state, a field, or one of the `CATEGORIES`. */
export interface Name {
  /** A machine that takes its states from a table has no members of its own: they are that table's. */
  readonly definition: string;
  readonly member?: string;
  /** For a field within other fields, their names: `url` in `site.url` is within `site`. */
  readonly within?: readonly string[];
  /** A state and an event may be spelt alike, and are still two names. */
  readonly category?: Category;
}

/** One place where a name is written. A use may mean a name that does not exist. */
export interface Occurrence extends Name {
  readonly role: 'defines' | 'uses';
  /** The name alone, without backticks or quotation marks. */
  readonly place: Place;
}

/** A name that is used in YAML or JSON. */
export interface NameInData extends Name {
  readonly path: Path;
  readonly part: Part;
  /** How it is spelt there, if not as its name. */
  readonly written?: string;
  /** How many times the same characters come earlier in that key or value. */
  readonly skip?: number;
}

/** Placing a name in YAML parses it again, so that waits until a tool asks. */
export type FindOccurrences = () => readonly Occurrence[];

/** Equal for two occurrences of one name. */
export function keyOfName({ definition, member, within = [], category }: Name): string {
  return JSON.stringify([definition, member, within, category]);
}

export function locateUse({ path, part, written, skip, ...name }: NameInData, locate: Locate): Occurrence {
  return {
    ...name,
    role: 'uses',
    place: locate(path, { of: part, text: written ?? name.member ?? name.definition, skip }),
  };
}

/** For names that no list declares, such as events: the first place of each defines it. */
export function firstDefines(found: readonly Omit<Occurrence, 'role'>[]): Occurrence[] {
  const firsts = new Map(found.toReversed().map((one) => [keyOfName(one), one.place]));
  return found.map((one) => {
    const { line, column } = firsts.get(keyOfName(one)) ?? one.place;
    return { ...one, role: line === one.place.line && column === one.place.column ? 'defines' : 'uses' };
  });
}

/** Each once, in the order of files, lines and columns. */
export function collectOccurrences(finders: readonly FindOccurrences[]): Occurrence[] {
  const keyOf = ({ role, place, ...name }: Occurrence): string =>
    JSON.stringify([keyOfName(name), role, place.file, place.line, place.column]);
  const distinct = new Map(finders.flatMap((find) => find()).map((one) => [keyOf(one), one]));
  return [...distinct.values()].sort(
    ({ place: left }, { place: right }) =>
      compareText(left.file, right.file) || left.line - right.line || left.column - right.column,
  );
}
