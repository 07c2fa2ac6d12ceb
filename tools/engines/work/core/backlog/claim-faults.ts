import { type Finding, finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import { describeHolder, type Instant } from '../lease.js';
import { commandFor } from '../names.js';
import { stateAfter } from '../receipts/receipt.js';
import { findMove, type Rules } from '../rules/rules.js';
import { type Claim, type Item, placeIn } from './item.js';

export function describeExpiry(item: Item, { lock, link }: Claim, rules: Rules): Finding {
  const message = `the lease of ${quote(lock.claimed_by)} on ${item.id} expired at ${lock.lease_expires_at}`;
  const help = findMove(rules, lock.state, 'queued')
    ? `its holder can release it, and anyone can try ${commandFor('recover', item.id)}.`
    : `move it to a final state, or have an owner run ${commandFor('approve', item.id, 'ownership-transfer')}, and renew it.`;
  const renewal = rules.waits.has(lock.state)
    ? `its holder can still run ${commandFor('renew', item.id)}. Otherwise `
    : '';
  return finding(
    'lease-expired',
    placeIn(item, link ? undefined : ['lock_lease', 'lease_expires_at']),
    message,
    renewal + help,
  );
}

/** Separate clones have each taken the item their own way. */
export function describeFork({ id, claims, history }: Item, now: Instant): Finding[] {
  const end = history.tips.find(({ receipt }) => receipt.terminal)?.receipt;
  if (claims.length < (end ? 1 : 2)) return [];
  const holders = claims.map(({ lock }) => `by ${describeHolder(lock, now)}`).join(', and ');
  const ended = end ? `, though ${quote(end.actor)} has made it ${quote(stateAfter(end))}` : '';
  const help = `the receipts come from separate clones. ${end ? 'Each holder runs' : 'All holders but one run'} ${commandFor('release', id)}.`;
  return [finding('claim-conflict', wholeFile(id), `${id} is held ${holders}${ended}`, help)];
}
