import type { Context } from '../kind.js';
import { firstDefines, type Name } from '../occurrences.js';
import type { MoveStatement } from './statement.js';

export function eventOf(machine: string, event: string): Name {
  return { definition: machine, member: event, category: 'event' };
}

export function recordEvents(
  statements: readonly MoveStatement[],
  { name, place, recordLazily }: Context,
): void {
  recordLazily(() =>
    firstDefines(
      statements
        .flatMap(({ events }) => events)
        .map((event) => ({ ...eventOf(name, event.name), place: { file: place.file, ...event.at() } })),
    ),
  );
}
