import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import { describeHolder, type Instant } from '../lease.js';
import { commandFor } from '../names.js';
import { type Claim, type Item, placeIn } from './item.js';

export function describeExpiry(item: Item, { lock, link }: Claim): Finding {
  const message = `the lease of ${quote(lock.claimed_by)} on ${item.id} expired at ${lock.lease_expires_at}`;
  const help = `its holder can release it, and anyone can try ${commandFor('recover', item.id)}.`;
  return finding(
    'lease-expired',
    placeIn(item, link ? undefined : ['lock_lease', 'lease_expires_at']),
    message,
    help,
  );
}

export function describeFork({ id, claims }: Item, now: Instant): Finding[] {
  if (claims.length < 2) return [];
  const holders = claims.map(({ lock }) => `by ${describeHolder(lock, now)}`).join(', and ');
  const help = `the claims come from separate clones. All holders but one run ${commandFor('release', id)}.`;
  return [finding('claim-conflict', wholeFile(id), `${id} is held ${holders}`, help)];
}
