import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

/** A project's file as seen from `folder`. */
export function pathFrom(folder: string, root: string, file: string): string {
  return (folder === root ? file : relative(folder, join(root, file)).replaceAll(sep, '/')) || '.';
}

/** Code hosts place a finding by its path from the top of the repository, which in a monorepo is above the project. */
export function repositoryTop(root: string): string {
  for (let folder = root; dirname(folder) !== folder; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
  }
  return root;
}
