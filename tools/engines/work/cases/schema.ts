import * as z from 'zod';
import { WORK_LANE_VALUES } from '../../../../generated/spec/work-planning.js';
import { oneOrMany, text } from '../../../data/settings.js';
import { isMapping, type Mapping } from '../../../data/source.js';
import { readInstant } from '../core/lease.js';

const STEP = /^(?:(?:claim|renew|release|recover|edit) \S+|(?:approve|move) \S+ \S+)$/;

const mapping = z.custom<Mapping>((value) => isMapping(value as Mapping), 'write a mapping.');
const names = z.array(text);
const codes = oneOrMany(text).default(['ok']);
const time = z
  .string()
  .transform(readInstant)
  .pipe(z.number('write a time with an offset, such as `2030-01-31T12:00:00Z`.'));

const step = z.strictObject({
  do: z
    .string()
    .regex(
      STEP,
      'write `claim`, `renew`, `release`, `recover` or `edit` and an id; or `move ID STATE`; or `approve ID GATE`.',
    )
    .transform((line) => line.split(' ')),
  as: text.default('agent'),
  now: time.optional(),
  evidence: z.union([names, z.record(z.string(), text)], 'write a list of keys, or text by key.').default([]),
  payload: mapping.default({}),
  issue: mapping.default({}),
  checkout: z.boolean().default(true),
  prs: z.array(mapping).optional(),
  residue: names.optional(),
  expect: codes,
  missing: names.optional(),
  gates: names.optional(),
});

export const WORK_CASE = z.strictObject({
  name: text,
  work: z.array(mapping).min(1, 'list at least one issue.'),
  payload: mapping.default({}),
  labels: names.optional(),
  now: time.prefault('2030-01-01T00:00:00Z'),
  owners: names.default(['owner']),
  trusted: names.optional(),
  // An anchor for several steps is a list, so lists among the steps are opened.
  steps: z.preprocess((steps) => (Array.isArray(steps) ? steps.flat(9) : steps), z.array(step)).default([]),
  lanes: z.partialRecord(z.enum([...WORK_LANE_VALUES, 'active', 'closed']), names).default({}),
  classes: z.record(z.string(), text).default({}),
  states: z.record(z.string(), text).default({}),
  expect: codes,
});

export type WorkCase = z.output<typeof WORK_CASE>;
export type WorkStep = WorkCase['steps'][number];
