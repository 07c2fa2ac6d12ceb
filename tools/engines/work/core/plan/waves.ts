import { groupBy } from '../../../../data/group.js';
import type { Line } from './line-up.js';
import type { PlanStep } from './steps.js';

export interface Timetable {
  /** From 1. Absent for an item that waits, however indirectly, for a person or for something outside the plan. */
  readonly waveOf: ReadonlyMap<string, number>;
  /** A longest chain of items of which each must wait for the one before. */
  readonly criticalPath: readonly string[];
}

/** What the planner knows of each item beyond its dependencies. */
export interface WaveConstraints {
  isClaimable(id: string): boolean;
  /** Whether anything but the end of other work stands in its way. */
  isHalted(id: string): boolean;
  /** The holders that block it. */
  holdersAgainst(id: string): readonly string[];
  /** The serial groups in which it must take turns. */
  groupsOf(id: string): readonly string[];
}

interface WaveSlot {
  readonly id?: string;
  readonly wave: number;
  readonly via?: WaveSlot;
}

/** Takes the steps in their order. Held work fills the first wave, beside what can start at once. */
export function timetableOf(steps: readonly PlanStep[], constraints: WaveConstraints, line: Line): Timetable {
  const held = steps.filter(({ item }) => item?.claims.length).flatMap(({ item }) => item?.id ?? []);
  const slots = new Map<string | PlanStep, WaveSlot>(held.map((id) => [id, { id, wave: 1 }]));
  const coming = findComing(steps, new Set(held), constraints);
  const items = coming.flatMap(({ item }) =>
    item?.payload ? { id: item.id, scope: item.payload.scope } : [],
  );
  const ids = items.map(({ id }) => id);
  const turnsOf = groupBy(
    [...line.turnsOf(items), ...turnsInGroups(ids, constraints)],
    ({ second }) => second,
  );
  const rivalsOf = (id: string): string[] =>
    constraints.holdersAgainst(id).concat(turnsOf.get(id)?.map(({ first }) => first) ?? []);
  const placed = coming.map((step): WaveSlot => {
    const id = step.item?.id;
    const earlier = step.needs.map(keyOf).concat(id === undefined ? [] : rivalsOf(id));
    const via = latest(earlier.map((key) => slots.get(key)));
    const slot = id === undefined ? (via ?? { wave: 0 }) : { id, wave: (via?.wave ?? 0) + 1, via };
    slots.set(keyOf(step), slot);
    return slot;
  });
  const criticalPath: string[] = [];
  for (let slot = latest(placed); slot?.id !== undefined; slot = slot.via) criticalPath.push(slot.id);
  return {
    waveOf: new Map(ids.map((id) => [id, slots.get(id)?.wave ?? 0])),
    criticalPath: criticalPath.reverse(),
  };
}

function keyOf(step: PlanStep): string | PlanStep {
  return step.item?.id ?? step;
}

/** For each serial group, a chain of its items. */
export function turnsInGroups(
  ids: readonly string[],
  constraints: Pick<WaveConstraints, 'groupsOf'>,
): { first: string; second: string }[] {
  const lastOn = new Map<string, string>();
  return ids.flatMap((second) =>
    constraints.groupsOf(second).flatMap((group) => {
      const first = lastOn.get(group);
      lastOn.set(group, second);
      return first === undefined ? [] : { first, second };
    }),
  );
}

function findComing(
  steps: readonly PlanStep[],
  held: ReadonlySet<string>,
  constraints: WaveConstraints,
): PlanStep[] {
  const coming = new Set<PlanStep>();
  const isOnItsWay = (step: PlanStep): boolean => coming.has(step) || held.has(step.item?.id ?? '');
  const isFree = (id: string): boolean =>
    !held.has(id) &&
    !constraints.isHalted(id) &&
    constraints.holdersAgainst(id).every((holder) => held.has(holder));
  steps.forEach((step) => {
    if (!step.isStuck && step.needs.every(isOnItsWay) && (!step.item || isFree(step.item.id)))
      coming.add(step);
  });
  // What can be claimed now goes first, as it does in the lanes.
  const isFirst = ({ item, needs }: PlanStep): boolean =>
    !!item && needs.length === 0 && constraints.isClaimable(item.id);
  const groups = groupBy([...coming], isFirst);
  return [...(groups.get(true) ?? []), ...(groups.get(false) ?? [])];
}

function latest(slots: readonly (WaveSlot | undefined)[]): WaveSlot | undefined {
  return slots.reduce((best, slot) => (slot && slot.wave > (best?.wave ?? 0) ? slot : best), undefined);
}
