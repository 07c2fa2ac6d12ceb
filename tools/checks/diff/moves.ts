import type { MachineDefinition, Transition } from '../../compile/machine/definition.js';
import { type Pairing, pairInTurn } from '../pairing.js';
import { bypassFinder } from './bypass.js';
import { compareColumns } from './cells.js';
import { added, changed, code, codes, contrast, type Difference, removed } from './change.js';
import { weakening } from './gates.js';
import { compareGuards, compareNotes, unguardingFinder } from './guards.js';

export function compareMoves(before: MachineDefinition, after: MachineDefinition): Difference[] {
  const sideOf = (machine: MachineDefinition) => ({ place: machine.place, properties: columnsOf(machine) });
  const [old, present] = [sideOf(before), sideOf(after)];
  const shared = present.properties.filter((property) => old.properties.includes(property));
  const { gone, kept, fresh } = pairMoves(before.transitions, after.transitions, shared);
  const rows = kept.map(([was, move]) => ({
    at: move.span,
    owner: describe(move),
    before: new Map(Object.entries(was.details)),
    after: new Map(Object.entries(move.details)),
  }));
  const isRivalled = rivalFinder(after.transitions);
  const [findBypassed, findUnguarded] = [bypassFinder(before, after), unguardingFinder(before.transitions)];
  return [
    ...gone.map((move) => removed(move.span, `the move ${describeFully(move)} is removed`)),
    ...fresh.map((move) => describeAdded(move, isRivalled(move), findBypassed(move), findUnguarded(move))),
    ...kept.flatMap(([was, move]) => [
      ...compareEvents(was, move),
      ...compareGuards(describe(move), was, move, isRivalled(move)),
      ...compareNotes(describe(move), was, move),
    ]),
    ...compareColumns(old, present, rows, ''),
  ];
}

function columnsOf({ transitions }: MachineDefinition): string[] {
  return [...new Set(transitions.flatMap(({ details }) => Object.keys(details)))];
}

function detail({ details }: Transition, property: string): string {
  return Object.hasOwn(details, property) ? (details[property] ?? '') : '';
}

/** Two states may have several rows between them, so the closest matches are taken first. */
function pairMoves(
  before: readonly Transition[],
  after: readonly Transition[],
  columns: readonly string[],
): Pairing<Transition> {
  const likenesses: readonly ((move: Transition) => unknown[])[] = [
    (move) => [move.event, move.guard, ...columns.map((property) => detail(move, property))],
    ({ event, guard }) => [event, guard],
    ({ event }) => [event],
    () => [],
  ];
  return pairInTurn(
    before,
    after,
    likenesses.map((likeness) => (move) => [move.from, move.to, ...likeness(move)]),
  );
}

/** A move has a rival if it is unguarded, and its state and event also lead elsewhere. */
function rivalFinder(moves: readonly Transition[]): (move: Transition) => boolean {
  const keyOf = ({ from, event }: Transition): string => JSON.stringify([from, event]);
  const targets = new Map<string, Set<string>>();
  for (const move of moves) targets.set(keyOf(move), (targets.get(keyOf(move)) ?? new Set()).add(move.to));
  return (move) =>
    move.event !== undefined && move.guard === undefined && (targets.get(keyOf(move))?.size ?? 0) > 1;
}

function describe({ from, to, event }: Transition): string {
  return `${code(from)} → ${code(to)}${event === undefined ? '' : ` on ${code(event)}`}`;
}

function describeFully(move: Transition): string {
  const guard = move.guard === undefined ? '' : ` if ${code(move.guard)}`;
  const notes = move.notes?.filter(Boolean) ?? [];
  return `${describe(move)}${guard}${notes.length > 0 ? ` (${codes(notes)})` : ''}`;
}

function describeAdded(
  move: Transition,
  isRivalled: boolean,
  bypassed?: string,
  lostGuard?: string,
): Difference {
  const verb = bypassed === move.to ? 'reaches' : 'opens a way to';
  const clauses = [
    `the move ${describeFully(move)} is added`,
    ...(isRivalled ? ['that event also leads elsewhere'] : []),
    ...(bypassed === undefined ? [] : [`it ${verb} ${code(bypassed)} with less approval than before`]),
    ...(lostGuard === undefined ? [] : [`it does not need ${code(lostGuard)}`]),
  ];
  return weakening(
    added(move.span, clauses.join(', and '), isRivalled),
    (bypassed ?? lostGuard) !== undefined,
  );
}

function compareEvents({ event: before }: Transition, move: Transition): Difference[] {
  if (before === move.event) return [];
  const subject = describe({ ...move, event: undefined });
  if (before === undefined)
    return [changed(move.span, `${subject} now has the event ${code(move.event ?? '')}`, false)];
  if (move.event === undefined) return [changed(move.span, `${subject} loses its event ${code(before)}`)];
  return [changed(move.span, `the event of ${subject} changes ${contrast(before, move.event)}`)];
}
