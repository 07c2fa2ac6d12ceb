import { groupBy } from '../../../../data/group.js';
import type { Zone } from '../../../scope/scope.js';
import { ZoneIndex } from '../../../scope/zone-index.js';
import { scopeOf } from '../model/contract.js';
import type { Node } from '../model/model.js';
import { findShared } from '../model/nesting.js';

/** Groups of two or more that are joined by overlapping scopes, in the order of `nodes`. */
export function serialisedGroups(nodes: readonly Node[]): string[][] {
  const groups = nodes.map((_, index) => [index]);
  const join = (one: number, other: number): void => {
    const [small = [], large = []] = [groups[one] ?? [], groups[other] ?? []].sort(
      (left, right) => left.length - right.length,
    );
    for (const member of small === large ? [] : small) {
      large.push(member);
      groups[member] = large;
    }
  };
  const earlier = new ZoneIndex<number>();
  for (const {
    zone,
    owners: [first, ...others],
  } of distinctZonesOf(nodes)) {
    for (const other of others) join(first, other);
    for (const {
      zone: held,
      values: [holder = first],
    } of earlier.near(zone))
      if (groups[holder] !== groups[first] && findShared(zone, held) !== undefined) join(first, holder);
    earlier.add(zone, first);
  }
  return [...new Set(groups)]
    .filter((members) => members.length > 1)
    .map((members) => members.sort((left, right) => left - right).flatMap((index) => nodes[index]?.id ?? []));
}

function distinctZonesOf(nodes: readonly Node[]): { zone: Zone; owners: [number, ...number[]] }[] {
  const owned = nodes.flatMap((node, index) => scopeOf(node).zones.map((zone) => ({ zone, index })));
  return Array.from(groupBy(owned, ({ zone }) => zone.key).values(), ([first, ...others]) => ({
    zone: first.zone,
    owners: [first.index, ...others.map(({ index }) => index)],
  }));
}
