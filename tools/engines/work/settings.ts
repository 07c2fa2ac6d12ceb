import * as z from 'zod';
import { oneOrMany, text } from '../../data/settings.js';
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
  })
  .default({ owners: [] });
