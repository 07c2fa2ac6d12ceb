import type * as z from 'zod';
import { choicesAt, keysAt } from '../../data/settings.js';
import { type Choice, keyChoices, valueChoices } from './choices.js';
import type { Slot } from './slot.js';

/** The keys and the listed values that a schema allows in a slot. */
export function settingChoices(schema: z.ZodType, slot: Slot): Choice[] {
  return [
    ...(slot.mayBeKey ? keyChoices(keysAt(schema, slot.path)) : []),
    ...(slot.mayBeValue ? valueChoices(choicesAt(schema, slot.path) as Choice['value'][]) : []),
  ];
}
