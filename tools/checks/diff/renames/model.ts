import { type Definition, isNameSet, type Model, type NameSet } from '../../../compile/model.js';
import { codes, type Difference, renamed } from '../change.js';
import { losesGate, weakening } from '../gates.js';
import type { Models } from '../schema.js';
import { opensGate, placeOfMember } from '../table.js';
import { findRenamedDefinitions, renameDefinitions } from './definitions.js';
import type { Renames } from './evidence.js';
import { followRenames } from './follow.js';
import { findRenamedMembers } from './members.js';
import { ownerFinder, setsUsedBy } from './uses.js';

// A rename is listed once, and then made in the old model. All else is compared as usual, so a rename hides nothing.

interface Aligned {
  /** The old model, with the new names. */
  readonly before: Model;
  /** By the new name of their definition. */
  readonly renames: ReadonlyMap<string, readonly Difference[]>;
}

export function alignNames({ before, after }: Models): Aligned {
  const definitions = findRenamedDefinitions(before, after);
  const named = renameDefinitions(before, definitions);
  const members = findRenamedMembers(named, after);
  const { model, holders } = renameMembers({ before: named, after }, members);
  const formerNames = new Map([...definitions].map(([from, to]) => [to, from]));
  const renames = [...after.definitions].map(([name, definition]) => {
    const former = formerNames.get(name);
    const own = [...(members.get(name) ?? [])].flatMap(([from, to]) =>
      isNameSet(definition)
        ? describeMember(definition, from, to, [...(holders.get(keyOf(name, from)) ?? [])])
        : [],
    );
    return [name, former === undefined ? own : [describeDefinition(former, definition), ...own]] as const;
  });
  return { before: model, renames: new Map(renames) };
}

function keyOf(set: string, member: string): string {
  return JSON.stringify([set, member]);
}

/** `holders` has, for each renamed member, the definitions in which it stood. */
function renameMembers(
  { before, after }: Models,
  renames: ReadonlyMap<string, Renames>,
): { model: Model; holders: Map<string, Set<Definition>> } {
  const holders = new Map<string, Set<Definition>>();
  if (renames.size === 0) return { model: before, holders };
  const ownerOf = ownerFinder(before);
  const definitions = [...before.definitions].map(([name, old]) => {
    const fresh = after.definitions.get(name);
    // A definition that has stopped using a set keeps the names that it had.
    const used = fresh && setsUsedBy(fresh, after);
    const followed = followRenames(old, (set, member) => {
      const owner = ownerOf(set ?? '');
      const to = used?.has(owner) ? renames.get(owner)?.get(member) : undefined;
      const key = keyOf(owner, member);
      if (to !== undefined) holders.set(key, (holders.get(key) ?? new Set<Definition>()).add(old));
      return to ?? member;
    });
    return [name, followed] as const;
  });
  return { model: { ...before, definitions: new Map(definitions) }, holders };
}

function describeDefinition(from: string, { kind, name, place }: Definition): Difference {
  return weakening(renamed(place, kind, from, name), losesGate(from, name));
}

function describeMember(set: NameSet, from: string, to: string, holders: readonly Definition[]): Difference {
  const isState = holders.some(({ kind }) => kind === 'machine');
  const isResult = holders.some((one) => one.kind === 'classifier' && one.resultsFrom === set.name);
  const member = set.members.find(({ name }) => name === to);
  const difference = renamed(
    member ? placeOfMember(set, member) : set.place,
    isState ? 'state' : 'value',
    from,
    to,
  );
  const alsoIn = holders.map(({ name }) => name).filter((name) => name !== set.name);
  // The old name has left the listing and the new one has joined it, and either may open a gate.
  const isOpened = set.kind !== 'machine' && (opensGate(set.name, 'removed') || opensGate(set.name, 'added'));
  return weakening(
    alsoIn.length === 0
      ? difference
      : { ...difference, message: `${difference.message}, also in ${codes(alsoIn)}`, alsoIn },
    isOpened || (isResult && losesGate(from, to)),
  );
}
