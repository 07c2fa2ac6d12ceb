import type { Name } from '../occurrences.js';

export function eventOf(machine: string, event: string): Name {
  return { definition: machine, member: event, category: 'event' };
}
