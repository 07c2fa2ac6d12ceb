import { groupBy } from '../../../../data/group.js';
import { type Deadlock, findDeadlocks, type Wait } from '../../../waits/deadlocks.js';
import { type Hierarchy, hierarchyOf } from '../../../waits/hierarchy.js';
import type { Backlog } from './backlog.js';
import { type Item, isHeard } from './item.js';
import { type AwaitedTarget, mayHandDownMore, progressOf, unfinishedTargets } from './targets.js';

/** How the open items bear on each other. */
export interface Relations {
  readonly targetsOf: ReadonlyMap<string, readonly AwaitedTarget[]>;
  /** Those that are still open, whether or not the export has them. */
  readonly childrenOf: ReadonlyMap<string, readonly string[]>;
  readonly replacedBy: ReadonlyMap<string, readonly string[]>;
  /** For each item that blocks its descendants, the targets that they wait for. */
  readonly handedDown: ReadonlyMap<string, readonly AwaitedTarget[]>;
  /** The nearest such ancestor. */
  readonly inheritsFrom: ReadonlyMap<string, string>;
  readonly deadlockOf: ReadonlyMap<string, Deadlock>;
}

/** From the first item of each pair to the second. */
type IdPair = readonly [string, string];

/** `otherWaits` count only towards deadlocks. */
export function relationsOf(backlog: Backlog, otherWaits: readonly Wait[] = []): Relations {
  const items = [...backlog.items.values()];
  const open = items.filter(({ isOpen }) => isOpen);
  const family = items.filter(mayHaveFamily).flatMap((item) => familyOf(item, backlog));
  const children = secondsByFirst(family);
  const targetsOf = new Map(
    open.map((item) => [item.id, unfinishedTargets(item, children.get(item.id) ?? [], backlog)]),
  );
  const parentsOf = groupBy(family, ([, child]) => child);
  const inFamilies = [...backlog.items.keys()].filter((id) => parentsOf.has(id) || children.has(id));
  const hierarchy = hierarchyOf(inFamilies, (id) => parentsOf.get(id)?.[0][0]);
  const handedDown = new Map<string, AwaitedTarget[]>();
  for (const item of open.filter(({ id }) => children.has(id))) {
    const outside =
      targetsOf
        .get(item.id)
        ?.filter(({ id, effect }) => effect === 'wait' && !hierarchy.isBeneath(id, item.id)) ?? [];
    if (outside.length > 0 || mayHandDownMore(item)) handedDown.set(item.id, outside);
  }
  const relations = {
    targetsOf,
    handedDown,
    childrenOf: secondsByFirst(family.filter(([, child]) => isOpenChild(child, backlog))),
    replacedBy: secondsByFirst(items.flatMap((item) => replacementsBy(item, backlog))),
    inheritsFrom: nearestAmong(handedDown, hierarchy),
  };
  return { ...relations, deadlockOf: deadlocksOf(relations, hierarchy, otherWaits) };
}

/** The parent that GitHub records, and the one that the payload names. */
export function parentsOf(item: Item, { source }: Backlog): { native?: string; written?: string } {
  const { issue, payload } = item;
  return {
    native: issue.parent && source.naming.idOf(issue.parent, issue),
    written: payload?.parent && isHeard(item) ? source.naming.idOf(payload.parent, issue) : undefined,
  };
}

/** The ids that an item supersedes. */
export function replacedIds({ versions, issue }: Item, { source }: Backlog): string[] {
  if (!versions.some(({ dependencies }) => dependencies.length > 0)) return [];
  return versions
    .flatMap(({ dependencies }) => dependencies)
    .flatMap(({ effect, target }) => (effect === 'replace' ? source.naming.idOf(target, issue) : []));
}

function mayHaveFamily({ issue, versions }: Item): boolean {
  return Boolean(
    issue.parent || issue.copies || issue.openChildren.length > 0 || versions.some(({ parent }) => parent),
  );
}

function familyOf(item: Item, { source }: Backlog): IdPair[] {
  const { id, issue, versions } = item;
  const parents = [issue, ...(issue.copies ?? []), ...(isHeard(item) ? versions : [])].map(
    ({ parent }) => parent,
  );
  return [
    ...parents.flatMap((parent): IdPair[] => (parent ? [[source.naming.idOf(parent, issue), id]] : [])),
    ...issue.openChildren.map((child): IdPair => [id, source.naming.idOf(child, issue)]),
  ];
}

