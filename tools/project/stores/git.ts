import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { isAbsolute } from 'node:path';
import { finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { Refusal } from '../refusal.js';
import { findTop } from './git-folder.js';
import { realPath } from './names.js';
import type { Failure } from './store.js';

export interface Repository {
  readonly top: string;
  run(args: readonly string[], input?: string): Buffer;
}

/**
 * A hook in a linked worktree inherits `GIT_DIR`, with which git takes whichever folder it is run in for the top
 * of the work tree. Without it, git finds the same repository from the folder. `GIT_INDEX_FILE` must stay: under
 * `git commit -a` it names the index that is being committed.
 */
function environmentFor(cwd: string): NodeJS.ProcessEnv {
  const { GIT_DIR, GIT_WORK_TREE, ...rest } = process.env;
  const isExplicit = GIT_DIR !== undefined && GIT_WORK_TREE !== undefined && isAbsolute(GIT_WORK_TREE);
  const isFindable = (): boolean =>
    spawnSync('git', ['rev-parse', '--git-dir'], { cwd, env: rest }).status === 0;
  return {
    ...(GIT_DIR === undefined || isExplicit || !isFindable() ? process.env : rest),
    GIT_OPTIONAL_LOCKS: '0',
  };
}

const STAGED_HELP = '`--staged` needs git and a repository; leave it out to check the files on disk.';

/** `help` is what to tell the user if git fails. */
export function openRepository(cwd: string, help = STAGED_HELP): Repository {
  const env = environmentFor(cwd);
  const runIn = (folder: string, args: readonly string[], input?: string): Buffer => {
    const result = spawnSync('git', args, { cwd: folder, env, input, maxBuffer: Number.POSITIVE_INFINITY });
    if (result.status === 0) return result.stdout;
    const reason = reasonOf(result);
    throw new Refusal([finding('git-failed', wholeFile(''), `git ${args[0]} failed: ${reason}`, help)]);
  };
  const top = realPath(runIn(cwd, ['rev-parse', '--show-toplevel']).toString().replace(/\n$/, ''));
  return { top, run: (args, input) => runIn(top, args, input) };
}

function reasonOf({ error, stderr }: SpawnSyncReturns<Buffer>): string {
  return error?.message ?? (stderr.toString().trim().split('\n')[0] || 'it found nothing');
}

/** Outside a repository, nothing is ignored. Nor is a tracked file, whatever `.gitignore` says. */
export function listIgnored(cwd: string): string[] | Failure {
  if (process.env.GIT_DIR === undefined && findTop(cwd) === undefined) return [];
  // A hook's index is that of its own repository, and this folder may be a submodule.
  const { GIT_INDEX_FILE, ...env } = environmentFor(cwd);
  const args = ['ls-files', '--others', '--ignored', '--exclude-standard', '--directory', '-z'];
  const result = spawnSync('git', args, { cwd, env, maxBuffer: Number.POSITIVE_INFINITY });
  // Git only warns of a `.gitignore` that it cannot read.
  if (result.status !== 0 || result.stderr.includes('.gitignore')) return { failure: reasonOf(result) };
  return result.stdout.toString().split(/\/?\0/).slice(0, -1);
}
