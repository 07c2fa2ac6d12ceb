import type { Fact } from './facts.js';

/** The new name, by the old one. */
export type Renames = ReadonlyMap<string, string>;

/** The facts of each name that only one version has. */
export type Evidence = ReadonlyMap<string, readonly Fact[]>;

/** A fact that more names than this have singles none of them out. */
const MOST_HOLDERS = 50;

const TELLING_WEIGHT = 2;
/** How much of a sentence must stay for it to tell. */
const LEAST_SHARED = 2 / 3;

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
 * half of their evidence. A name with two such partners stays unpaired, unless one has just its facts and the other
 * lacks a telling one.
 */
export function findRenames(gone: Evidence, fresh: Evidence): Renames {
  if (gone.size === 0 || fresh.size === 0) return new Map();
  const respelt = withoutRivals(findRespelt(gone, fresh));
  const alike = findAlike(gone, fresh).filter(unpairedTest(respelt));
  const exact = withoutRivals(alike.filter(({ isWithin }) => isWithin)).filter(({ isExact }) => isExact);
  const close = withoutRivals(alike.filter(unpairedTest(exact)));
  return new Map([...respelt, ...exact, ...close].map(({ from, to }) => [from, to]));
}

interface Candidate {
  readonly from: string;
  readonly to: string;
}

interface Likeness {
  readonly isAlike: boolean;
  /** Whether one has every telling fact of the other, as both parts of a state that is split do. */
  readonly isWithin: boolean;
  readonly isExact: boolean;
}

function findRespelt(gone: Evidence, fresh: Evidence): Candidate[] {
  // Other signs stay, since `C#` is not `C++`.
  const fold = (name: string): string => name.toLowerCase().replace(/(?<=\p{L})[ _-](?=[\p{L}\p{N}])/gu, '');
  const holders = holdersOf([...fresh.keys()].map((name) => [name, [fold(name)]]));
  return [...gone.keys()].flatMap((from) => (holders.get(fold(from)) ?? []).map((to) => ({ from, to })));
}

function findAlike(gone: Evidence, fresh: Evidence): (Candidate & Likeness)[] {
  const telling = (facts: readonly Fact[]): string[] =>
    facts.filter((one) => one.isTelling).map(({ key }) => key);
  const holders = holdersOf([...fresh].map(([name, facts]) => [name, telling(facts)]));
  return [...gone].flatMap(([from, facts]) => {
    const groups = telling(facts).map((key) => holders.get(key) ?? []);
    return [...new Set(groups.filter(({ length }) => length <= MOST_HOLDERS).flat())]
      .map((to) => ({ from, to, ...likenessOf(facts, fresh.get(to) ?? []) }))
      .filter(({ isAlike }) => isAlike);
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

function likenessOf(left: readonly Fact[], right: readonly Fact[]): Likeness {
  const keys = new Set(left.map(({ key }) => key));
  const shared = right.filter(({ key }) => keys.has(key));
  const sharedKeys = new Set(shared.map(({ key }) => key));
  const isShared = ({ key }: Fact): boolean => sharedKeys.has(key);
  const telling = shared.filter(({ isTelling }) => isTelling);
  return {
    isAlike:
      weightOf(telling) >= TELLING_WEIGHT * LEAST_SHARED &&
      weightOf(shared) * 2 > weightOf([...left, ...right]),
    isWithin: [left, right].some((facts) => facts.every((one) => !one.isTelling || isShared(one))),
    isExact: [...left, ...right].every(isShared),
  };
}

function weightOf(facts: readonly Fact[]): number {
  const weights = new Map(
    facts.map(({ key, isTelling, size }) => [key, isTelling ? size * TELLING_WEIGHT : size]),
  );
  return [...weights.values()].reduce((sum, weight) => sum + weight, 0);
}

function withoutRivals<Pair extends Candidate>(candidates: readonly Pair[]): Pair[] {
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
