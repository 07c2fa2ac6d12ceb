import type { ReceiptClaim } from '../../../../../generated/spec/receipts.schemas.js';
import type { Finding } from '../../../../diagnostics/diagnostic.js';
import { type Claim, freshApprovalsOf, soundPayload } from '../backlog/item.js';
import { isSamePerson } from '../people.js';
import { describeGrowth, type RequiredApproval, standingApprovals } from '../plan/gates.js';
import { collisionReason, findCollisions } from '../plan/holds.js';
import { type ActContext, objection } from './context.js';
import { unsoundPayload } from './objections.js';

export interface Carried {
  readonly claim: ReceiptClaim;
  readonly approvals: readonly RequiredApproval[];
  readonly objections: readonly Finding[];
}

/** The claim as an act that keeps it hands it on: where its holder now works, and with any growth that was approved. */
export function carry(context: ActContext, held: Claim): Carried {
  const { planning, item, actor, checkout, given, reasons } = context;
  const isHolder = isSamePerson(actor, held.lock.claimed_by);
  const claim = {
    ...held,
    lock: { ...held.lock, branch: given.get('branch') ?? held.lock.branch },
    worktree: (isHolder ? checkout.worktree : undefined) ?? held.worktree,
  };
  const [payload, why] = [soundPayload(item), describeGrowth(item)];
  if (!payload || why === undefined || freshApprovalsOf(item, 'scope-growth').length === 0)
    // The first receipt for a payload's lock pins its scope, which must then have been read whole.
    return { claim, approvals: [], objections: held.link ? [] : unsoundPayload(context) };
  const objections = findCollisions(planning.holds, { id: item.id, scope: payload.scope }).map(
    (collision) => {
      const { message, remedy } = collisionReason(collision, planning.now);
      return objection(
        context,
        'claim-conflict',
        `would grow so that it ${message}`,
        `narrow its scope, or ${remedy}.`,
      );
    },
  );
  return {
    claim: { ...claim, allowed: [...payload.entries.allowed], forbidden: [...payload.entries.forbidden] },
    // The wider scope may reach a protected surface.
    approvals: [{ gate: 'scope-growth', why, approved: true }, ...standingApprovals(reasons)],
    objections,
  };
}
