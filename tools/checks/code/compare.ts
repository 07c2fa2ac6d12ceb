import { finding, type Result } from '../../diagnostics/diagnostic.js';
import { machineOf } from '../../source/machines.js';
import { memberSetsOf } from '../../source/members.js';
import { childrenOf, findComputed, type Static } from '../../source/static.js';
import { guarded, Unreadable } from '../../source/unreadable.js';
import type { Comparison, Sides } from './comparison.js';
import { chooseMembers, compareMembers } from './members.js';
import { compareMoves } from './moves.js';

/** Compares a definition with one declaration in the code. */
export function compareWithCode(sides: Sides, value: Static): Result<Comparison> {
  return guarded(value.place.file, () => {
    const isMachine = sides.definition.kind === 'machine';
    const machine = isMachine ? machineOf(value) : undefined;
    if (machine) return compareMoves(sides, machine);
    // Comparing only the states of something that seems to hold moves would pass while the moves differ.
    const mayHoldMoves =
      isMachine && value.shape !== 'enum' && childrenOf(value).some(({ shape }) => shape !== 'scalar');
    const members = mayHoldMoves
      ? undefined
      : chooseMembers(sides, memberSetsOf(value), value.shape === 'list');
    if (members) return compareMembers(sides, members);
    const { kind, name } = sides.definition;
    const help = isMachine
      ? "use `{ a: ['b'] }`, `{ a: { event: 'b' } }`, `[{ from: 'a', to: 'b' }]`, an XState machine, or a list of the states."
      : 'use an enum, a union of literals, an array, an object or an interface.';
    throw new Unreadable(
      findComputed(value) ??
        finding(
          'source-unreadable',
          value.place,
          `this code cannot be compared with the ${kind} ${name}`,
          help,
        ),
    );
  });
}
