import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Checkout } from '../../work/acts/scene.js';
import { hashOf } from '../../work/hash.js';
import { Refusal } from '../refusal.js';
import { openRepository, type Repository } from '../stores/git.js';

const HELP = 'run it in a git repository, or name a folder for the receipts with `--receipts DIR`.';

/** Nothing outside a repository. Inside one, a failure of git is an error: it may hide claims. */
export function findRepository(cwd: string): Repository | undefined {
  for (let folder = cwd; !process.env.GIT_DIR && !existsSync(join(folder, '.git')); folder = dirname(folder))
    if (dirname(folder) === folder) return undefined;
  return requireRepository(cwd);
}

/** Under git's common directory, so that every worktree sees the same claims. */
export function receiptsFolderOf(repository: Repository): string {
  return resolve(
    repository.top,
    lineOf(repository, ['rev-parse', '--git-common-dir']),
    'normark',
    'receipts',
  );
}

export function requireRepository(cwd: string): Repository {
  return openRepository(cwd, HELP);
}

export function checkoutOf(repository: Repository): Checkout {
  return {
    branch: lineOf(repository, ['branch', '--show-current']) || 'HEAD',
    // A new repository has no commit yet.
    commit: unlessRefused(() => lineOf(repository, ['rev-parse', '--verify', 'HEAD'])),
    worktree: hashOf(repository.top),
  };
}

export function lineOf(repository: Repository, args: readonly string[]): string {
  return repository.run(args).toString().replace(/\n$/, '');
}

export function unlessRefused<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
