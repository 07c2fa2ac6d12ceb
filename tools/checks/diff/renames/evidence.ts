import { DASH, readBoolean } from '../../../compile/cells/values.js';
import type { Value } from '../../../data/source.js';

/** What is known of a thing apart from its name. A telling fact is unlikely to be shared by chance. */
export interface Fact {
  readonly key: string;
  readonly isTelling: boolean;
}

/** The new name, by the old one. */
export type Renames = ReadonlyMap<string, string>;

/** The facts of each name that only one version has. */
export type Evidence = ReadonlyMap<string, readonly Fact[]>;

/** A fact that more names than this have singles none of them out. */
const MOST_HOLDERS = 50;

export function fact(isTelling: boolean, ...parts: readonly unknown[]): Fact {
  return { key: JSON.stringify(parts), isTelling };
}

/** Returns a test of whether a value is found only once among these, and is no mere mark. */
export function rarityTest(values: readonly Value[]): (value: Value) => boolean {
  const counts = new Map<string, number>();
  for (const text of values.map((value) => JSON.stringify(value)))
    counts.set(text, (counts.get(text) ?? 0) + 1);
  return (value) =>
    counts.get(JSON.stringify(value)) === 1 && !isBlank(value) && readBoolean(String(value)) === undefined;
}

export function isBlank(value: Value): boolean {
  return value === null || String(value) === '' || DASH.test(String(value));
}

/** The evidence for each of `own` that `other` lacks. */
export function evidenceOf(
  own: readonly string[],
  other: readonly string[],
  factsOf: (name: string) => readonly Fact[],
): Evidence {
  const shared = new Set(other);
  return new Map(own.filter((name) => !shared.has(name)).map((name) => [name, factsOf(name)]));
}

/**
 * Pairs a name that is gone with a new one if they differ only in spelling, or if they share a telling fact and over
 * half of their evidence. A name with two such partners is paired only if exactly one of them has all its facts.
 */
export function findRenames(gone: Evidence, fresh: Evidence): Renames {
  if (gone.size === 0 || fresh.size === 0) return new Map();
  const respelt = withoutRivals(findRespelt(gone, fresh));
  const alike = findAlike(gone, fresh).filter(unpairedTest(respelt));
  const exact = withoutRivals(alike.filter(({ likeness }) => likeness === 1));
  const close = withoutRivals(alike.filter(unpairedTest(exact)));
  return new Map([...respelt, ...exact, ...close].map(({ from, to }) => [from, to]));
}

interface Candidate {
  readonly from: string;
  readonly to: string;
  /** From 0 to 1. */
  readonly likeness: number;
}

function findRespelt(gone: Evidence, fresh: Evidence): Candidate[] {
  // Other signs stay, since `C#` is not `C++`.
  const fold = (name: string): string => name.toLowerCase().replace(/(?<=\p{L})[ _-](?=[\p{L}\p{N}])/gu, '');
  const holders = holdersOf([...fresh.keys()].map((name) => [name, [fold(name)]]));
  return [...gone.keys()].flatMap((from) =>
    (holders.get(fold(from)) ?? []).map((to) => ({ from, to, likeness: 1 })),
  );
}

function findAlike(gone: Evidence, fresh: Evidence): Candidate[] {
  const telling = (facts: readonly Fact[]): string[] =>
    facts.filter((one) => one.isTelling).map(({ key }) => key);
  const holders = holdersOf([...fresh].map(([name, facts]) => [name, telling(facts)]));
  return [...gone].flatMap(([from, facts]) => {
    const groups = telling(facts).map((key) => holders.get(key) ?? []);
    return [...new Set(groups.filter(({ length }) => length <= MOST_HOLDERS).flat())]
      .map((to) => ({ from, to, likeness: likenessOf(facts, fresh.get(to) ?? []) }))
      .filter(({ likeness }) => likeness > 1 / 2);
  });
}

function holdersOf(
  entries: readonly (readonly [name: string, keys: readonly string[]])[],
): Map<string, string[]> {
  const holders = new Map<string, string[]>();
  for (const [name, keys] of entries)
    for (const key of new Set(keys)) {
      const names = holders.get(key) ?? [];
      names.push(name);
      holders.set(key, names);
    }
  return holders;
}

/** The share of all their facts that both have, where a telling one counts twice. */
function likenessOf(left: readonly Fact[], right: readonly Fact[]): number {
  const weightOf = (facts: readonly Fact[]): number =>
    [...new Map(facts.map(({ key, isTelling }) => [key, isTelling ? 2 : 1])).values()].reduce(
      (sum, one) => sum + one,
      0,
    );
  const keys = new Set(left.map(({ key }) => key));
  return weightOf(right.filter(({ key }) => keys.has(key))) / weightOf([...left, ...right]);
}

function withoutRivals(candidates: readonly Candidate[]): Candidate[] {
  const targets = holdersOf(candidates.map(({ from, to }) => [to, [from]]));
  const sources = holdersOf(candidates.map(({ from, to }) => [from, [to]]));
  return candidates.filter(
    ({ from, to }) => targets.get(from)?.length === 1 && sources.get(to)?.length === 1,
  );
}

function unpairedTest(paired: readonly Candidate[]): (candidate: Candidate) => boolean {
  const [sources, targets] = [new Set(paired.map(({ from }) => from)), new Set(paired.map(({ to }) => to))];
  return ({ from, to }) => !sources.has(from) && !targets.has(to);
}
