import type { BoundaryEvent, MachineDefinition, PlainBoundary } from '../../compile/machine/definition.js';
import { pairInTurn } from '../pairing.js';
import { compareCells } from './cells.js';
import { added, code, type Difference, removed } from './change.js';
import { weakening } from './gates.js';
import { compareGuards, compareNotes } from './guards.js';

type Row = Pick<BoundaryEvent, 'details' | 'span'>;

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
        ...compareNotes(describe(one), old, one),
        ...compareDetails(describe(one), old, one),
      ]),
    ];
  });
}

/** The conditions on a start or an end that has no event. Whether a state has the role at all is listed apart. */
export function comparePlainBoundaries(before: MachineDefinition, after: MachineDefinition): Difference[] {
  const { gone, kept, fresh } = pairInTurn(before.plainBoundaries, after.plainBoundaries, [
    ({ role, state, guard, notes }) => [role, state, guard, notes],
    ({ role, state }) => [role, state],
  ]);
  const bare = ({ role, state, details }: PlainBoundary): PlainBoundary => ({
    role,
    state,
    details,
    span: after.place,
  });
  const pairs = [
    ...kept,
    ...gone.map((one) => [one, bare(one)] as const),
    ...fresh.map((one) => [bare(one), one] as const),
  ].filter(([{ role, state }]) => before[role].includes(state) && after[role].includes(state));
  return pairs.flatMap(([old, one]) => {
    const subject = `${one.role === 'initial' ? 'starting' : 'ending'} in ${code(one.state)}`;
    return [
      ...compareGuards(subject, old, one),
      ...compareNotes(subject, old, one),
      ...compareDetails(subject, old, one),
    ];
  });
}

/** A column that comes or goes is listed with the moves. */
function compareDetails(owner: string, before: Row, after: Row): Difference[] {
  const old = new Map(Object.entries(before.details));
  return Object.entries(after.details).flatMap(([property, text]) =>
    compareCells({ at: after.span, owner, property }, old.get(property) ?? text, text),
  );
}
