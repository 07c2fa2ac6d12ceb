import type { ReceiptClaim } from '../../../generated/spec/receipts.schemas.js';
import type { Finding } from '../../diagnostics/diagnostic.js';
import { textOf } from '../export/fields.js';
import { hashOf } from '../hash.js';
import { describeHolder, isExpired, writeInstant } from '../lease.js';
import { commandFor } from '../names.js';
import { standingTolls, tollsFor } from '../plan/gates.js';
import type { Reason } from '../plan/reason.js';
import { claimRoute, type Move } from '../rules/rules.js';
import { conclude, type Decision, refuse } from './conclude.js';
import { forbidMove } from './objections.js';
import { leaseEnd, objection, type Scene } from './scene.js';

/** `route` leads from a state that nobody holds into an active one. */
export function claim(scene: Scene, route = claimRoute(scene.planning.rules, scene.item.state)): Decision {
  const { planning, item, reasons } = scene;
  const assessment = planning.assessments.get(item.id);
  if (item.issue.status !== 'open')
    return refuse(objection(scene, 'item-unready', 'is closed', 'reopen it, or take another item.'));
  if (item.claims.length > 0) return refuse(...describeHolders(scene));
  if (!route || !assessment) return refuse(forbidMove(scene, item.state, 'claimed'));
  const { obstacles, lane } = assessment;
  // No approval of a move would help against a held scope.
  const isContested = obstacles.some(({ code }) => code === 'claim-collision');
  return conclude(scene, {
    action: 'claim',
    moves: route,
    claim: claimFor(scene, route),
    tolls: [
      ...standingTolls(reasons.filter((reason) => reason.approved || obstacles.includes(reason))),
      ...(isContested ? [] : route.flatMap((move) => tollsFor(move, item, reasons, planning))),
    ],
    objections: obstacles.flatMap((reason) => (reason.gate ? [] : describeObstacle(scene, reason))),
    defaults: { queue_rationale: `claimed from the ${lane} lane` },
  });
}

function describeHolders(scene: Scene): Finding[] {
  const [{ id, claims }, { now }] = [scene.item, scene.planning];
  return claims.map(({ lock }) => {
    const help = isExpired(lock, now)
      ? `take it back first, with ${commandFor('recover', id)}.`
      : 'take another item; `normark work plan` shows what is free.';
    return objection(scene, 'claim-conflict', `is held by ${describeHolder(lock, now)}`, help);
  });
}

function describeObstacle(scene: Scene, { code, message, remedy }: Reason): Finding {
  const help = `${remedy ?? `see ${commandFor('why', scene.item.id)}`}.`;
  return objection(scene, code === 'claim-collision' ? 'claim-conflict' : 'item-unready', message, help);
}

function claimFor(scene: Scene, route: readonly Move[]): ReceiptClaim {
  const { planning, item, actor, checkout, given } = scene;
  const { id, payload, history } = item;
  const { allowed = [], forbidden = [] } = payload?.entries ?? {};
  const lock = {
    lock_id: `lock-${hashOf([id, actor, planning.now, checkout, history.links.length])}`,
    work_item_id: id,
    claimed_by: actor,
    execution_surface: textOf(payload?.fields.execution_surface),
    branch: given.get('branch') ?? checkout.branch ?? '',
    base_commit: given.get('base_commit') ?? checkout.commit ?? '',
    claimed_at: writeInstant(planning.now),
    lease_expires_at: writeInstant(leaseEnd(scene)),
    stale_after_minutes: Math.ceil(planning.rules.staleMinutes),
    renewal_count: 0,
    state: route.at(-1)?.to ?? item.state,
  };
  return { lock, allowed: [...allowed], forbidden: [...forbidden], worktree: checkout.worktree ?? null };
}
