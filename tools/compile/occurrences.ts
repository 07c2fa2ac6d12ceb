import type { Locate } from '../data/read.js';
import type { Part, Path } from '../data/source.js';
import type { Place } from '../diagnostics/diagnostic.js';
import { compareText } from '../diagnostics/order.js';

/** A definition, or one of its members: a key, a value, a state or a field. */
export interface Name {
  /** A machine that takes its states from a table has no members of its own: they are that table's. */
  readonly definition: string;
  readonly member?: string;
  /** For a field within other fields, their names: `url` in `site.url` is within `site`. */
  readonly within?: readonly string[];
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
}

/** Placing a name in YAML parses it again, so that waits until a tool asks. */
export type FindOccurrences = () => readonly Occurrence[];

export function locateUse({ path, part, ...name }: NameInData, locate: Locate): Occurrence {
  return { ...name, role: 'uses', place: locate(path, { of: part, text: name.member ?? name.definition }) };
}

/** Each once, in the order of files, lines and columns. */
export function collectOccurrences(finders: readonly FindOccurrences[]): Occurrence[] {
  const keyOf = ({ definition, member, role, place }: Occurrence): string =>
    JSON.stringify([definition, member, role, place.file, place.line, place.column]);
  const distinct = new Map(finders.flatMap((find) => find()).map((one) => [keyOf(one), one]));
  return [...distinct.values()].sort(
    ({ place: left }, { place: right }) =>
      compareText(left.file, right.file) || left.line - right.line || left.column - right.column,
  );
}
