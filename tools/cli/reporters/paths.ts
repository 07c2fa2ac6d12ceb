import { join, relative, sep } from 'node:path';
import { findTop } from '../../project/stores/git-folder.js';

/** A project's file as seen from `folder`. */
export function pathFrom(folder: string, root: string, file: string): string {
  return (folder === root ? file : relative(folder, join(root, file)).replaceAll(sep, '/')) || '.';
}

/** Code hosts place a finding by its path from the top of the repository, which in a monorepo is above the project. */
export function repositoryTop(root: string): string {
  return findTop(root) ?? root;
}
