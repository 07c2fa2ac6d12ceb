import type { MachineDefinition } from '../compile/machine/definition.js';
import { isNameSet, type Model, type NameSet, namesOf } from '../compile/model.js';
import { foldName } from '../compile/names.js';
import { type Finding, finding, type Place } from '../diagnostics/diagnostic.js';
import { cite, nearest, quote, quoteAll } from '../diagnostics/wording.js';
import { splitExport } from '../emit/region/subject.js';
import type { FindExport } from '../source/exports.js';
import { type CodeMachine, type CodeMove, type CodeName, machineOf, nameSetsOf } from '../source/readings.js';
import type { Static } from '../source/static.js';
import { pairByName, pairUp } from './pairing.js';

interface Side {
  readonly title: string;
  readonly place: Place;
  readonly members: readonly CodeName[];
}

/** Compares each definition that has `matches` with the hand-written code that it names. */
export function findCodeDrift({ definitions, broken }: Model, findExport: FindExport): Finding[] {
  return [...definitions.values()].filter(isNameSet).flatMap((definition) => {
    const exported =
      definition.matches && !broken.has(definition.name) ? splitExport(definition.matches.source) : undefined;
    if (!definition.matches || !exported) return [];
    const found = findExport(
      exported.file,
      exported.name,
      () => definition.matches?.locate([]) ?? definition.place,
    );
    const read = 'findings' in found ? found : found.value.read();
    return 'findings' in read ? read.findings : compare(definition, read.value, exported.name);
  });
}

function compare(definition: NameSet, value: Static, title: string): Finding[] {
  const machine = definition.kind === 'machine' ? machineOf(value) : undefined;
  if (definition.kind === 'machine' && machine)
    return compareMachines(definition, machine, { title, place: value.place });
  const wanted = new Set(namesOf(definition));
  const shared = (names: readonly CodeName[]): number => names.filter(({ name }) => wanted.has(name)).length;
  const readings = nameSetsOf(value);
  // Of an array's properties the first that fits at all is the key: a label that fits better would hide drift.
  const [names] =
    value.shape === 'list'
      ? [...readings.filter(shared), ...readings]
      : readings.sort((left, right) => shared(right) - shared(left));
  // Comparing only the states of something that seems to hold moves would pass while the moves differ.
  const mayHoldMoves = definition.kind === 'machine' && holdsStructures(value);
  if (!names || mayHoldMoves) {
    const help =
      definition.kind === 'machine'
        ? "use `{ a: ['b'] }`, `{ a: { event: 'b' } }` or `[{ from: 'a', to: 'b' }]`, or a list of the states."
        : 'use an enum, a union of literals, an array or an object.';
    return [
      finding(
        'source-unreadable',
        value.place,
        `${title} cannot be compared with the ${definition.kind} ${definition.name}`,
        help,
      ),
    ];
  }
  const code = { title, place: value.place };
  const { respell, findings } = spellingsOf(definition, names, code);
  const members = names.map((one) => ({ ...one, name: respell(one.name) }));
  return [
    ...findings,
    ...differences(documentSide(definition, definition.members), { ...code, members }, quote),
  ];
}

/** `On Hold` against `on_hold` is one habit, and reporting each name and each move would bury any real difference. */
function spellingsOf(
  definition: NameSet,
  names: readonly CodeName[],
  code: Omit<Side, 'members'>,
): { respell: (name: string) => string; findings: Finding[] } {
  const distinct = [...new Map(names.map((one) => [one.name, one])).values()];
  const { gone, fresh } = pairByName(documentSide(definition, definition.members).members, distinct);
  const { kept } = pairUp(gone, fresh, ({ name }) => foldName(name));
  const documented = new Map(kept.map(([written, coded]) => [coded.name, written.name]));
  const respell = (name: string): string => documented.get(name) ?? name;
  const [first] = kept;
  if (!first) return { respell, findings: [] };
  const message = `${definition.name} (${cite(definition.place)}) has ${quoteAll([...documented.values()])}, where ${code.title} (${cite(code.place)}) has ${quoteAll([...documented.keys()])}`;
  const help = 'spell them alike. A table can keep labels for people in another column.';
  return { respell, findings: [finding('code-drift', first[0].place, message, help)] };
}

function holdsStructures(value: Static): boolean {
  if (value.shape === 'list') return value.items.some(({ shape }) => shape !== 'scalar');
  return value.shape === 'object' && value.entries.some((entry) => entry.value.shape !== 'scalar');
}

function documentSide({ name, place }: NameSet, members: NameSet['members']): Side {
  return {
    title: name,
    place,
    members: members.map((member) => ({ name: member.name, place: { file: place.file, ...member.span } })),
  };
}

function compareMachines(
  definition: MachineDefinition,
  machine: CodeMachine,
  code: Omit<Side, 'members'>,
): Finding[] {
  const ends = machine.moves.flatMap(({ from, to, place }) => [from, to].map((name) => ({ name, place })));
  const { respell, findings } = spellingsOf(definition, [...machine.states, ...ends], code);
  const respelt = {
    states: machine.states.map((state) => ({ ...state, name: respell(state.name) })),
    moves: machine.moves.map((move) => ({ ...move, from: respell(move.from), to: respell(move.to) })),
  };
  return [...findings, ...compareMoves(definition, respelt, code)];
}

function compareMoves(
  definition: MachineDefinition,
  machine: CodeMachine,
  code: Omit<Side, 'members'>,
): Finding[] {
  // Events count where both sides name them; a table that describes its triggers in prose names none.
  const comparesEvents = [...definition.transitions, ...machine.moves].every(
    ({ event }) => event !== undefined && !/\s/.test(event),
  );
  const nameOf = ({ from, to, event = '' }: Omit<CodeMove, 'place'>): string =>
    `\`${from}\` → \`${to}\`${comparesEvents ? ` on \`${event}\`` : ''}`;
  const documented = documentSide(
    definition,
    definition.transitions.map((move) => ({ name: nameOf(move), span: move.span })),
  );
  const moves = machine.moves.map((move) => ({ name: nameOf(move), place: move.place }));
  // A state in some move is covered by the moves, and a map may leave out the key of a state with no exit.
  const moving = new Set([...definition.transitions, ...machine.moves].flatMap(({ from, to }) => [from, to]));
  const isIdle = ({ name }: { name: string }): boolean => !moving.has(name);
  const idle = documentSide(definition, machine.states.length > 0 ? definition.members.filter(isIdle) : []);
  return [
    ...differences(documented, { ...code, members: moves }, (move) => `the move ${move}`),
    ...differences(
      idle,
      { ...code, members: machine.states.filter(isIdle) },
      (state) => `the state ${quote(state)}`,
    ),
  ];
}

function differences(document: Side, code: Side, describe: (name: string) => string): Finding[] {
  const only = (side: Side, other: Side): CodeName[] => {
    const seen = new Set(other.members.map(({ name }) => name));
    return side.members.filter(({ name }) => !seen.has(name) && seen.add(name));
  };
  const report = (side: Side, other: Side): Finding[] => {
    const rivals = only(other, side).map(({ name }) => name);
    return only(side, other).map(({ name, place }) => {
      const message = `${describe(name)} is in ${side.title} (${cite(place)}), but not in ${other.title} (${cite(other.place)})`;
      const respelt = describe === quote ? nearest(name, rivals.slice(0, 100)) : undefined;
      return finding(
        'code-drift',
        place,
        message,
        respelt ? `it may be ${quote(respelt)} there: spell them alike.` : 'add it there, or remove it here.',
      );
    });
  };
  return [...report(document, code), ...report(code, document)];
}
