import * as z from 'zod';
import { isGitInternal, leavesProject, projectPath } from '../compile/project-path.js';
import { oneOrMany } from '../data/settings.js';

const INSIDE = 'it must lie beneath the folder of the configuration, and outside .git.';
const isInside = (path: string): boolean =>
  !leavesProject(path) && !isGitInternal(path) && !path.startsWith('~/');

export const folder = z
  .string()
  .transform(projectPath)
  .refine(isInside, INSIDE)
  .refine((path) => path !== '.', 'outputs need a folder of their own.');
const glob = z
  .string()
  .trim()
  .regex(/[^!]/, 'write a pattern.')
  // A backslash is a Windows separator, unless it escapes one of the signs in a name such as `[id].md`.
  .transform((typed) =>
    typed
      .replace(/\\(?![[\](){}])/g, '/')
      .replace(/^(!?)(?:\.\/)+/, '$1')
      .replace(/(?<=.)\/+$/, ''),
  )
  .refine((pattern) => !pattern.split('/').includes('..') && isInside(pattern.replace(/^!/, '')), INSIDE);
export const globs = oneOrMany(glob);
export const someGlobs = globs.refine(
  (patterns) => patterns.some((pattern) => !pattern.startsWith('!')),
  'give at least one pattern.',
);
