import type { BoundaryEvent, MachineDefinition } from '../../compile/machine/definition.js';
import { pairInTurn } from '../pairing.js';
import { compareCells } from './cells.js';
import { added, code, type Difference, removed } from './change.js';
import { weakening } from './gates.js';
import { compareGuards } from './guards.js';

const SIDES = [
  ['creations', 'starts in'],
  ['endings', 'ends in'],
] as const;

/** The events that create a thing or end it, which are no moves between states. */
export function compareBoundaries(before: MachineDefinition, after: MachineDefinition): Difference[] {
  return SIDES.flatMap(([side, verb]) => {
    const describe = ({ state, event }: BoundaryEvent): string =>
      `the event ${code(event)} that ${verb} ${code(state)}`;
    const describeFully = (one: BoundaryEvent): string =>
      `${describe(one)}${one.guard === undefined ? '' : ` if ${code(one.guard)}`}`;
    const { gone, kept, fresh } = pairInTurn(before[side], after[side], [
      ({ state, event, guard, details }) => [state, event, guard, details],
      ({ state, event, guard }) => [state, event, guard],
      ({ state, event }) => [state, event],
    ]);
    const isLoosened = ({ state, guard }: BoundaryEvent): boolean =>
      guard !== undefined && fresh.some((one) => one.state === state && one.guard !== guard);
    return [
      ...gone.map((one) => weakening(removed(one.span, `${describeFully(one)} is removed`), isLoosened(one))),
      ...fresh.map((one) => added(one.span, `${describeFully(one)} is added`)),
      ...kept.flatMap(([old, one]) => [
        ...compareGuards(describe(one), old, one),
        ...compareDetails(describe(one), old, one),
      ]),
    ];
  });
}

/** A column that comes or goes is listed with the moves. */
function compareDetails(owner: string, before: BoundaryEvent, after: BoundaryEvent): Difference[] {
  const old = new Map(Object.entries(before.details));
  return Object.entries(after.details).flatMap(([property, text]) =>
    compareCells({ at: after.span, owner, property }, old.get(property) ?? text, text),
  );
}
