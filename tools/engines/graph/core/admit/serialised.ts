import { ZoneIndex } from '../../../scope/zone-index.js';
import { componentsOf } from '../../../waits/components.js';
import { scopeOf } from '../model/contract.js';
import type { Node } from '../model/model.js';
import { findShared } from '../model/nesting.js';

/** Groups of two or more that are joined by overlapping scopes, in the order of `nodes`. */
export function serialisedGroups(nodes: readonly Node[]): string[][] {
  const edges = nodes.map((): number[] => []);
  const earlier = new ZoneIndex<number>();
  for (const [index, node] of nodes.entries())
    for (const zone of scopeOf(node).zones) {
      // Those that share a slot are already joined, so its first stands for all.
      for (const {
        zone: other,
        values: [first = index],
      } of earlier.near(zone)) {
        if (findShared(zone, other) === undefined) continue;
        edges[index]?.push(first);
        edges[first]?.push(index);
      }
      earlier.add(zone, index);
    }
  return componentsOf(edges)
    .filter((members) => members.length > 1)
    .map((members) => members.sort((left, right) => left - right).flatMap((index) => nodes[index]?.id ?? []));
}
