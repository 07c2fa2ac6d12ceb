import * as z from 'zod';
import { oneOrMany, text } from '../../data/settings.js';
import { matchesOption } from '../matches.js';
import { LAYOUTS } from './layouts/layouts.js';

/** State names, or the name of a table or list that holds them. */
const states = oneOrMany(text);

export const options = z.object({
  states: states.optional(),
  initial: states.optional(),
  terminal: states.optional(),
  goal: states.optional(),
  groups: z.record(z.string(), states).default({}),
  aliases: z.record(z.string(), states).default({}),
  layout: z.enum([...LAYOUTS.map(({ name }) => name), 'list', 'mermaid']).optional(),
  from: text.optional(),
  to: oneOrMany(text).optional(),
  event: text.optional(),
  guard: text.optional(),
  allowed: z.union([text, z.literal(false)], 'name a column, or write `false`.').optional(),
  blankFrom: z.enum(['above', 'initial']).optional(),
  marks: z.record(z.string(), z.boolean()).default({}),
  reasons: z.boolean().optional(),
  matches: matchesOption,
});

export type MachineOptions = z.output<typeof options>;
