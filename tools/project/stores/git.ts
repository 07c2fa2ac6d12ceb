import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { isAbsolute } from 'node:path';
import { finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { Refusal } from '../refusal.js';
import { findTop } from './git-folder.js';
import { realPath } from './names.js';
import type { Failure } from './store.js';

export interface Repository {
  readonly top: string;
  readonly env: NodeJS.ProcessEnv;
  /** `help` replaces that of `openRepository`. */
  run(args: readonly string[], input?: string, help?: string): Buffer;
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
    // A partial clone would fetch what it lacks. Git before 2.45 may not know the first setting, but obeys the second.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
  };
}

/** A hook's index is that of its own repository, and this folder may be a submodule. */
export function environmentOutsideHook(cwd: string): NodeJS.ProcessEnv {
  const { GIT_INDEX_FILE, ...env } = environmentFor(cwd);
  return env;
}

const STAGED_HELP = '`--staged` needs git and a repository; leave it out to check the files on disk.';

/** `usualHelp` is what to tell the user if git fails. */
export function openRepository(cwd: string, usualHelp = STAGED_HELP, env = environmentFor(cwd)): Repository {
  const runIn = (folder: string, args: readonly string[], input?: string, help = usualHelp): Buffer => {
    const result = spawnSync('git', args, { cwd: folder, env, input, maxBuffer: Number.POSITIVE_INFINITY });
    if (result.status === 0) return result.stdout;
    const reason = reasonOf(result);
    throw new Refusal([finding('git-failed', wholeFile(''), `git ${args[0]} failed: ${reason}`, help)]);
  };
  const top = realPath(runIn(cwd, ['rev-parse', '--show-toplevel']).toString().replace(/\n$/, ''));
  return { top, env, run: (...rest) => runIn(top, ...rest) };
}

function reasonOf({ error, stderr }: SpawnSyncReturns<Buffer>): string {
  return error?.message ?? (stderr.toString().trim().split('\n')[0] || 'it found nothing');
}

/** Outside a repository, nothing is ignored. Nor is a tracked file, whatever `.gitignore` says. */
export function listIgnored(cwd: string): string[] | Failure {
  if (process.env.GIT_DIR === undefined && findTop(cwd) === undefined) return [];
  const env = environmentOutsideHook(cwd);
  const args = ['ls-files', '--others', '--ignored', '--exclude-standard', '--directory', '-z'];
  const result = spawnSync('git', args, { cwd, env, maxBuffer: Number.POSITIVE_INFINITY });
  // Git only warns of a `.gitignore` that it cannot read.
  if (result.status !== 0 || result.stderr.includes('.gitignore')) return { failure: reasonOf(result) };
  return result.stdout.toString().split(/\/?\0/).slice(0, -1);
}
