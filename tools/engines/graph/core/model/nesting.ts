import { type Area, WILDCARD } from '../../../scope/area.js';
import { findEscape, findWitness } from '../../../scope/compare.js';
import { isSpeltWithin } from '../../../scope/contain.js';
import type { Scope, Zone } from '../../../scope/scope.js';

// A graph compares a scope for every node, and nearly always with a folder or a glob above it. Their spelling
// settles that without the search of both patterns, which would take most of a large graph's time.
// No contract's scope has holes.

/** A path or domain that `inner` holds and `outer` does not. */
export function findOutside(inner: Scope, outer: Scope): string | undefined {
  const areas = outer.zones.map(({ area }) => area);
  const zones = inner.zones.filter(
    ({ area }) => !areas.some((other) => isNested(area, other) || isSpeltWithin(area, other, areas)),
  );
  return findEscape({ ...inner, zones }, outer);
}

/** A path, glob or domain that both zones hold. */
export function findShared(one: Zone, other: Zone): string | undefined {
  if (one.key === other.key || isNested(one.area, other.area)) return one.area.pattern;
  return isNested(other.area, one.area) ? other.area.pattern : findWitness(one, other);
}

function isNested(inner: Area, { kind, pattern }: Area): boolean {
  if (inner.kind === 'domain' || kind === 'domain' || kind === 'vague') return false;
  const folder = kind === 'plain' ? `${pattern}/` : pattern.replace(/(?<=^|\/)\*\*$/, '');
  return inner.pattern.startsWith(folder) && !WILDCARD.test(folder);
}
