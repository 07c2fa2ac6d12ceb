import { type Finding, finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import { describeExpiry, describeFork } from '../backlog/claim-faults.js';
import { type Claim, claimsIn, type Item, placeIn } from '../backlog/item.js';
import { describeHolder, type Instant, isExpired, MINUTE } from '../lease.js';
import { commandFor } from '../names.js';
import { collisionReason, findRivals } from '../plan/holds.js';
import type { Assessment, Planning } from '../plan/planning.js';
import { NO_HISTORY } from '../receipts/replay.js';

const LOCK = ['lock_lease'];

export function lintClaims(planning: Planning): Finding[] {
  const { assessments, items, absent, strays, now } = planning;
  const closed = [...items.values()].filter(({ isOpen }) => !isOpen);
  return [
    ...strays,
    ...[...assessments.values()]
      .filter(hasBeenActedOn)
      .flatMap((assessment) => [
        ...assessment.item.history.findings,
        ...assessment.item.claims.flatMap((claim) => lintLease(assessment.item, claim, planning)),
        ...describeFork(assessment.item, now),
        ...overlaps(assessment, now),
        ...serialOverlaps(assessment.item, planning),
        ...droppedHoldups(assessment.item),
        ...ignoredLock(assessment.item),
      ]),
    ...closed.flatMap(({ id, claims }) => claims.map((claim) => heldThoughClosed(id, claim))),
    ...[...absent].flatMap(([id, history]) => [
      ...history.doubts,
      ...claimsIn(history).map((claim) => heldThoughAbsent(id, claim, now)),
    ]),
  ];
}

function hasBeenActedOn({ item: { claims, history } }: Assessment): boolean {
  return claims.length > 0 || history !== NO_HISTORY;
}

function lintLease(item: Item, claim: Claim, { now, rules }: Planning): Finding[] {
  const { lock, link } = claim;
  if (isExpired(lock, now)) return [describeExpiry(item, claim, rules)];
  const lastHeard = link?.receipt.at ?? lock.claimed_at;
  if (now - Date.parse(lastHeard) < lock.stale_after_minutes * MINUTE) return [];
  const message = `${quote(lock.claimed_by)} holds ${item.id}, and has been silent since ${lastHeard}`;
  const help = `the lease still stands. If the work goes on, its holder runs ${commandFor('renew', item.id)}.`;
  return [finding('lease-idle', placeIn(item, link ? undefined : LOCK), message, help)];
}

function overlaps({ item: { id, claims }, reasons }: Assessment, now: Instant): Finding[] {
  const [claim] = claims;
  return reasons.flatMap(({ code, message }) =>
    claim && code === 'claim-collision'
      ? finding(
          'claim-conflict',
          wholeFile(id),
          `${id}, held by ${describeHolder(claim.lock, now)}, ${message}`,
          'one of the holders must release its claim.',
        )
      : [],
  );
}

function serialOverlaps(item: Item, { holds, rules, now }: Planning): Finding[] {
  if (item.claims.length === 0) return [];
  return findRivals(holds, item, rules).tolerated.map((collision) => {
    const message = `${item.id} is held, but ${collisionReason(collision, now).message}`;
    return finding(
      'serial-overlap',
      wholeFile(item.id),
      message,
      'release one, or merge their work one at a time.',
    );
  });
}

function droppedHoldups({ id, claims, holdups }: Item): Finding[] {
  const help = `an owner settles it with ${commandFor('approve', id, 'owner-decision')}.`;
  return holdups.flatMap(({ kind, text, isHeld, settledBy }) =>
    claims.length > 0 && !isHeld && !settledBy
      ? finding(
          'holdup-dropped',
          wholeFile(id),
          `${id} is held, though an earlier ${kind} is open: ${quote(text)}`,
          help,
        )
      : [],
  );
}

function ignoredLock(item: Item): Finding[] {
  const { id, payload, history } = item;
  const written = payload?.lock?.lock_id;
  if (written === undefined || history.links.length === 0) return [];
  if (history.links.some(({ receipt }) => receipt.claim?.lock.lock_id === written)) return [];
  const message = `the lock in the payload of ${id} is ignored, since receipts give its state`;
  return [finding('lock-ignored', placeIn(item, LOCK), message, 'set `lock_lease` to null.')];
}

function heldThoughClosed(id: string, { lock }: Claim): Finding {
  const message = `${id} was closed while ${quote(lock.claimed_by)} held it, in the state ${quote(lock.state)}`;
  const help = `its scope is free. To record how it ended, use ${commandFor('move', id, 'STATE')}.`;
  return finding('claim-unclosed', wholeFile(id), message, help);
}

function heldThoughAbsent(id: string, { lock }: Claim, now: Instant): Finding {
  const message = `${id} is not in the export, but is held by ${describeHolder(lock, now)}`;
  return finding(
    'claim-unclosed',
    wholeFile(id),
    message,
    'its scope stays held. Export it too, with `--state all`.',
  );
}
