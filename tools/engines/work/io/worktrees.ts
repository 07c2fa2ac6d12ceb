import { existsSync, readFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { finding, wholeFile } from '../../../diagnostics/diagnostic.js';
import { compareText } from '../../../diagnostics/order.js';
import { quote } from '../../../diagnostics/wording.js';
import { nameOf } from '../../../project/named-file.js';
import { Refusal, unlessRefused } from '../../../project/refusal.js';
import { openRepository, type Repository } from '../../../project/stores/git.js';
import { realPath } from '../../../project/stores/names.js';
import type { Inspection, Worktree } from '../core/acts/recovery.js';
import { hashOf } from '../core/hash.js';
import { checkoutOf, lineOf } from './checkout.js';

/** Whether a changed file, by its absolute path, is an input of the command or a receipt, and so not the work. */
export type IsOurs = (file: string) => boolean;

const RECEIPT = /^\d+[/\\]\d+-[a-z]+-[\da-f]+\.json$/;

export function ownFiles(cwd: string, inputs: readonly unknown[], receipts: string | undefined): IsOurs {
  const real = (path: string): string => (existsSync(path) ? realPath(path) : path);
  const files = inputs.flatMap((input) => (typeof input === 'string' ? real(resolve(cwd, input)) : []));
  const folder = receipts && real(resolve(cwd, receipts)) + sep;
  return (file) =>
    files.includes(file) || (!!folder && file.startsWith(folder) && RECEIPT.test(file.slice(folder.length)));
}

/** Each path that differs from where the branch left `base`, in the index or the worktree. So a commit may undo a stray. */
export function changedSince(repository: Repository, base: string, isOurs: IsOurs): string[] {
  const commit = unlessRefused(() =>
    lineOf(repository, ['rev-parse', '--verify', '--end-of-options', `${base}^{commit}`]),
  );
  const fork =
    commit &&
    unlessRefused(() => lineOf(repository, ['merge-base', commit, 'HEAD', ...mergeHeadsOf(repository)]));
  if (fork) return changedPaths(repository, fork, isOurs);
  const message = commit ? `${quote(base)} shares no history with HEAD` : `${quote(base)} names no commit`;
  throw new Refusal([
    finding('git-failed', wholeFile(''), message, 'correct it or, in a shallow clone, fetch more history.'),
  ]);
}

/** In the middle of a merge, the index already holds what these commits bring. */
function mergeHeadsOf(repository: Repository): string[] {
  const file = resolve(repository.top, lineOf(repository, ['rev-parse', '--git-path', 'MERGE_HEAD']));
  return existsSync(file) ? (readFileSync(file, 'utf8').match(/^[\da-f]+$/gm) ?? []) : [];
}

function changedPaths(repository: Repository, commit: string, isOurs: IsOurs): string[] {
  const list = (...args: string[]): string[] => repository.run(args).toString().split('\0').filter(Boolean);
  const diff = (...sides: string[]): string[] =>
    list(
      'diff',
      '--name-only',
      '-z',
      '--no-renames',
      '--no-relative',
      '--ignore-submodules=none',
      ...sides,
      '--',
    );
  const untracked = list('ls-files', '-z', '--others', '--exclude-standard').map((path) =>
    path.replace(/\/$/, ''),
  );
  const paths = new Set([...diff('--cached', commit), ...diff(commit), ...untracked]);
  return [...paths].filter((path) => !isOurs(join(repository.top, path))).sort(compareText);
}

/** `here` is the repository that the command runs in, and `named` the folder of `--worktree`. */
export function inspectWorktrees(
  here: Repository | undefined,
  named: string | undefined,
  isOurs: IsOurs,
  cwd: string,
): Omit<Inspection, 'pullRequests'> {
  const open = (folder: string): Repository | undefined => unlessRefused(() => openRepository(folder));
  const worktreeAt = (path: string, branch: string | undefined): Worktree => ({
    path: nameOf(path, cwd),
    branch,
    hash: hashOf(path),
    listResidue() {
      const repository = open(path);
      // Beneath another worktree, a folder that has lost its `.git` would answer for that one.
      return repository?.top === path
        ? unlessRefused(() => changedPaths(repository, 'HEAD', isOurs))
        : undefined;
    },
  });
  const given = named === undefined ? undefined : open(resolve(cwd, named));
  return {
    named: given && worktreeAt(given.top, checkoutOf(given).branch),
    others: [here, given]
      .flatMap((repository) => (repository ? listWorktrees(repository) : []))
      .map(([path, branch]) => worktreeAt(path, branch)),
  };
}

function listWorktrees(repository: Repository): [path: string, branch: string | undefined][] {
  return lineOf(repository, ['worktree', 'list', '--porcelain'])
    .split('\n\n')
    .filter((entry) => !/^bare$/m.test(entry))
    .flatMap((entry) => {
      const path = /^worktree (.+)$/m.exec(entry)?.[1];
      return path ? [[resolve(path), /^branch refs\/heads\/(.+)$/m.exec(entry)?.[1]]] : [];
    });
}
