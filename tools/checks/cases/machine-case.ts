import * as z from 'zod';
import type { MachineDefinition, Transition } from '../../compile/machine/definition.js';
import { eventOf } from '../../compile/machine/event-names.js';
import { namesOf, ownerOf } from '../../compile/model.js';
import type { NameInData } from '../../compile/occurrences.js';
import { text } from '../../data/settings.js';
import { cite, count, quote, suggest } from '../../diagnostics/wording.js';
import type { CaseKind, Mistake } from './case-kind.js';

const fields = z.object({
  path: z.array(text).min(1, 'list the states in the order in which they are visited.'),
  events: z.array(text.nullable()).optional(),
});

type Fields = z.output<typeof fields>;

interface Step {
  readonly from: string;
  readonly to: string;
  /** `null` asks for a move that has no event. Absent if the case names no events. */
  readonly event?: string | null;
  /** The moves that fit the step. */
  readonly moves: readonly Transition[];
}

export const machineCase: CaseKind<Fields, MachineDefinition> = {
  name: 'machine',
  fields,
  expectations: () => ['ok', 'state-unknown', 'transition-forbidden'],
  run(walk, machine) {
    // A misspelt name must never pass for a forbidden move, wherever in the path it stands.
    const mistake = findMistake(walk, machine);
    if (mistake) return mistake;
    const states = namesOf(machine);
    const unknown = walk.path.find((state) => !states.includes(state));
    if (unknown !== undefined)
      return [{ name: 'state-unknown', reason: `${quote(unknown)} is not a state of ${machine.name}` }];
    const refused = stepsOf(walk, machine).find(({ moves }) => moves.length === 0);
    return refused
      ? [{ name: 'transition-forbidden', reason: `${cite(machine.place)} has no move ${describe(refused)}` }]
      : [{ name: 'ok', reason: 'every move is allowed' }];
  },
  names: ({ path, events = [] }, machine) => [
    ...path.map(
      (member, step): NameInData => ({
        definition: ownerOf(machine),
        member,
        path: ['path', step],
        part: 'value',
      }),
    ),
    ...events.flatMap((event, step): NameInData[] =>
      event === null ? [] : [{ ...eventOf(machine.name, event), path: ['events', step], part: 'value' }],
    ),
  ],
  exercised: (walk, machine) => movesTaken(walk, machine).filter(haveOneEvent).flat(),
  assumed: (walk, machine) =>
    movesTaken(walk, machine)
      .filter((moves) => !haveOneEvent(moves))
      .flat(),
};

function findMistake(
  { path, events }: Fields,
  { name, transitions }: MachineDefinition,
): Mistake | undefined {
  if (!events) return undefined;
  if (events.length !== path.length - 1)
    return {
      path: ['events'],
      message: `the path has ${count(path.length - 1, 'step')}, but the case names ${count(events.length, 'event')}`,
      help: 'name one event for each step, or `null` for a move that has none.',
    };
  const known = [...new Set(transitions.flatMap(({ event }) => event ?? []))];
  const unknown = events.find((event) => event !== null && !known.includes(event));
  if (typeof unknown !== 'string') return undefined;
  return {
    path: ['events', events.indexOf(unknown)],
    message: `no move of ${name} has the event ${quote(unknown)}`,
    help: suggest(unknown, known),
  };
}

function stepsOf({ path, events }: Fields, { transitions }: MachineDefinition): Step[] {
  return path.slice(1).map((to, index) => {
    const [from, event] = [path[index] ?? '', events?.[index]];
    const between = transitions.filter((move) => move.from === from && move.to === to);
    return { from, to, event, moves: between.filter((move) => !events || (move.event ?? null) === event) };
  });
}

function describe({ from, to, event }: Step): string {
  const move = `${quote(from)} → ${quote(to)}`;
  if (event === undefined) return move;
  return event === null ? `${move} without an event` : `${move} on ${quote(event)}`;
}

/** For each step. A path that is refused takes none: it would still be refused without the moves before that step. */
function movesTaken(walk: Fields, machine: MachineDefinition): (readonly Transition[])[] {
  const steps = stepsOf(walk, machine).map(({ moves }) => moves);
  return steps.every((moves) => moves.length > 0) ? steps : [];
}

function haveOneEvent(moves: readonly Transition[]): boolean {
  return new Set(moves.map(({ event }) => event)).size === 1;
}
