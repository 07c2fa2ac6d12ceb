import { isList, isMapping, type Mapping, type Path, type Value } from '../../../data/source.js';
import { evidenceOf, findRenames, type Renames } from './evidence.js';
import { type Fact, fact } from './facts.js';

export function findRenamedKeys(before: Mapping, after: Mapping): Renames {
  const evidence = (own: Mapping, other: Mapping) =>
    evidenceOf(Object.keys(own), Object.keys(other), (key) => factsOf(own[key] ?? null));
  return findRenames(evidence(before, after), evidence(after, before));
}

/** One value tells nothing: `timeout: 3` may give way to `retries: 3`. */
function factsOf(value: Value): Fact[] {
  const leaves = leavesOf(value);
  return leaves.map((leaf) => fact(leaves.length > 1, leaf));
}

/** Each scalar, after the keys that lead to it. */
export function leavesOf(value: Value, path: Path = []): Value[] {
  if (isList(value)) return value.flatMap((item) => leavesOf(item, path));
  if (isMapping(value))
    return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
  return [[...path, value]];
}
