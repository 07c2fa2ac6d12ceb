import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { Refusal } from '../refusal.js';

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
    const reason =
      result.error?.message ?? (result.stderr.toString().trim().split('\n')[0] || 'it found nothing');
    throw new Refusal([finding('git-failed', wholeFile(''), `git ${args[0]} failed: ${reason}`, help)]);
  };
  const top = realpathSync(runIn(cwd, ['rev-parse', '--show-toplevel']).toString().replace(/\n$/, ''));
  return { top, run: (args, input) => runIn(top, args, input) };
}

/** Without git, or outside a repository, nothing is ignored. Nor is a tracked file, whatever `.gitignore` says. */
export function listIgnored(cwd: string): string[] {
  // A hook's index is that of its own repository, and this folder may be a submodule.
  const { GIT_INDEX_FILE, ...env } = environmentFor(cwd);
  const args = ['ls-files', '--others', '--ignored', '--exclude-standard', '--directory', '-z'];
  const { status, stdout } = spawnSync('git', args, { cwd, env, maxBuffer: Number.POSITIVE_INFINITY });
  return status === 0 ? stdout.toString().split(/\/?\0/).slice(0, -1) : [];
}
