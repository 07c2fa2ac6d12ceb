import type { WorkInputs } from '../backlog/backlog.js';
import { listingOf, type PlanList } from './plan.js';
import { planningOf } from './planning.js';

export interface LaneChange {
  readonly id: string;
  readonly title: string;
  readonly before: PlanList;
  readonly after: PlanList;
  /** The first reason that the old plan did not give, if there is one. */
  readonly reason?: string;
}

export interface Lanes {
  /** How many issues are open. */
  readonly open: number;
  readonly changes: readonly LaneChange[];
}

/** Plans one backlog twice. The two inputs differ only in their rules and settings. */
export function compareLanes(before: WorkInputs, after: WorkInputs): Lanes {
  const [old, fresh] = [planningOf(before), planningOf(after)];
  const changes = [...fresh.assessments.values()].flatMap(({ item, reasons }): LaneChange[] => {
    const earlier = old.assessments.get(item.id);
    const lanes = {
      before: earlier ? listingOf(earlier.item, old) : 'closed',
      after: listingOf(item, fresh),
    } as const;
    if (lanes.before === lanes.after) return [];
    const known = new Set(earlier?.reasons.map(({ message }) => message));
    const reason = reasons.find(({ message }) => !known.has(message))?.message;
    return [{ id: item.id, title: item.issue.title, ...lanes, reason }];
  });
  return { open: fresh.assessments.size, changes };
}
