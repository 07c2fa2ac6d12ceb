import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { attempt } from './store.js';

// What can be told of a repository without starting git, which would cost more than a check that finds nothing changed.

/** The nearest folder, from this one up, that has a `.git`. */
export function findTop(folder: string): string | undefined {
  if (isTop(folder)) return folder;
  return dirname(folder) === folder ? undefined : findTop(dirname(folder));
}

export function isTop(folder: string): boolean {
  return existsSync(`${folder}/.git`);
}

/** Git keeps the file of patterns when a checkout stops being sparse, so only a no is certain. */
export function mayBeSparse(top: string): boolean {
  return existsSync(join(gitFolderOf(top), 'info/sparse-checkout'));
}

/** The folder that holds the index. In a linked worktree or a submodule, `.git` is a file that names it. */
export function gitFolderOf(top: string): string {
  const pointer = attempt(() => readFileSync(join(top, '.git'), 'utf8'));
  const folder = typeof pointer === 'string' ? pointer.replace(/^gitdir: /, '').trim() : '.git';
  return resolve(top, folder);
}

/** Whether a `.gitmodules` above lists this folder. An archive of a repository has that file too, though no `.git`. */
export function isSubmodule(folder: string, parent = dirname(folder)): boolean {
  const modules = attempt(() => readFileSync(join(parent, '.gitmodules'), 'utf8'));
  if (typeof modules !== 'string') return dirname(parent) !== parent && isSubmodule(folder, dirname(parent));
  return [...modules.matchAll(/^\s*path\s*=\s*"?(.*?)"?\s*$/gm)].some(
    ([, path = '']) => resolve(parent, path) === folder,
  );
}
