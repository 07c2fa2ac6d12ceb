import type { MachineDefinition, Transition } from '../../compile/machine/definition.js';
import { constantCase } from '../../compile/names.js';
import { type Exports, stringLiteral } from './literal.js';

const LONGEST_UNION = 60;

/** The type of a machine's events, and the function that follows one. Nothing if no move has an event. */
export function eventExports({ name, transitions }: MachineDefinition): Exports {
  const events = distinct(transitions.map(({ event }) => event));
  if (events.length === 0) return [];
  const guards = distinct(transitions.map(({ event, guard }) => (event === undefined ? undefined : guard)));
  // The function spells its types out, since `Event` may have given way.
  const next =
    guards.length > 0 ? guardedNext(name, transitions, events, guards) : plainNext(name, transitions, events);
  return [
    [`${name}Event`, `export type ${name}Event =${union(events, '  ')};`, 'gives-way'],
    [`next${name}State`, next.join('\n'), 'gives-way'],
  ];
}

function distinct(texts: readonly (string | undefined)[]): string[] {
  return [...new Set(texts.filter((text) => text !== undefined))];
}

function union(texts: readonly string[], indent = '    '): string {
  const literals = texts.map(stringLiteral);
  const line = literals.join(' | ') || 'never';
  return line.length <= LONGEST_UNION ? ` ${line}` : literals.map((one) => `\n${indent}| ${one}`).join('');
}

/** Leaves out the events that some of `moves` lead from one state to two. */
function withOneTarget(events: readonly string[], moves: readonly Transition[]): string[] {
  const targets = new Map<string, string>();
  const forking = new Set<string | undefined>();
  for (const { from, event, to } of moves) {
    const key = JSON.stringify([from, event]);
    if ((targets.get(key) ?? to) !== to) forking.add(event);
    targets.set(key, to);
  }
  return events.filter((event) => !forking.has(event));
}

function signature(name: string, parameters: readonly string[], ending: string): string[] {
  return [
    `export function next${name}State(`,
    ...[`state: ${name}State`, ...parameters].map((parameter) => `  ${parameter},`),
    `): ${name}State | undefined${ending}`,
  ];
}

function candidates(name: string): string[] {
  return [
    `  const all: readonly { from: ${name}State; to: ${name}State; event?: string; guard?: string }[] = ${constantCase(name)}_TRANSITIONS;`,
    '  const moves = all.filter((move) => move.from === state && move.event === event);',
  ];
}

function plainNext(name: string, moves: readonly Transition[], events: readonly string[]): string[] {
  return [
    '/** The state that an event leads to, or undefined if it gives no move. */',
    ...signature(name, [`event:${union(withOneTarget(events, moves))}`], ' {'),
    ...candidates(name),
    '  return moves.every(({ to }) => to === moves[0]?.to) ? moves[0]?.to : undefined;',
    '}',
  ];
}

function guardedNext(
  name: string,
  moves: readonly Transition[],
  events: readonly string[],
  guards: readonly string[],
): string[] {
  const unguarded = moves.filter(({ guard }) => guard === undefined);
  return [
    '/** The state that an event with one target leads to, or undefined if it gives no move. No guard is asked. */',
    ...signature(name, [`event:${union(withOneTarget(events, moves))}`], ';'),
    '/** The target of the first move whose guard holds, or else of the move that has no guard. */',
    ...signature(
      name,
      [`event:${union(withOneTarget(events, unguarded))}`, `holds: (guard:${union(guards)}) => boolean`],
      ';',
    ),
    ...signature(name, ['event: string', 'holds?: (guard: never) => boolean'], ' {'),
    ...candidates(name),
    '  const held = moves.find(({ guard }) => guard !== undefined && holds?.(guard as never));',
    '  const rest = moves.filter(({ guard }) => guard === undefined || !holds);',
    '  return held?.to ?? (rest.every(({ to }) => to === rest[0]?.to) ? rest[0]?.to : undefined);',
    '}',
  ];
}
