import * as z from 'zod';
import { oneOrMany, text } from '../../data/settings.js';
import type { Value } from '../../data/source.js';
import { folder } from '../../project/path-settings.js';

const logins = oneOrMany(
  text.pipe(
    z
      .string()
      .trim()
      .regex(/^@?[^\s@,]+$/, 'write one GitHub login in each entry.'),
  ),
);

export const workSettings = z
  .strictObject({
    rules: folder.optional(),
    owners: logins.default([]),
    trusted: logins.optional(),
    // The payload's schema is among the rules, so the engine checks these when it has read them.
    defaults: z.record(z.string(), z.custom<Value>()).optional(),
  })
  .default({ owners: [] });
