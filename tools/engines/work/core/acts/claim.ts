import type { ReceiptClaim } from '../../../../../generated/spec/receipts.schemas.js';
import type { Finding } from '../../../../diagnostics/diagnostic.js';
import { textOf } from '../export/fields.js';
import { hashOf } from '../hash.js';
import { describeHolder, isExpired, writeInstant } from '../lease.js';
import { commandFor } from '../names.js';
import { approvalsFor, standingApprovals } from '../plan/gates.js';
import type { ItemReason } from '../plan/reason.js';
import { serialGroupsIn } from '../plan/serial.js';
import { lintProse } from '../prose/lint-prose.js';
import type { WorkMove } from '../rules/rules.js';
import { conclude, type Decision, refuse } from './conclude.js';
import { type ActContext, leaseEnd, objection } from './context.js';
import { forbidMove } from './objections.js';

/** `route` leads from a state that nobody holds into an active one. */
export function claim(
  context: ActContext,
  route = context.planning.rules.claimRoutes.get(context.item.state),
): Decision {
  const { planning, item, reasons } = context;
  const assessment = planning.assessments.get(item.id);
  if (item.issue.status !== 'open')
    return refuse(objection(context, 'item-unready', 'is closed', 'reopen it, or take another item.'));
  if (item.claims.length > 0) return refuse(...describeHolders(context));
  if (!route || !assessment) return refuse(forbidMove(context, item.state, 'claimed'));
  const { obstacles, lane } = assessment;
  // No approval of a move would help against a held scope.
  const isContested = obstacles.some(({ code }) => code === 'claim-collision');
  return conclude(context, {
    action: 'claim',
    moves: route,
    claim: claimFor(context, route),
    approvals: [
      ...standingApprovals(reasons.filter((reason) => reason.approved || obstacles.includes(reason))),
      ...(isContested ? [] : route.flatMap((move) => approvalsFor(move, item, reasons, planning))),
    ],
    objections: obstacles.flatMap((reason) => (reason.gate ? [] : describeObstacle(context, reason))),
    defaults: { queue_rationale: `claimed from the ${lane} lane` },
    records: { serial_groups: serialGroupsIn(reasons, planning.rules).join('\n') },
    // Either may be the sign of something that should have stopped the claim.
    warnings: [
      ...item.history.findings.filter(({ code }) => code === 'receipt-ignored'),
      ...lintProse(item, planning),
    ],
  });
}

function describeHolders(context: ActContext): Finding[] {
  const [{ id, claims }, { now }] = [context.item, context.planning];
  return claims.map(({ lock }) => {
    const help = isExpired(lock, now)
      ? `take it back first, with ${commandFor('recover', id)}.`
      : 'take another item; `normark work plan` shows what is free.';
    return objection(context, 'claim-conflict', `is held by ${describeHolder(lock, now)}`, help);
  });
}

function describeObstacle(context: ActContext, { code, message, remedy }: ItemReason): Finding {
  const help = `${remedy ?? `see ${commandFor('why', context.item.id)}`}.`;
  return objection(context, code === 'claim-collision' ? 'claim-conflict' : 'item-unready', message, help);
}

function claimFor(context: ActContext, route: readonly WorkMove[]): ReceiptClaim {
  const { planning, item, actor, checkout, given } = context;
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
    lease_expires_at: writeInstant(leaseEnd(context)),
    stale_after_minutes: Math.ceil(planning.rules.staleMinutes),
    renewal_count: 0,
    state: route.at(-1)?.to ?? item.state,
  };
  return { lock, allowed: [...allowed], forbidden: [...forbidden], worktree: checkout.worktree ?? null };
}
