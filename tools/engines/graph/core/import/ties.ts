import type { GraphRelation } from '../../../../../generated/spec/graph-structure.schemas.js';
import type { Item } from '../../../work/core/backlog/item.js';
import { parentsOf, type Relations } from '../../../work/core/backlog/relations.js';
import { mayHandDownMore } from '../../../work/core/backlog/targets.js';
import type { Planning } from '../../../work/core/plan/planning.js';
import { hasUnlistedChildren } from '../../../work/core/plan/wait-reasons.js';

/** How one open issue is tied to the others. */
export interface Ties {
  readonly relations: readonly GraphRelation[];
  /** Waits for whatever has no node. */
  readonly conditions: readonly string[];
}

export interface Family {
  readonly backlog: Planning;
  readonly relations: Relations;
  /** For open and closed issues alike. */
  readonly parentOf: ReadonlyMap<string, string>;
}

export function familyOf(backlog: Planning, relations: Relations): Family {
  const parentOf = new Map<string, string>();
  for (const [parent, children] of relations.childrenOf)
    for (const child of children) parentOf.set(child, parent);
  for (const item of backlog.items.values()) {
    const named = Object.values(parentsOf(item, backlog)).find((id) => id !== undefined);
    if (named !== undefined) parentOf.set(item.id, named);
  }
  return { backlog, relations, parentOf };
}

export function hasNode({ backlog }: Family, id: string): boolean {
  return backlog.items.get(id)?.isOpen === true;
}

export function tiesOf(item: Item, family: Family): Ties {
  const { id } = item;
  const { targetsOf, childrenOf, replacedBy } = family.relations;
  const children = childrenOf.get(id) ?? [];
  const isOwn = (child: string): boolean => hasNode(family, child) && family.parentOf.get(child) === id;
  const targets = (targetsOf.get(id) ?? []).map((target) => target.id);
  const awaited = [...new Set([...targets, ...children.filter((child) => !isOwn(child))])];
  const [successor] = (replacedBy.get(id) ?? []).filter((one) => hasNode(family, one));
  return {
    relations: [
      ...placeOf(id, family),
      ...awaited.filter((one) => hasNode(family, one)).map((one) => relation(id, 'DEPENDS_ON', one)),
      ...(successor === undefined ? [] : [relation(successor, 'SUPERSEDES', id)]),
    ],
    conditions: [
      ...awaited.filter((one) => !hasNode(family, one)).map((one) => `${one} is complete`),
      ...(mayHandDownMore(item) ? [`all blockers of ${id} are complete`] : []),
      ...(hasUnlistedChildren(item, family.relations) ? [`all sub-issues of ${id} are complete`] : []),
    ],
  };
}

function placeOf(id: string, family: Family): GraphRelation[] {
  const closed = new Set<string>();
  let above = family.parentOf.get(id);
  for (; above !== undefined && !hasNode(family, above); above = family.parentOf.get(above)) {
    if (closed.has(above)) return [];
    closed.add(above);
  }
  return above === undefined ? [] : [{ ...relation(id, 'CHILD_OF', above), mandatory: closed.size === 0 }];
}

export function relation(from: string, type: GraphRelation['type'], to: string): GraphRelation {
  return { id: `${from}-${type}-${to}`, version: 1, type, from, to, provenance: 'import' };
}
