import type { Wait } from '../../../waits/deadlocks.js';
import type { Backlog } from '../backlog/backlog.js';
import type { Relations } from '../backlog/relations.js';
import { findCollisions, holdsOf } from './holds.js';
import { serialGroupsOf } from './serial.js';

/** An item waits for each claim that blocks it. Only a holder that itself waits can close a circle, so no other is listed. */
export function waitsOnClaims(backlog: Backlog, { targetsOf, childrenOf, inheritsFrom }: Relations): Wait[] {
  const isWaiting = (id: string): boolean =>
    Boolean(targetsOf.get(id)?.length) || childrenOf.has(id) || inheritsFrom.has(id);
  const holds = holdsOf(backlog, isWaiting);
  if (holds.scopes.isEmpty) return [];
  return [...backlog.items.values()].flatMap(({ id, isOpen, claims, payload }) => {
    if (!isOpen || claims.length > 0 || !payload) return [];
    const demand = {
      id,
      scope: payload.scope,
      groups: serialGroupsOf(payload.scope, payload, backlog.rules),
    };
    return findCollisions(holds, demand, Number.POSITIVE_INFINITY).flatMap(({ hold }) =>
      hold.lock ? { waiter: id, target: hold.id, isInherited: false } : [],
    );
  });
}
