import type { WorkLock } from '../../../../../generated/spec/work-payload.schemas.js';
import { quote } from '../../../../diagnostics/wording.js';
import { findWitness } from '../../../scope/compare.js';
import { readScope, type ScopeEntries } from '../../../scope/scope.js';
import type { Backlog } from '../backlog/backlog.js';
import { type Claim, claimsIn } from '../backlog/item.js';
import { describeHolder, type Instant, isExpired } from '../lease.js';
import { commandFor } from '../names.js';
import type { Reason } from './reason.js';
import { type Occupant, repositoryOf, ScopeIndex } from './scope-index.js';

/** A scope that is taken. It has no lock if the claim on it cannot be read. */
export interface Hold extends Occupant {
  readonly lock?: WorkLock;
}

export interface Collision {
  readonly hold: Hold;
  readonly witness: string;
}

export type Holds = ScopeIndex<Hold>;

/** Enough to act on. Naming every holder would make the output grow with the square of the backlog. */
const MOST_HOLDERS = 3;

/** A closed issue holds nothing. A claim on one that the export lacks does, since it may well be open. */
export function holdsOf({ items, absent }: Backlog): Holds {
  const holds: Holds = new ScopeIndex();
  const [first = '#'] = items.keys();
  const add = (id: string, claims: readonly Claim[], suspects: readonly ScopeEntries[]): void => {
    // Beside an export of one repository, a receipt that names another may only have its earlier name.
    const home = repositoryOf(first) === '' ? first : id;
    for (const claim of claims) holds.add({ id, scope: readScope(claim).scope, lock: claim.lock }, home);
    for (const entries of suspects) holds.add({ id, scope: readScope(entries).scope }, home);
  };
  for (const { id, isOpen, claims, suspects } of items.values()) if (isOpen) add(id, claims, suspects);
  for (const [id, history] of absent) add(id, claimsIn(history), history.suspects);
  return holds;
}

export function findCollisions(holds: Holds, occupant: Occupant): Collision[] {
  if (holds.isEmpty) return [];
  const found = new Map<string, Collision>();
  for (const { own, slot } of holds.near(occupant)) {
    const others = slot.values
      .slice(0, 2 * MOST_HOLDERS)
      .filter(({ id }) => id !== occupant.id && !found.has(id));
    const witness = others.length > 0 ? findWitness(own, slot.zone) : undefined;
    if (witness === undefined) continue;
    for (const hold of others) if (!found.has(hold.id)) found.set(hold.id, { hold, witness });
    if (found.size >= MOST_HOLDERS) break;
  }
  return [...found.values()].slice(0, MOST_HOLDERS);
}

export function collisionReason({ hold: { id, lock }, witness }: Collision, now: Instant): Reason {
  const found = { code: 'claim-collision', items: [id], witness } as const;
  const shares = `shares ${quote(witness)} with ${id}`;
  if (!lock)
    return {
      ...found,
      message: `${shares}, whose claim cannot be read`,
      remedy: `mend what ${commandFor('why', id)} shows`,
    };
  const remedy = isExpired(lock, now)
    ? `take it back with ${commandFor('recover', id)}`
    : `wait until ${id} ends or is released`;
  return { ...found, message: `${shares}, held by ${describeHolder(lock, now)}`, remedy };
}
