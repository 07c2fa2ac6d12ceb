import type { WorkLock } from '../../../../../generated/spec/work-payload.schemas.js';
import { quote } from '../../../../diagnostics/wording.js';
import { findWitness } from '../../../scope/compare.js';
import { readScope, type ScopeEntries } from '../../../scope/scope.js';
import type { Backlog } from '../backlog/backlog.js';
import { claimsIn, type Item } from '../backlog/item.js';
import { describeHolder, type Instant, isExpired } from '../lease.js';
import { commandFor } from '../names.js';
import type { Rules } from '../rules/rules.js';
import type { ItemReason } from './reason.js';
import { type Occupant, repositoryOf, ScopeIndex } from './scope-index.js';
import { DECLARED_GROUP, describeGroup, pinnedGroupsOf, serialGroupsOf } from './serial.js';

/** What an item would hold. */
export interface Demand extends Occupant {
  readonly groups: readonly string[];
}

/** A scope that is taken. It has no lock if the claim on it cannot be read. */
export interface Hold extends Demand {
  readonly lock?: WorkLock;
  /** Those of its serial groups that its claim recorded. */
  readonly pinned: readonly string[];
}

/** Over a path, or else over a serial group. */
export type Collision = { readonly hold: Hold } & ({ readonly witness: string } | { readonly group: string });

export interface Holds {
  readonly scopes: ScopeIndex<Hold>;
  /** By `groupKey`. */
  readonly groups: ReadonlyMap<string, readonly Hold[]>;
}

/** Enough to act on. Naming every holder would make the output grow with the square of the backlog. */
const MOST_HOLDERS = 3;

/** Each repository has its own serial groups. */
export function groupKey(id: string, group: string): string {
  return `${repositoryOf(id)} ${group}`;
}

/** A closed issue holds nothing. A claim on one that the export lacks does, since it may well be open. */
export function holdsOf({ items, absent, rules }: Backlog, counts = (_id: string): boolean => true): Holds {
  const all = [
    ...[...items.values()]
      .filter(({ isOpen, claims, suspects }) => isOpen && claims.length + suspects.length > 0)
      .flatMap((item) => holdsBy(item, rules)),
    ...[...absent].flatMap(([id, history]) =>
      holdsBy({ id, claims: claimsIn(history), suspects: history.suspects }, rules),
    ),
  ].filter(({ id }) => counts(id));
  const [first = '#'] = items.keys();
  const [scopes, groups] = [new ScopeIndex<Hold>(), new Map<string, Hold[]>()];
  for (const hold of all) {
    // Beside an export of one repository, a receipt that names another may only have its earlier name.
    const home = repositoryOf(first) === '' ? first : hold.id;
    scopes.add(hold, home);
    for (const key of hold.groups.map((group) => groupKey(home, group)))
      groups.set(key, [...(groups.get(key) ?? []), hold]);
  }
  return { scopes, groups };
}

function holdsBy(
  { id, claims, suspects, payload }: Pick<Item, 'id' | 'claims' | 'suspects' | 'payload'>,
  rules: Rules,
): Hold[] {
  const holdOn = (entries: ScopeEntries, pinned: readonly string[], lock?: WorkLock): Hold => {
    const { scope } = readScope(entries);
    return {
      id,
      scope,
      lock,
      pinned,
      groups: [...new Set([...pinned, ...serialGroupsOf(scope, payload, rules)])],
    };
  };
  return [
    ...claims.map((claim) => holdOn(claim, pinnedGroupsOf(claim), claim.lock)),
    ...suspects.map((entries) => holdOn(entries, [])),
  ];
}

/** One for each holder. */
export function findCollisions(holds: Holds, demand: Demand, most = MOST_HOLDERS): Collision[] {
  if (holds.scopes.isEmpty) return [];
  const found = new Map<string, Collision>();
  const newAmong = (some: readonly Hold[] = []): Hold[] =>
    some.slice(0, 2 * most).filter(({ id }) => id !== demand.id && !found.has(id));
  for (const { own, slot } of holds.scopes.near(demand)) {
    const others = newAmong(slot.values);
    const witness = others.length > 0 ? findWitness(own, slot.zone) : undefined;
    if (witness === undefined) continue;
    for (const hold of others) found.set(hold.id, found.get(hold.id) ?? { hold, witness });
    if (found.size >= most) break;
  }
  for (const group of demand.groups)
    for (const hold of newAmong(holds.groups.get(groupKey(demand.id, group))))
      found.set(hold.id, { hold, group });
  return [...found.values()].slice(0, most);
}

/**
 * Between two claims that stand. Two in one serial group are in conflict only if both recorded it: otherwise they
 * were made before the rule, or before an edit, and both may go on.
 */
export function findRivals(
  holds: Holds,
  item: Item,
  rules: Rules,
): { conflicts: Collision[]; tolerated: Collision[] } {
  const [conflicts, tolerated]: [Collision[], Collision[]] = [[], []];
  for (const own of holdsBy({ ...item, suspects: [] }, rules))
    for (const collision of findCollisions(holds, own)) {
      const isTolerated =
        'group' in collision && !own.pinned.some((group) => collision.hold.pinned.includes(group));
      (isTolerated ? tolerated : conflicts).push(collision);
    }
  return { conflicts, tolerated };
}

export function collisionReason(collision: Collision, now: Instant): ItemReason {
  const { id, lock } = collision.hold;
  const [shares, cause] =
    'witness' in collision
      ? [`shares ${quote(collision.witness)} with ${id}`, { witness: collision.witness }]
      : [
          `${describeGroup(collision.group)} ${id}`,
          collision.group === DECLARED_GROUP ? {} : { surface: collision.group },
        ];
  const found = { code: 'claim-collision', items: [id], ...cause } as const;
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
