/** For each vertex, the vertices that it leads to. */
export type Edges = readonly (readonly number[])[];

interface Visit {
  readonly vertex: number;
  readonly order: number;
  lowest: number;
  nextEdge: number;
  isOpen: boolean;
}

/**
 * The strongly connected components, each after all that it leads to. This is Tarjan's algorithm with a stack of
 * its own, since a chain of issues can be deeper than the call stack.
 */
export function componentsOf(edges: Edges): number[][] {
  const visits = new Map<number, Visit>();
  const components: number[][] = [];
  const open: Visit[] = [];
  const trail: Visit[] = [];
  const enter = (vertex: number): void => {
    const visit = { vertex, order: visits.size, lowest: visits.size, nextEdge: 0, isOpen: true };
    visits.set(vertex, visit);
    open.push(visit);
    trail.push(visit);
  };
  const leave = (visit: Visit): void => {
    trail.pop();
    const caller = trail.at(-1);
    if (caller) caller.lowest = Math.min(caller.lowest, visit.lowest);
    if (visit.lowest < visit.order) return;
    const members = open.splice(open.lastIndexOf(visit));
    for (const member of members) member.isOpen = false;
    components.push(members.map(({ vertex }) => vertex));
  };
  const step = (visit: Visit): void => {
    const target = edges[visit.vertex]?.[visit.nextEdge];
    visit.nextEdge += 1;
    const known = visits.get(target ?? -1);
    if (target === undefined) leave(visit);
    else if (!known) enter(target);
    else if (known.isOpen) visit.lowest = Math.min(visit.lowest, known.order);
  };
  for (const root of edges.keys()) {
    if (!visits.has(root)) enter(root);
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) step(visit);
  }
  return components;
}

/** The shortest way from `start` back to itself, with `start` at both ends; nothing if there is none. */
export function shortestCycle(
  edges: Edges,
  start: number,
  within: ReadonlySet<number>,
): number[] | undefined {
  const cameFrom = new Map<number, number | undefined>([[start, undefined]]);
  for (const vertex of cameFrom.keys()) {
    for (const next of edges[vertex] ?? [])
      if (within.has(next) && !cameFrom.has(next)) cameFrom.set(next, vertex);
    if (!edges[vertex]?.includes(start)) continue;
    const path = [start];
    for (let at: number | undefined = vertex; at !== undefined; at = cameFrom.get(at)) path.push(at);
    return path.reverse();
  }
  return undefined;
}
