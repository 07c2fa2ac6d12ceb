import type { WorkLock } from '../../../../generated/spec/work-payload.schemas.js';
import { DATETIME } from '../../../compile/schema/types.js';
import { quote } from '../../../diagnostics/wording.js';

/** Milliseconds since 1970. */
export type Instant = number;

export const MINUTE = 60_000;
/** A year. */
export const LONGEST_LEASE_MINUTES = 525_600;

/** Nothing for a time with no offset, which each machine would read differently. */
export function readInstant(written: string): Instant | undefined {
  const text = written
    .trim()
    .toUpperCase()
    .replace(/(?<=T\d\d:\d\d)(?=[Z+-])/, ':00');
  return new RegExp(DATETIME).test(text) ? Date.parse(text) : undefined;
}

export function writeInstant(instant: Instant): string {
  return new Date(instant).toISOString().replace('.000Z', 'Z');
}

export function isExpired(lock: WorkLock, now: Instant): boolean {
  return now >= Date.parse(lock.lease_expires_at);
}

/** To follow "held by". */
export function describeHolder(lock: WorkLock, now: Instant): string {
  const end = isExpired(lock, now) ? ', whose lease expired at' : ' until';
  return `${quote(lock.claimed_by)}${end} ${lock.lease_expires_at}`;
}
