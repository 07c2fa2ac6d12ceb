import { type Area, automatonFor, exampleOf, mayMeet, readingsOf } from './area.js';
import { accepts, type Reader } from './automaton.js';
import type { Scope, Zone } from './scope.js';
import { findPath, UNDECIDED } from './search.js';

export interface Overlap {
  /** A path, or a domain, that both scopes hold. */
  readonly witness: string;
  /** The entry of each scope that holds it, as written. */
  readonly entries: readonly [left: string, right: string];
}

export function findOverlap(left: Scope, right: Scope): Overlap | undefined {
  for (const one of left.zones)
    for (const other of right.zones) {
      const witness = findWitness(one, other);
      if (witness !== undefined) return { witness, entries: [one.area.entry, other.area.entry] };
    }
  return undefined;
}

export function findWitness(left: Zone, right: Zone): string | undefined {
  if (!mayMeet(left.area, right.area)) return undefined;
  const isAlike = left.key === right.key && left.holes.length === 0 && left.area.kind !== 'domain';
  return (isAlike ? exampleOf(left.area) : undefined) ?? searchBoth(left, right);
}

function searchBoth(left: Zone, right: Zone): string | undefined {
  const search = { all: [left.area, right.area], holes: [...left.holes, ...right.holes], outside: [] };
  // An exact spelling makes the better witness, but a disk that ignores case joins the others too.
  return findIn(search, false) ?? findIn(search, true);
}

/** Whether its forbidden zones leave a scope nothing. */
export function isEmptyScope({ zones }: Scope): boolean {
  return zones.every(
    ({ area, holes }) =>
      // Only a class, such as `[z-a]`, can match nothing by itself.
      (holes.length > 0 || /[[\\]/.test(area.pattern)) &&
      findIn({ all: [area], holes, outside: [] }, false) === undefined,
  );
}

/** A path or domain that `inner` holds and `outer` does not. Nothing means that `outer` contains `inner`. */
export function findEscape(inner: Scope, outer: Scope): string | undefined {
  const sameAs = (area: Area) => (other: Area) =>
    other.entry === area.entry && other.pattern === area.pattern;
  const allowed = outer.zones.map(({ area }) => area);
  for (const { area, holes } of inner.zones) {
    const outside = allowed.filter((other) => other.kind !== 'vague' && mayMeet(area, other));
    const beyond = allowed.some(sameAs(area)) ? undefined : findIn({ all: [area], holes, outside }, false);
    if (beyond !== undefined) return beyond;
    for (const banned of outer.forbidden) {
      if (!mayMeet(area, banned) || inner.forbidden.some(sameAs(banned))) continue;
      const within = findIn({ all: [area, banned], holes, outside: [] }, true);
      if (within !== undefined) return within;
    }
  }
  return undefined;
}

export type Placement =
  { readonly kind: 'inside' | 'outside' } | { readonly kind: 'forbidden'; readonly entry: string };

/** Where a real file stands. Doubt counts against it: case and unsupported syntax can forbid, but never allow. */
export function placePath({ zones, forbidden }: Scope, path: string): Placement {
  const banned = forbidden.find((area) => covers(area, path, true));
  if (banned) return { kind: 'forbidden', entry: banned.entry };
  return {
    kind: zones.some(({ area }) => area.kind !== 'vague' && covers(area, path, false)) ? 'inside' : 'outside',
  };
}

/** Whether work in a scope could touch a real file. Here doubt counts for it. */
export function mayCover({ zones }: Scope, path: string): boolean {
  return zones.some(
    ({ area, holes }) => covers(area, path, true) && !holes.some((hole) => covers(hole, path, true)),
  );
}

function covers(area: Area, path: string, ignoresCase: boolean): boolean {
  return (
    area.kind !== 'domain' &&
    [area.pattern, ...(area.kind === 'plain' ? [`${area.pattern}/**`] : [])].some((pattern) =>
      accepts({ automaton: automatonFor(area, pattern), ignoresCase }, path.normalize('NFC')),
    )
  );
}

interface Search {
  readonly all: readonly Area[];
  /** Forbidden areas, in any letter case. */
  readonly holes: readonly Area[];
  /** Areas to keep out of, exactly as they are spelt. */
  readonly outside: readonly Area[];
}

/** Every area given may meet the first. `ignoresCase` is for the areas of `all` after the first. */
function findIn({ all, holes, outside }: Search, ignoresCase: boolean): string | undefined {
  const [first, second] = all;
  if (!first) return undefined;
  if (first.kind === 'domain') return holes.length + outside.length === 0 ? first.pattern : undefined;
  const areas = [...all, ...holes, ...outside];
  const examples = all.flatMap((area) => exampleOf(area) ?? []);
  const isAlone = areas.length === all.length && all.every(({ pattern }) => pattern === first.pattern);
  if (isAlone && examples.length > 0) return examples[0];
  const readersOf = (area: Area, isFolded: boolean): Reader[] =>
    readingsOf(area, areas).map((pattern) => ({
      automaton: automatonFor(area, pattern),
      ignoresCase: isFolded,
    }));
  const none = [
    ...holes.flatMap((area) => readersOf(area, true)),
    ...outside.flatMap((area) => readersOf(area, false)),
  ];
  const choices = readersOf(first, false).flatMap((one) =>
    second ? readersOf(second, ignoresCase).map((other) => [one, other]) : [[one]],
  );
  for (const readers of choices) {
    const fits = (path: string): boolean =>
      readers.every((reader) => accepts(reader, path)) && !none.some((reader) => accepts(reader, path));
    // An example reads better than the shortest path, and saves the search.
    const path = examples.find(fits) ?? findPath(readers, none);
    if (path !== undefined) return path === UNDECIDED ? first.pattern : path;
  }
  return undefined;
}
