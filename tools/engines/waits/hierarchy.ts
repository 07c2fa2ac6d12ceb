/** Who is whose child. Members of a circle of parents, and all beneath them, are left out of `topDown`. */
export interface Hierarchy {
  readonly parentOf: ReadonlyMap<string, string>;
  readonly childrenOf: ReadonlyMap<string, readonly string[]>;
  /** Each parent before its children. */
  readonly topDown: readonly string[];
  /** Whether `id` is a child of `ancestor`, or a child of one, at any depth. */
  isBeneath(id: string, ancestor: string): boolean;
}

/** Children keep the order of `ids`. A parent that is not among `ids` is ignored. */
export function hierarchyOf(ids: readonly string[], parent: (id: string) => string | undefined): Hierarchy {
  const childrenOf = new Map(ids.map((id): [string, string[]] => [id, []]));
  const parentOf = new Map<string, string>();
  for (const id of ids) {
    const above = parent(id);
    if (above === undefined || !childrenOf.has(above)) continue;
    parentOf.set(id, above);
    childrenOf.get(above)?.push(id);
  }
  const topDown: string[] = [];
  const pending = ids.filter((id) => !parentOf.has(id)).reverse();
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    topDown.push(id);
    for (const child of childrenOf.get(id)?.toReversed() ?? []) pending.push(child);
  }
  // In that order a subtree is one unbroken stretch, so "beneath" is two comparisons however deep the tree.
  const stretches = new Map(topDown.map((id, index) => [id, { first: index, last: index }]));
  for (const id of topDown.toReversed()) {
    const [own, above] = [stretches.get(id), stretches.get(parentOf.get(id) ?? id)];
    if (own && above) above.last = Math.max(above.last, own.last);
  }
  return {
    parentOf,
    childrenOf,
    topDown,
    isBeneath(id, ancestor) {
      const [own, above] = [stretches.get(id), stretches.get(ancestor)];
      return own !== undefined && above !== undefined && above.first < own.first && own.first <= above.last;
    },
  };
}
