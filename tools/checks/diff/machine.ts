import { type MachineDefinition, nextStates } from '../../compile/machine/definition.js';
import { reach, trapsOf, unreachableOf } from '../../compile/machine/reach.js';
import { namesOf } from '../../compile/model.js';
import { pairUp } from '../pairing.js';
import { compareBoundaries, comparePlainBoundaries } from './boundaries.js';
import { gatedStateFinder } from './bypass.js';
import { changed, code, codes, type Difference } from './change.js';
import { weakening } from './gates.js';
import { compareMoves } from './moves.js';
import { alignEvents } from './renames/events.js';
import { compareMembers } from './table.js';

export function compareMachines(old: MachineDefinition, after: MachineDefinition): Difference[] {
  const { machine: before, renames } = alignEvents(old, after);
  return [
    ...renames,
    ...compareMembers(before, after, 'state'),
    ...compareRoles(before, after),
    ...compareMoves(before, after),
    ...compareBoundaries(before, after),
    ...comparePlainBoundaries(before, after),
    ...findNewTraps(before, after),
    ...findCutOff(before, after),
  ];
}

function compareRoles(before: MachineDefinition, after: MachineDefinition): Difference[] {
  const [known, remaining] = [new Set(namesOf(before)), new Set(namesOf(after))];
  // A state that is terminal only for want of an exit changes with its moves, and those are judged themselves.
  const isStated = before.hasStatedTerminal && after.hasStatedTerminal;
  const wasGated = gatedStateFinder(before);
  const deadEnds = new Set(findDeadEnds(before, after));
  const roles = [
    { role: 'initial', noun: 'initial', gainBreaks: false, lossBreaks: true },
    { role: 'terminal', noun: 'terminal', gainBreaks: isStated, lossBreaks: before.hasStatedTerminal },
    { role: 'goal', noun: 'a goal', gainBreaks: false, lossBreaks: false },
  ] as const;
  return roles.flatMap(({ role, noun, gainBreaks, lossBreaks }) => {
    const { gone, fresh } = pairUp(before[role] ?? [], after[role] ?? [], String);
    return [
      ...gone
        .filter((state) => remaining.has(state))
        .map((state) => changed(after.place, `${code(state)} is no longer ${noun}`, lossBreaks)),
      ...fresh
        .filter((state) => role !== 'terminal' || !deadEnds.has(state))
        .map((state) =>
          weakening(
            changed(after.place, `${code(state)} is now ${noun}`, gainBreaks && known.has(state)),
            role === 'initial' && wasGated(state),
          ),
        ),
    ];
  });
}

/** `before` is absent for a new machine. */
export function findNewTraps(before: MachineDefinition | undefined, after: MachineDefinition): Difference[] {
  const [known, old] = [new Set(before && namesOf(before)), new Set(before && trapsOf(before))];
  const trap = (state: string, reason: string): Difference => ({
    ...changed(after.place, `${code(state)} is a new trap: ${reason}`, known.has(state)),
    alert: 'trap',
  });
  const goal = after.goal ? codes(after.goal) : 'a terminal state';
  return [
    ...trapsOf(after)
      .filter((state) => !old.has(state))
      .map((state) => trap(state, `it can never reach ${goal}`)),
    ...(before ? findDeadEnds(before, after) : []).map((state) =>
      trap(
        state,
        known.has(state) ? 'it has lost its last exit' : 'it has no exit, and is not declared terminal',
      ),
    ),
  ];
}

/** Where nothing declares the terminal states, a state that is newly without an exit would pass for one. */
function findDeadEnds(before: MachineDefinition, after: MachineDefinition): string[] {
  if (after.hasStatedTerminal) return [];
  const known = new Set(namesOf(before));
  const excused = new Set([...before.terminal, ...trapsOf(before), ...(after.goal ?? [])]);
  // A machine that grows beyond its old end has a new end, and no trap.
  const beyondEnd = reach(nextStates(namesOf(after), after.transitions), before.terminal);
  return after.terminal.filter((state) => !excused.has(state) && (known.has(state) || !beyondEnd.has(state)));
}

function findCutOff(before: MachineDefinition, after: MachineDefinition): Difference[] {
  if (before.initial.length === 0) return [];
  const [known, old] = [new Set(namesOf(before)), new Set(unreachableOf(before))];
  return unreachableOf(after)
    .filter((state) => known.has(state) && !old.has(state))
    .map((state) => changed(after.place, `${code(state)} can no longer be reached from an initial state`));
}
