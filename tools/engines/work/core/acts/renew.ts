import type { WorkLock } from '../../../../../generated/spec/work-payload.schemas.js';
import { quote } from '../../../../diagnostics/wording.js';
import { describeExpiry, describeFork } from '../backlog/claim-faults.js';
import { type Claim, freshApprovalsOf } from '../backlog/item.js';
import { isExpired, writeInstant } from '../lease.js';
import { isOwner, isSamePerson } from '../people.js';
import { findMove } from '../rules/rules.js';
import { carry } from './carry.js';
import { type ActProposal, conclude, type Decision, refuse } from './conclude.js';
import { type ActContext, leaseEnd } from './context.js';
import { notHeld, notTheHolder, unsafeScope } from './objections.js';

const TRANSFER = 'ownership-transfer';

export function renew(context: ActContext): Decision {
  const { planning, item, actor } = context;
  const [held] = item.claims;
  if (!held) return refuse(notHeld(context));
  const faults = [...describeFork(item, planning.now), ...(item.isOpen ? [] : unsafeScope(context))];
  if (faults.length > 0) return refuse(...faults);
  const [isHolder, isStale] = [isSamePerson(actor, held.lock.claimed_by), isExpired(held.lock, planning.now)];
  const approvals = freshApprovalsOf(item, TRANSFER);
  const isNamed = approvals.some(({ evidence }) => isSamePerson(evidence.claimed_by ?? '', actor));
  const keepsHolder = isHolder || (isOwner(planning.people, actor) && !isNamed);
  if (keepsHolder && (!isStale || planning.rules.waits.has(held.lock.state)))
    return conclude(context, { ...renewal(context, held), asOwner: !isHolder });
  // Where no move leads back to the queue, recovery cannot help, and only a transfer starts a new lease.
  if (isStale && findMove(planning.rules, held.lock.state, 'queued'))
    return refuse(describeExpiry(item, held, planning.rules));
  const isApproved = isNamed || approvals.some(({ evidence }) => evidence.claimed_by === undefined);
  return conclude(context, transfer(context, held, isApproved));
}

function renewal(context: ActContext, held: Claim, changes: Partial<WorkLock> = {}): ActProposal {
  const { claim, ...owed } = carry(context, held);
  const lock = {
    ...claim.lock,
    lease_expires_at: writeInstant(Math.max(leaseEnd(context), Date.parse(held.lock.lease_expires_at))),
    renewal_count: held.lock.renewal_count + 1,
    ...changes,
  };
  return { action: 'renew', held, claim: { ...claim, lock }, ...owed };
}

function transfer(context: ActContext, held: Claim, approved: boolean): ActProposal {
  const { planning, item, actor, checkout, given } = context;
  const branch = given.get('branch') ?? checkout.branch ?? held.lock.branch;
  const proposal = renewal(
    context,
    { ...held, worktree: checkout.worktree ?? null },
    { claimed_by: actor, branch },
  );
  const cause = isExpired(held.lock, planning.now)
    ? describeExpiry(item, held, planning.rules)
    : notTheHolder(context, held);
  const why = `would start a new lease for ${quote(actor)}`;
  return {
    ...proposal,
    approvals: [{ gate: TRANSFER, why, approved }, ...(proposal.approvals ?? [])],
    objections: [...(approved ? [] : [cause]), ...(proposal.objections ?? [])],
  };
}
