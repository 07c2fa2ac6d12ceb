import * as z from 'zod';
import type { MachineDefinition } from '../../compile/machine/definition.js';
import { namesOf, ownerOf } from '../../compile/model.js';
import { text } from '../../data/settings.js';
import { cite, quote } from '../../diagnostics/wording.js';
import type { CaseKind } from './case-kind.js';

const fields = z.object({
  path: z.array(text).min(1, 'list the states in the order in which they are visited.'),
});

export const machineCase: CaseKind<z.output<typeof fields>, MachineDefinition> = {
  name: 'machine',
  fields,
  expectations: () => ['ok', 'state-unknown', 'transition-forbidden'],
  run({ path }, machine) {
    // A misspelt state must never pass for a forbidden move, wherever in the path it stands.
    const states = namesOf(machine);
    const unknown = path.find((state) => !states.includes(state));
    if (unknown !== undefined)
      return [{ name: 'state-unknown', reason: `${quote(unknown)} is not a state of ${machine.name}` }];
    for (const [step, to] of path.slice(1).entries()) {
      const from = path[step] ?? '';
      if (machine.transitions.some((move) => move.from === from && move.to === to)) continue;
      return [
        {
          name: 'transition-forbidden',
          reason: `${cite(machine.place)} has no move ${quote(from)} → ${quote(to)}`,
        },
      ];
    }
    return [{ name: 'ok', reason: 'every move is allowed' }];
  },
  names: ({ path }, machine) =>
    path.map((member, step) => ({
      definition: ownerOf(machine),
      member,
      path: ['path', step],
      part: 'value',
    })),
  exercised({ path }, { transitions }) {
    // A path has no events, so a step takes every row between its two states.
    const steps = path
      .slice(1)
      .map((next, step) => transitions.filter(({ from, to }) => from === path[step] && to === next));
    // A path that is refused would still be refused without the moves before that step.
    return steps.every((moves) => moves.length > 0) ? steps.flat() : [];
  },
};
