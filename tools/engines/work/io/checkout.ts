import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { unlessRefused } from '../../../project/refusal.js';
import { openRepository, type Repository } from '../../../project/stores/git.js';
import type { Checkout } from '../core/acts/context.js';
import { hashOf } from '../core/hash.js';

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
