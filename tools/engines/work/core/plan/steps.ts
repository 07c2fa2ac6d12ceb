import { componentsOf } from '../../../waits/components.js';
import type { Backlog } from '../backlog/backlog.js';
import type { Item } from '../backlog/item.js';
import type { Relations } from '../backlog/relations.js';
import { hasUnlistedBlockers, mayHandDownMore } from '../backlog/targets.js';
import { hasUnlistedChildren } from './wait-reasons.js';

/** An open item or, with no `item`, all that one ancestor hands down: its descendants then need only that step. */
export interface PlanStep {
  readonly item?: Item;
  readonly needs: PlanStep[];
  /** It waits for itself, or for something that no item of the plan will deliver. */
  isStuck: boolean;
  /** The length of the longest chain of items that it waits for. */
  depth: number;
}

/** By dependencies, then priority, then number. */
export function orderSteps(backlog: Backlog, relations: Relations): PlanStep[] {
  const steps = linkSteps(backlog, relations);
  // An item that needs nothing keeps the depth 0.
  const linked = steps.filter(({ item, needs }) => !item || needs.length > 0);
  const vertices = new Map(linked.map((step, vertex) => [step, vertex]));
  const edges = linked.map(({ needs }) => needs.flatMap((need) => vertices.get(need) ?? []));
  const needsFirst = componentsOf(edges).flatMap((component) =>
    measure(component.flatMap((vertex) => linked[vertex] ?? [])),
  );
  // The sort is stable, so items of one depth and priority stay in the order of their numbers.
  return needsFirst
    .filter(({ item }) => !item)
    .concat(steps.filter(({ item }) => item))
    .sort(compareSteps);
}

function compareSteps(left: PlanStep, right: PlanStep): number {
  if (left.depth !== right.depth) return left.depth - right.depth;
  if (!left.item || !right.item) return Number(left.item !== undefined) - Number(right.item !== undefined);
  return priorityOf(left.item) - priorityOf(right.item);
}

export function priorityOf({ payload }: Item): number {
  return payload?.priority ?? Number.MAX_VALUE;
}

function linkSteps({ items }: Backlog, relations: Relations): PlanStep[] {
  const { targetsOf, childrenOf, handedDown, inheritsFrom, deadlockOf } = relations;
  const open = [...items.values()].filter(({ isOpen }) => isOpen);
  const stepFor = (item: Item, isOwn: boolean): PlanStep => ({
    item: isOwn ? item : undefined,
    needs: [],
    depth: 0,
    isStuck: isOwn
      ? hasUnlistedBlockers(item) || deadlockOf.has(item.id) || hasUnlistedChildren(item, relations)
      : mayHandDownMore(item),
  });
  const own = new Map(open.map((item) => [item.id, stepFor(item, true)]));
  const ancestors = new Set(inheritsFrom.values());
  const shared = new Map(
    open.filter(({ id }) => ancestors.has(id)).map((item) => [item.id, stepFor(item, false)]),
  );
  const link = (
    step: PlanStep,
    id: string,
    targets: readonly { id: string }[] = [],
    children: readonly string[] = [],
  ): void => {
    const inherited = shared.get(inheritsFrom.get(id) ?? '');
    if (inherited) step.needs.push(inherited);
    if (targets.length + children.length === 0) return;
    for (const name of targets.map((target) => target.id).concat(children)) {
      const other = own.get(name);
      if (other) step.needs.push(other);
      else step.isStuck = true;
    }
  };
  own.forEach((step, id) => {
    link(step, id, targetsOf.get(id), childrenOf.get(id));
  });
  for (const [id, step] of shared) link(step, id, handedDown.get(id));
  return [...own.values(), ...shared.values()];
}

/** Takes steps that all wait for each other, or a single one. What they need beyond that is already measured. */
function measure(component: PlanStep[]): PlanStep[] {
  let depth = 0;
  for (const { needs } of component)
    for (const need of needs) depth = Math.max(depth, need.depth + (need.item ? 1 : 0));
  for (const step of component) {
    step.depth = depth;
    step.isStuck ||= component.length > 1;
  }
  return component;
}
