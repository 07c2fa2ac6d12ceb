import { quote } from '../../../../diagnostics/wording.js';
import { isExpired } from '../lease.js';
import { commandFor } from '../names.js';
import { approvalsFor } from '../plan/gates.js';
import { findMove } from '../rules/rules.js';
import { conclude, type Decision, refuse } from './conclude.js';
import { type ActContext, objection } from './context.js';
import { leftOn } from './evidence.js';
import { forbidMove, notHeld } from './objections.js';
import { type Inspection, inspectClaim, type RecoveryCheck } from './recovery.js';

export function recover(context: ActContext, inspection: Inspection): Decision {
  const { planning, item, actor, reasons } = context;
  const held = item.claims.find(({ lock }) => isExpired(lock, planning.now)) ?? item.claims[0];
  if (!held) return refuse(notHeld(context));
  const { lock } = held;
  const conditions = inspectClaim(context, held, inspection);
  const objections = conditions.flatMap(({ name, result, detail, help }) =>
    result === 'pass'
      ? []
      : objection(
          context,
          'recovery-refused',
          `cannot be recovered: ${quote(name)} ${result === 'fail' ? 'fails' : 'is unknown'}, since ${detail}`,
          help ?? '',
        ),
  );
  const step = findMove(planning.rules, lock.state, 'queued');
  const takeOver = `to take it over, have an owner run ${commandFor('approve', item.id, 'ownership-transfer')}, and renew it.`;
  const decision = step
    ? conclude(context, {
        action: 'recover',
        moves: [step],
        held,
        approvals: approvalsFor(step, item, reasons, planning),
        objections,
        records: leftOn(context, inspection.named?.branch),
        defaults: {
          reason: `the lease of ${lock.claimed_by} expired at ${lock.lease_expires_at}`,
          residue: conditions.find(({ name }) => name === 'no-residue')?.detail,
          queue_rationale: `recovered by ${actor} from ${lock.claimed_by}; any earlier work is on ${lock.branch}`,
        },
      })
    : refuse({ ...forbidMove(context, lock.state, 'queued'), help: takeOver }, ...objections);
  const isWritable = step !== undefined && decision.findings.length === objections.length;
  return { ...decision, conditions: [...conditions, receiptCondition(isWritable)] };
}

function receiptCondition(isWritable: boolean): RecoveryCheck {
  const name = 'recovery-receipt';
  return isWritable
    ? { name, result: 'pass', detail: 'the receipt has all that it needs' }
    : { name, result: 'fail', detail: 'the rules do not allow the receipt' };
}
