import type { MachineDefinition, Transition } from '../compile/machine/definition.js';
import { type CompiledModel, namesOf } from '../compile/model.js';
import { foldName } from '../compile/names.js';
import { type Finding, finding, type Span } from '../diagnostics/diagnostic.js';
import { cite, nearest, quote, quoteAll } from '../diagnostics/wording.js';

/** One of two machines, and how it spells the states of both. */
interface Side {
  readonly machine: MachineDefinition;
  /** Equal for the two machines' names of one state. */
  readonly keyOf: (state: string) => string;
  /** The moves between each pair of states. */
  readonly moves: ReadonlyMap<string, readonly Transition[]>;
}

/** Compares each machine whose `matches` names another machine with that one. */
export function findMachineDrift({ definitions, broken, summaries }: CompiledModel): Finding[] {
  return summaries.flatMap(({ name, hasOriginal }) => {
    const copy = hasOriginal ? definitions.get(name) : undefined;
    if (copy?.kind !== 'machine' || !copy.original) return [];
    const original = definitions.get(copy.original.name);
    if (original?.kind !== 'machine' || broken.has(copy.name) || broken.has(original.name)) return [];
    const keyOf = keyFinder([copy, original]);
    const [ours, theirs] = [sideOf(copy, keyOf), sideOf(original, keyOf)];
    return [...onlyIn(ours, theirs), ...(copy.original.isSubset ? [] : onlyIn(theirs, ours))];
  });
}

/** A diagram cannot spell `in-review`, so `InReview` is that state, unless one machine has both. */
function keyFinder(machines: readonly MachineDefinition[]): (state: string) => string {
  const areDistinct = machines
    .map(namesOf)
    .every((names) => new Set(names.map(foldName)).size === names.length);
  return areDistinct ? foldName : String;
}

function sideOf(machine: MachineDefinition, keyOf: Side['keyOf']): Side {
  const moves = new Map<string, Transition[]>();
  for (const move of machine.transitions) {
    const pair = JSON.stringify([keyOf(move.from), keyOf(move.to)]);
    moves.set(pair, [...(moves.get(pair) ?? []), move]);
  }
  return { machine, keyOf, moves };
}

function onlyIn(side: Side, other: Side): Finding[] {
  return [...missingMoves(side, other), ...missingStates(side, other), ...missingRoles(side, other)];
}

function drift(subject: string, at: Span, { machine }: Side, other: Side, help?: string): Finding {
  const place = { ...at, file: machine.place.file };
  const message = `${subject} in ${machine.name} (${cite(place)}), but not in ${other.machine.name} (${cite(other.machine.place)})`;
  return finding('code-drift', place, message, help ?? 'add it there, or remove it here.', {
    related: [{ at: other.machine.place, message: `${other.machine.name} is here` }],
  });
}

function missingMoves(side: Side, other: Side): Finding[] {
  const known = new Set(other.machine.transitions.map(({ event = '' }) => foldEvent(event)));
  return [...side.moves].flatMap(([pair, moves]) => {
    const rivals = other.moves.get(pair);
    const [first] = moves;
    const subject = `the move ${quote(first?.from ?? '')} → ${quote(first?.to ?? '')}`;
    if (!rivals) return first ? [drift(`${subject} is`, first.span, side, other)] : [];
    const events = rivals.flatMap(({ event }) => event ?? []);
    if (events.length < rivals.length) return [];
    // A label often shortens a table's sentence, so only names are compared, and words that are another move's there.
    const isCompared = (event: string): boolean =>
      [event, ...events].every(isName) || known.has(foldEvent(event));
    return moves.flatMap(({ event, span }) =>
      event === undefined || !isCompared(event) || events.some((one) => foldEvent(one) === foldEvent(event))
        ? []
        : drift(`${subject} on ${quote(event)} is`, span, side, other, `there it is on ${quoteAll(events)}.`),
    );
  });
}

/** A script that has no spaces between words, such as Chinese, gives no way to tell a name from a sentence. */
function isName(event: string): boolean {
  return /^[\w\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}.:-]+(?:\(\))?$/u.test(event);
}

function foldEvent(event: string): string {
  return foldName(event.replace(/\(\)$/, ''));
}

/** A state that is in some move has been reported with it. */
function missingStates(side: Side, other: Side): Finding[] {
  const moving = new Set(side.machine.transitions.flatMap(({ from, to }) => [from, to]));
  const theirs = namesOf(other.machine);
  const keys = new Set(theirs.map(side.keyOf));
  return side.machine.members
    .filter(({ name }) => !moving.has(name) && !keys.has(side.keyOf(name)))
    .map(({ name }) => {
      const meant = nearest(name, theirs);
      const help = meant && `it may be ${quote(meant)} there: spell them alike.`;
      return drift(`the state ${quote(name)} is`, side.machine.place, side, other, help);
    });
}

/** Only where both machines say which states are initial, or which are terminal. */
function missingRoles(side: Side, other: Side): Finding[] {
  const roles = [
    ...(other.machine.initial.length > 0 ? (['initial'] as const) : []),
    ...(side.machine.hasStatedTerminal && other.machine.hasStatedTerminal ? (['terminal'] as const) : []),
  ];
  const shared = new Set(namesOf(other.machine).map(side.keyOf));
  return roles.flatMap((role) => {
    const theirs = new Set(other.machine[role].map(side.keyOf));
    return side.machine[role]
      .filter((state) => shared.has(side.keyOf(state)) && !theirs.has(side.keyOf(state)))
      .map((state) =>
        drift(
          `${quote(state)} is ${role}`,
          side.machine.place,
          side,
          other,
          'mark it in both, or in neither.',
        ),
      );
  });
}
