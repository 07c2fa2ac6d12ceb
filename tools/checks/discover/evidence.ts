import { FEWEST_NAMES } from './candidates.js';

/** Unrelated things share these, so each says little. */
const COMMON_NAMES = new Set(
  `id name type title description value key data status url path version label message code text content date time
  email user username password host port token format size width height color count limit offset page query
  createdat updatedat userid enabled disabled default none all other true false string number boolean object array
  error source target mode options config body headers method file tags style slug image icon index start end
  get post put delete create update list`.split(/\s+/),
);

const COMMON_WEIGHT = 0.4;

/** How much it says that two sets share these names, in their loose spelling. A telling name counts as one. */
export function evidenceOf(names: Iterable<string>): number {
  let sum = 0;
  for (const name of names) sum += COMMON_NAMES.has(name) || name.length < 2 ? COMMON_WEIGHT : 1;
  return sum;
}

/** The least that a pair can have in common. */
export function couldPair(shared: ReadonlySet<string>, documented: number): boolean {
  return shared.size >= FEWEST_NAMES && shared.size * 2 >= documented && evidenceOf(shared) >= 1.8;
}
