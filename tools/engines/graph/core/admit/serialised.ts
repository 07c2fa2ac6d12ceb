import { findOverlap } from '../../../scope/compare.js';
import { componentsOf } from '../../../waits/components.js';
import { scopeOf } from '../model/contract.js';
import type { Node } from '../model/model.js';

/** Groups of two or more that are joined by overlapping scopes, in the order of `nodes`. */
export function serialisedGroups(nodes: readonly Node[]): string[][] {
  const edges = nodes.map((): number[] => []);
  for (const [left, one] of nodes.entries())
    for (const [right, other] of nodes.slice(0, left).entries()) {
      if (!findOverlap(scopeOf(one), scopeOf(other))) continue;
      edges[left]?.push(right);
      edges[right]?.push(left);
    }
  return componentsOf(edges)
    .filter((members) => members.length > 1)
    .map((members) => nodes.filter((_, index) => members.includes(index)).map(({ id }) => id));
}
