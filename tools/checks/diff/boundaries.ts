import type { MachineDefinition } from '../../compile/machine/definition.js';
import { pairUp } from '../pairing.js';
import { added, code, type Difference, removed } from './change.js';
import { asksApproval, weakening } from './gates.js';

const SIDES = [
  ['creations', 'starts in'],
  ['endings', 'ends in'],
] as const;

/** The events that create a thing or end it, which are no moves between states. */
export function compareBoundaries(before: MachineDefinition, after: MachineDefinition): Difference[] {
  return SIDES.flatMap(([side, verb]) => {
    const describe = ({ state, event, guard }: MachineDefinition[typeof side][number]): string =>
      `the event ${code(event)} that ${verb} ${code(state)}${guard === undefined ? '' : ` if ${code(guard)}`}`;
    const { gone, fresh } = pairUp(before[side], after[side], describe);
    const isLoosened = ({ state, guard = '' }: (typeof gone)[number]): boolean =>
      asksApproval(guard) && fresh.some((one) => one.state === state);
    return [
      ...gone.map((one) => weakening(removed(one.span, `${describe(one)} is removed`), isLoosened(one))),
      ...fresh.map((one) => added(one.span, `${describe(one)} is added`)),
    ];
  });
}
