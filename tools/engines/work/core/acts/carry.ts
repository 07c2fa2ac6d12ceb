import type { ReceiptClaim } from '../../../../../generated/spec/receipts.schemas.js';
import type { Finding } from '../../../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import { findOverlap } from '../../../scope/compare.js';
import { readScope } from '../../../scope/scope.js';
import { type Claim, freshApprovalsOf, type Item, soundPayload } from '../backlog/item.js';
import { isSamePerson } from '../people.js';
import { describeGrowth, type RequiredApproval, standingApprovals } from '../plan/gates.js';
import { collisionReason, findCollisions } from '../plan/holds.js';
import { serialGroupsOf } from '../plan/serial.js';
import { pathTo } from '../receipts/replay.js';
import { type ActContext, objection } from './context.js';
import { unsoundPayload } from './objections.js';
import { compareTouched } from './touched-scope.js';

export interface Carried {
  readonly claim: ReceiptClaim;
  readonly approvals: readonly RequiredApproval[];
  readonly objections: readonly Finding[];
  readonly warnings: readonly Finding[];
}

const GROWTH = 'scope-growth';

/** The claim as an act that keeps it hands it on: where its holder now works, and with any growth that was approved. */
export function carry(context: ActContext, held: Claim): Carried {
  const { item, actor, checkout, given, reasons } = context;
  const isHolder = isSamePerson(actor, held.lock.claimed_by);
  const approved = freshApprovalsOf(item, GROWTH).length > 0;
  const [payload, growth] = [soundPayload(item), describeGrowth(item)];
  const wider = approved && growth !== undefined && payload ? { why: growth, ...payload.entries } : undefined;
  const pinned = {
    lock: { ...held.lock, branch: given.get('branch') ?? held.lock.branch },
    allowed: [...(wider ?? held).allowed],
    forbidden: [...(wider ?? held).forbidden],
    worktree: (isHolder ? checkout.worktree : undefined) ?? held.worktree,
  };
  const { beyond, objections, warnings } = compareTouched(context, pinned);
  const claim = { ...pinned, allowed: [...pinned.allowed, ...beyond] };
  return {
    claim,
    approvals: [
      // The wider scope may reach a protected surface.
      ...(wider ? [{ gate: GROWTH, why: wider.why, approved }, ...standingApprovals(reasons)] : []),
      ...(beyond.length > 0
        ? [
            {
              gate: GROWTH,
              why: `would touch ${quoteAll(beyond)}, outside its scope`,
              approved: hasUnusedApproval(item, held),
            },
          ]
        : []),
      ...protectedApprovals(context, beyond),
    ],
    objections: [
      ...objections,
      ...(wider || beyond.length > 0 ? objectionsToGrowth(context, held, claim) : []),
      // The first receipt for a payload's lock pins its scope, which must then have been read whole.
      ...(held.link ? [] : unsoundPayload(context)),
    ],
    warnings,
  };
}

/** A renewal leaves an approval in force, but each one covers only one wider `touched_scope`. */
function hasUnusedApproval(item: Item, { link }: Claim): boolean {
  const path = pathTo(link);
  const renewals = path.slice(path.findIndex(({ id }) => id === link?.lastMove) + 1);
  const uses = renewals.filter(
    ({ gates, given }) => gates.includes(GROWTH) && given.includes('touched_scope'),
  );
  return freshApprovalsOf(item, GROWTH).length > uses.length;
}

function protectedApprovals({ planning, item }: ActContext, entries: readonly string[]): RequiredApproval[] {
  const { scope } = readScope({ allowed: entries });
  const surface = planning.rules.protectedSurfaces.find((one) => findOverlap(scope, one.scope));
  const gate = planning.rules.reasons.get('surface-protected')?.gate;
  if (!surface || gate === undefined) return [];
  const why = `would touch the protected surface ${quote(surface.name)}`;
  return [{ gate, why, approved: freshApprovalsOf(item, gate).length > 0 }];
}

function objectionsToGrowth(context: ActContext, held: Claim, grown: ReceiptClaim): Finding[] {
  const { planning, item } = context;
  const { scope } = readScope(grown);
  const before = serialGroupsOf(readScope(held).scope, undefined, planning.rules);
  const groups = serialGroupsOf(scope, undefined, planning.rules).filter((group) => !before.includes(group));
  return findCollisions(planning.holds, { id: item.id, scope, groups }).map((collision) => {
    const { message, remedy } = collisionReason(collision, planning.now);
    return objection(
      context,
      'claim-conflict',
      `would grow so that it ${message}`,
      `narrow its scope, or ${remedy}.`,
    );
  });
}