function isOpenChild(id: string, backlog: Backlog): boolean {
  const issue = backlog.source.issues.get(id);
  return !issue || (issue.status === 'open' && progressOf(backlog, issue, issue) !== 'complete');
}

function replacementsBy(item: Item, backlog: Backlog): IdPair[] {
  const replaced = replacedIds(item, backlog);
  if (replaced.length === 0 || !isHeard(item)) return [];
  const isAbandoned = [item.issue.status, progressOf(backlog, item.issue, item.issue)].includes('abandoned');
  return isAbandoned ? [] : replaced.map((id) => [id, item.id]);
}

function secondsByFirst(pairs: readonly IdPair[]): Map<string, string[]> {
  return new Map(
    [...groupBy(pairs, ([first]) => first)].map(([first, group]) => [
      first,
      [...new Set(group.map(([, second]) => second))],
    ]),
  );
}

function nearestAmong(
  ancestors: ReadonlyMap<string, unknown>,
  { topDown, parentOf }: Hierarchy,
): Map<string, string> {
  const nearest = new Map<string, string>();
  for (const id of topDown) {
    const parent = parentOf.get(id) ?? '';
    const found = ancestors.has(parent) ? parent : nearest.get(parent);
    if (found !== undefined) nearest.set(id, found);
  }
  return nearest;
}

function deadlocksOf(
  relations: Omit<Relations, 'deadlockOf'>,
  hierarchy: Hierarchy,
  otherWaits: readonly Wait[],
): Map<string, Deadlock> {
  const { targetsOf, childrenOf } = relations;
  const isInFamily = (id: string): boolean => hierarchy.childrenOf.has(id);
  // An item that waits for nothing closes no circle.
  const otherWaiters = new Set(otherWaits.map(({ waiter }) => waiter));
  const open = [...targetsOf.keys()].filter(
    (id) => targetsOf.get(id)?.length || childrenOf.has(id) || isInFamily(id) || otherWaiters.has(id),
  );
  const waits = open.flatMap((waiter): Wait[] => [
    ...(targetsOf.get(waiter) ?? []).map(({ id, effect }) => ({
      waiter,
      target: id,
      isInherited: effect === 'wait',
    })),
    ...(childrenOf.get(waiter) ?? []).map((target) => ({ waiter, target, isInherited: false })),
    // Nobody waits for a closed parent, but what its ancestors wait for still passes through it.
    ...(targetsOf.has(hierarchy.parentOf.get(waiter) ?? waiter)
      ? []
      : inheritedTargets(waiter, relations).map(({ id }) => ({ waiter, target: id }))),
  ]);
  // Nor does one that nobody waits for.
  const awaited = new Set(waits.concat(otherWaits).map(({ target }) => target));
  const suspects = open.filter((id) => awaited.has(id) || isInFamily(id));
  const amongOpen = {
    ...hierarchyOf(suspects, (id) => hierarchy.parentOf.get(id)),
    isBeneath: hierarchy.isBeneath,
  };
  const deadlocks = [
    ...circlesOfParents(hierarchy),
    ...findDeadlocks(suspects, amongOpen, waits.concat(otherWaits)),
  ];
  return new Map(deadlocks.flatMap((deadlock) => deadlock.members.map((id) => [id, deadlock])));
}

function inheritedTargets(
  id: string,
  { inheritsFrom, handedDown }: Omit<Relations, 'deadlockOf'>,
): AwaitedTarget[] {
  const targets: (readonly AwaitedTarget[])[] = [];
  for (let above = inheritsFrom.get(id); above !== undefined; above = inheritsFrom.get(above))
    targets.push(handedDown.get(above) ?? []);
  return targets.flat();
}

/** With all that hangs beneath them, of which nobody can say what it inherits. */
function circlesOfParents({ parentOf, childrenOf, topDown }: Hierarchy): Deadlock[] {
  const placed = new Set(topDown);
  const circles: Deadlock[] = [];
  for (const start of parentOf.keys()) {
    if (placed.has(start)) continue;
    const trail = new Set<string>();
    let id = start;
    for (; !trail.has(id); id = parentOf.get(id) ?? id) trail.add(id);
    const members = new Set([id]);
    for (const member of members) for (const child of childrenOf.get(member) ?? []) members.add(child);
    for (const member of members) placed.add(member);
    circles.push({ members: [...members], path: [...[...trail].slice([...trail].indexOf(id)), id] });
  }
  return circles;
}
