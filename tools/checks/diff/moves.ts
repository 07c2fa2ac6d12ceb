import type { MachineDefinition, Transition } from '../../compile/machine/definition.js';
import { type Pairing, pairUp } from '../pairing.js';
import { bypassFinder } from './bypass.js';
import { columnAdded, columnRemoved, compareCells } from './cells.js';
import { added, changed, code, contrast, type Difference, removed } from './change.js';
import { asksApproval, weakening } from './gates.js';

export function compareMoves(before: MachineDefinition, after: MachineDefinition): Difference[] {
  const columns = pairUp(columnsOf(before), columnsOf(after), String);
  const shared = columns.kept.map(([property]) => property);
  const { gone, kept, fresh } = pairMoves(before.transitions, after.transitions, shared);
  const valuesOf = (property: string, side: 0 | 1): string[] =>
    kept.map((pair) => detail(pair[side], property));
  const isRivalled = rivalFinder(after.transitions);
  const findBypassed = bypassFinder(before, after);
  return [
    ...columns.gone.map((property) => columnRemoved(before.place, property, valuesOf(property, 0))),
    ...columns.fresh.map((property) => columnAdded(after.place, property, valuesOf(property, 1))),
    ...gone.map((move) => removed(move.span, `the move ${describeFully(move)} is removed`)),
    ...fresh.map((move) => describeAdded(move, isRivalled(move), findBypassed(move))),
    ...kept.flatMap(([old, move]) => [
      ...compareEvents(old, move),
      ...compareGuards(old, move, isRivalled(move)),
      ...shared.flatMap((property) =>
        compareCells(
          { at: move.span, owner: describe(move), property },
          detail(old, property),
          detail(move, property),
        ),
      ),
    ]),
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
  return likenesses.reduce<Pairing<Transition>>(
    (earlier, likeness) => {
      const keyOf = (move: Transition): string => JSON.stringify([move.from, move.to, ...likeness(move)]);
      const next = pairUp(earlier.gone, earlier.fresh, keyOf);
      return { ...next, kept: [...earlier.kept, ...next.kept] };
    },
    { gone: before, kept: [], fresh: after },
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
  return `${describe(move)}${move.guard === undefined ? '' : ` if ${code(move.guard)}`}`;
}

function describeAdded(move: Transition, isRivalled: boolean, bypassed: string | undefined): Difference {
  const verb = bypassed === move.to ? 'reaches' : 'opens a way to';
  const clauses = [
    `the move ${describeFully(move)} is added`,
    ...(isRivalled ? ['that event also leads elsewhere'] : []),
    ...(bypassed === undefined ? [] : [`it ${verb} ${code(bypassed)} with less approval than before`]),
  ];
  return weakening(added(move.span, clauses.join(', and '), isRivalled), bypassed !== undefined);
}

function compareEvents({ event: before }: Transition, move: Transition): Difference[] {
  if (before === move.event) return [];
  const subject = describe({ ...move, event: undefined });
  if (before === undefined)
    return [changed(move.span, `${subject} now has the event ${code(move.event ?? '')}`, false)];
  if (move.event === undefined) return [changed(move.span, `${subject} loses its event ${code(before)}`)];
  return [changed(move.span, `the event of ${subject} changes ${contrast(before, move.event)}`)];
}

function compareGuards({ guard: before }: Transition, move: Transition, isRivalled: boolean): Difference[] {
  if (before === move.guard) return [];
  if (before === undefined)
    return [changed(move.span, `${describe(move)} now needs ${code(move.guard ?? '')}`)];
  const difference =
    move.guard === undefined
      ? changed(move.span, `${describe(move)} no longer needs ${code(before)}`, isRivalled)
      : changed(move.span, `the guard of ${describe(move)} changes ${contrast(before, move.guard)}`);
  return [weakening(difference, asksApproval(before))];
}
