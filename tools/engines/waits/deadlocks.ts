import { componentsOf, type Edges, shortestCycle } from './components.js';
import type { Hierarchy } from './hierarchy.js';

export interface Wait {
  readonly waiter: string;
  readonly target: string;
  /** Whether the waiter's children wait too. Default: true. */
  readonly isInherited?: boolean;
}

export interface Deadlock {
  /** All who wait for each other, in the order of the ids. */
  readonly members: readonly string[];
  /** One circle of waiting, with the same id at both ends. */
  readonly path: readonly string[];
}

const LONGEST_PATH = 10;

/**
 * Each id has a start and a finish. A child starts after its parent starts and finishes before it finishes, so a
 * child that waits for its parent is a deadlock, and a parent that waits for its child is not. Waits on anything
 * outside `ids` are ignored.
 */
export function findDeadlocks(
  ids: readonly string[],
  hierarchy: Hierarchy,
  waits: readonly Wait[],
): Deadlock[] {
  const edges = edgesOf(ids, hierarchy, waits);
  const idsOf = (vertices: readonly number[]): string[] =>
    vertices
      .map((vertex) => ids[Math.floor(vertex / 2)] ?? '')
      .filter((id, index, all) => id !== all[index - 1]);
  const reported = new Set<string>();
  return componentsOf(edges)
    .filter(({ 0: first = 0, 1: second }) => second !== undefined || edges[first]?.includes(first))
    .map((component) => component.sort((left, right) => left - right))
    .sort(([left = 0], [right = 0]) => left - right)
    .flatMap((component): Deadlock[] => {
      const members = idsOf(component);
      // A circle of parents closes twice: among the starts, and among the finishes.
      if (members.every((id) => reported.has(id))) return [];
      for (const id of members) reported.add(id);
      const path = idsOf(shortestCycle(edges, component[0] ?? 0, new Set(component)) ?? []);
      return [{ members, path: path.length === 1 ? [...path, ...path] : path }];
    });
}

/** `a → b → a`, shortened in the middle if it is long. */
export function describeCycle(path: readonly string[]): string {
  const hidden = path.length - LONGEST_PATH;
  return (
    hidden > 1 ? [...path.slice(0, LONGEST_PATH - 2), `(${hidden} more)`, ...path.slice(-2)] : path
  ).join(' → ');
}

function edgesOf(ids: readonly string[], hierarchy: Hierarchy, waits: readonly Wait[]): Edges {
  const startOf = new Map(ids.map((id, index) => [id, 2 * index]));
  const edges = ids.flatMap((_, index): number[][] => [[], [2 * index]]);
  for (const [id, start] of startOf) {
    const parent = startOf.get(hierarchy.parentOf.get(id) ?? id);
    if (parent === undefined || !hierarchy.parentOf.has(id)) continue;
    edges[start]?.push(parent);
    edges[parent + 1]?.push(start + 1);
  }
  for (const { waiter, target, isInherited = true } of waits) {
    const [from, to] = [startOf.get(waiter), startOf.get(target)];
    if (from === undefined || to === undefined) continue;
    edges[isInherited && !hierarchy.isBeneath(target, waiter) ? from : from + 1]?.push(to + 1);
  }
  return edges.map((targets) => targets.sort((left, right) => left - right));
}
