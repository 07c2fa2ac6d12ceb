import * as z from 'zod';
import type { Locate } from '../data/read.js';
import { oneOrMany, text } from '../data/settings.js';

const source = z
  .string()
  .regex(
    /.#[^#]+$|\.(?:json|ya?ml)$|\benv\b[^/]*$|^[\p{L}\p{Nd}]+$/iu,
    'write `FILE#NAME`, `FILE#/POINTER`, or the path of a `.env` file.',
  );

const longForm = z
  .strictObject({
    source: source.optional(),
    env: oneOrMany(z.string().min(1, 'write a pattern.')).optional(),
    values: z.record(z.string(), text).optional(),
    subset: z.boolean().optional(),
    ignore: oneOrMany(text).optional(),
    with: oneOrMany(z.string()).optional(),
    names: z.enum(['exact', 'loose']).optional(),
  })
  .refine(
    (given) => (given.source === undefined) !== (given.env === undefined),
    'give either `source` or `env`.',
  );

/** A text is short for `{ source }`. */
export const matchesOption = z
  .preprocess((given) => (typeof given === 'string' ? { source: given } : given), longForm)
  .optional();

export type MatchOptions = z.output<typeof longForm>;

/** Hand-written code that must agree with a definition. */
export interface Counterpart extends MatchOptions {
  /** Finds an option within `matches`. */
  readonly locate: Locate;
}
