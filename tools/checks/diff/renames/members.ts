import type { MachineDefinition } from '../../../compile/machine/definition.js';
import {
  isNameSet,
  type Model,
  type NameSet,
  namesOf,
  type TableDefinition,
} from '../../../compile/model.js';
import { type Evidence, findRenames, type Renames } from './evidence.js';
import { type Fact, fact, factsOfCell, rarityTest } from './facts.js';
import { ownerFinder } from './uses.js';

/** Each round settles the neighbours of the states that the last one paired. */
const MOST_ROUNDS = 20;

/** By the set in which the members are written. */
export function findRenamedMembers(before: Model, after: Model): Map<string, Renames> {
  const ownerOf = ownerFinder(before);
  const found = new Map<string, Renames>();
  for (const [name, old] of before.definitions) {
    const fresh = after.definitions.get(name);
    if (!fresh || !isNameSet(old) || !isNameSet(fresh) || ownerOf(name) !== name) continue;
    const renames = findInSet({ set: old, model: before }, { set: fresh, model: after });
    if (renames.size > 0) found.set(name, renames);
  }
  return found;
}

interface Version {
  readonly set: NameSet;
  readonly model: Model;
}

/** The name that a member has in the new version, if both versions are known to have it. */
type Settled = (member: string) => string | undefined;

function findInSet(before: Version, after: Version): Renames {
  const [old, fresh] = [new Set(namesOf(before.set)), new Set(namesOf(after.set))];
  const renames = new Map<string, string>();
  if ([...old].every((name) => fresh.has(name))) return renames;
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const taken = new Set(renames.values());
    const found = findRenames(
      evidenceIn(before, after, (name) => (fresh.has(name) ? name : renames.get(name))),
      evidenceIn(after, before, (name) => (old.has(name) || taken.has(name) ? name : undefined)),
    );
    if (found.size === 0) break;
    for (const [from, to] of found) renames.set(from, to);
  }
  return renames;
}

function evidenceIn({ set, model }: Version, other: Version, settled: Settled): Evidence {
  // Another number is another value, whatever stands beside it.
  const open = set.members.filter((member) => !('number' in member) && settled(member.name) === undefined);
  const evidence = new Map<string, Fact[]>(open.map(({ name }) => [name, []]));
  const ownerOf = ownerFinder(model);
  const sources = [...model.definitions.values()].filter(
    ({ name }) => (name === set.name || ownerOf(name) === set.name) && other.model.definitions.has(name),
  );
  for (const source of sources) {
    const counterpart = other.model.definitions.get(source.name);
    const facts = [
      ...(source.kind === 'machine' ? factsOfStates(source, settled) : []),
      ...(source.kind === 'table' && counterpart?.kind === 'table' ? factsOfRows(source, counterpart) : []),
    ];
    for (const [member, one] of facts) evidence.get(member)?.push(one);
  }
  return evidence;
}

/** Only the columns that both versions have can speak for or against a rename. */
function factsOfRows({ name, columns, members }: TableDefinition, other: TableDefinition): [string, Fact][] {
  return columns.flatMap(({ property }, index) => {
    if (!other.columns.some((column) => column.property === property)) return [];
    const isRare = rarityTest(members.map(({ values }) => values[index] ?? null));
    return members.flatMap((row): [string, Fact][] => {
      const value = row.values[index] ?? null;
      return factsOfCell(isRare(value), [name, property], value).map((one) => [row.name, one]);
    });
  });
}

function factsOfStates(machine: MachineDefinition, settled: Settled): [string, Fact][] {
  const { name, transitions, initial, terminal } = machine;
  const ofEnd = (state: string, side: string, other: string, event?: string): [string, Fact][] => {
    const neighbour = other === state ? { isSelf: true } : settled(other);
    const joined = fact(typeof neighbour === 'string', name, side, neighbour);
    const caused = event === undefined ? [] : [fact(true, name, side, neighbour, event)];
    return [joined, ...caused].map((one) => [state, one]);
  };
  return [
    ...transitions.flatMap(({ from, to, event }) => [
      ...ofEnd(from, 'to', to, event),
      ...ofEnd(to, 'from', from, event),
    ]),
    ...initial.map((state): [string, Fact] => [state, fact(false, name, 'initial')]),
    ...terminal.map((state): [string, Fact] => [state, fact(false, name, 'terminal')]),
  ];
}
