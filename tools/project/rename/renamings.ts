import type { MachineDefinition } from '../../compile/machine/definition.js';
import { eventOf } from '../../compile/machine/event-names.js';
import { type Model, namesOf, ownerOf } from '../../compile/model.js';
import { foldName } from '../../compile/names.js';
import { keyOfName, type Name, type Occurrence } from '../../compile/occurrences.js';
import { respell } from './spelling.js';
import { nameOf, spellingOf } from './target.js';

/** One name, and what it becomes. */
export interface Renaming {
  readonly name: Name;
  readonly to: string;
}

/** By `keyOfName`. The one that was asked for comes first. */
export type Renamings = ReadonlyMap<string, Renaming>;

/** The renaming that was asked for, and those that must go with it for the project to mean the same. */
export function withTiedNames(asked: Renaming, occurrences: readonly Occurrence[], model: Model): Renamings {
  const ties = [...tiesByPlace(occurrences), ...tiesByMatches(model)];
  const renamings = new Map([[keyOfName(asked.name), asked]]);
  for (const [key, { name, to }] of renamings) {
    for (const tied of ties.filter((names) => names.some((one) => keyOfName(one) === key)).flat()) {
      if (!renamings.has(keyOfName(tied)))
        renamings.set(keyOfName(tied), { name: tied, to: respell(spellingOf(tied), spellingOf(name), to) });
    }
  }
  return renamings;
}

/** A typed key defines one name and uses another. Two uses in one place, as under a YAML anchor, tie nothing. */
function tiesByPlace(occurrences: readonly Occurrence[]): Name[][] {
  const byPlace = new Map<string, Occurrence[]>();
  for (const one of occurrences) {
    const key = JSON.stringify([one.place.file, one.place.line, one.place.column, one.place.length]);
    byPlace.set(key, [...(byPlace.get(key) ?? []), one]);
  }
  return [...byPlace.values()]
    .filter((shared) => shared.length > 1 && shared.some(({ role }) => role === 'defines'))
    .map((shared) => shared.map(nameOf));
}

/** A machine that `matches` another has the same states and events, perhaps in another spelling. */
function tiesByMatches({ definitions }: Model): Name[][] {
  return [...definitions.values()].flatMap((copy) => {
    const original = copy.kind === 'machine' && copy.original && definitions.get(copy.original.name);
    if (copy.kind !== 'machine' || !original || original.kind !== 'machine') return [];
    return [statesOf, eventsOf].flatMap((namesIn) => pairsOf(namesIn(copy), namesIn(original)));
  });
}

function statesOf(machine: MachineDefinition): Name[] {
  return namesOf(machine).map((member) => ({ definition: ownerOf(machine), member }));
}

function eventsOf({ name, transitions }: MachineDefinition): Name[] {
  return [...new Set(transitions.flatMap(({ event }) => event ?? []))].map((event) => eventOf(name, event));
}

function pairsOf(ours: readonly Name[], theirs: readonly Name[]): Name[][] {
  return ours.flatMap((name) => {
    const alike = theirs.filter((other) => foldName(spellingOf(other)) === foldName(spellingOf(name)));
    const twin = alike.find(({ member }) => member === name.member) ?? alike[0];
    return twin ? [[name, twin]] : [];
  });
}
