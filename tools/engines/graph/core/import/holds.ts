import type { GraphConflict } from '../../../../../generated/spec/graph-structure.schemas.js';
import { groupBy } from '../../../../data/group.js';
import type { Item } from '../../../work/core/backlog/item.js';
import { findCollisions, groupKey } from '../../../work/core/plan/holds.js';
import type { Planning } from '../../../work/core/plan/planning.js';
import type { ItemReason } from '../../../work/core/plan/reason.js';
import { serialGroupsIn } from '../../../work/core/plan/serial.js';
import { usablePayload } from './node.js';

/** The obstacles that have a form of their own in the graph. Any other becomes a condition. */
const CARRIED_OVER = new Set<ItemReason['code']>([
  'dependency-open',
  'dependency-unknown',
  'dependency-abandoned',
  'dependency-unlisted',
  'dependency-inherited',
  'dependency-cycle',
  'dependency-disputed',
  'child-open',
  'sequenced',
  'risk-gated',
  'surface-protected',
  'declared-high-risk',
  'decision-open',
  'declared-decision',
  'approval-open',
  'surface-insufficient',
  'claim-collision',
]);

/** The items whose claims keep this one from being claimed: itself, and all that hold a part of what it needs. */
export function holdersOver(item: Item, planning: Planning): string[] {
  const { id, claims } = item;
  const scope = usablePayload(item)?.scope;
  const demand = scope && { id, scope, groups: groupsOf(item, planning) };
  const collisions = demand ? findCollisions(planning.holds, demand, Number.POSITIVE_INFINITY) : [];
  return [...(claims.length > 0 ? [id] : []), ...collisions.map(({ hold }) => hold.id)];
}

/** What else `work claim` would refuse the item for. An item with no usable payload cannot be activated anyway. */
export function otherObstaclesTo(item: Item, { assessments }: Planning): ItemReason['code'][] {
  const obstacles = usablePayload(item) ? (assessments.get(item.id)?.obstacles ?? []) : [];
  return [...new Set(obstacles.map(({ code }) => code))].filter((code) => !CARRIED_OVER.has(code));
}

export function conditionsOver(item: Item, planning: Planning): string[] {
  return [
    ...holdersOver(item, planning).map((id) => `the claim on ${id} has ended`),
    ...otherObstaclesTo(item, planning).map((code) => `${code} is settled for ${item.id}`),
  ];
}

/** One for each serial group with several members. A conflict that does not block keeps their work apart in time. */
export function serialConflictsOf(items: readonly Item[], planning: Planning): GraphConflict[] {
  const members = items.flatMap((item) =>
    groupsOf(item, planning).map((group) => ({ id: item.id, key: groupKey(item.id, group) })),
  );
  return [...groupBy(members, ({ key }) => key)]
    .filter(([, group]) => group.length > 1)
    .map(([key, group]) => ({
      id: key.trim(),
      type: 'RESOURCE',
      nodes: group.map(({ id }) => id),
      blocking: false,
    }));
}

function groupsOf(item: Item, { assessments, rules }: Planning): string[] {
  return usablePayload(item)
    ? [...new Set(serialGroupsIn(assessments.get(item.id)?.reasons ?? [], rules))]
    : [];
}
