import { join } from 'node:path';
import { finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import { Refusal } from '../refusal.js';
import { openRepository, type Repository } from './git.js';
import { fetchHelp } from './git-blobs.js';
import { gitStore } from './git-store.js';
import type { Store } from './store.js';

export interface Commit {
  readonly store: Store;
  /** The absolute path of every file. */
  readonly files: readonly string[];
}

/** What a commit holds. */
export function openRevision(cwd: string, revision: string): Commit {
  const repository = openRepository(
    cwd,
    '`diff` needs git, and a repository that has the revision and its history.',
  );
  const commit = startOf(repository, revision);
  // To count the changed lines, git fetches all that it lacks of the commit, with one request for the files.
  const fetchCommand = `git diff --shortstat ${commit.slice(0, 12)}`;
  const listing = repository.run(['ls-tree', '-r', '-z', '--full-tree', commit], '', fetchHelp(fetchCommand));
  const entries = listing
    .toString()
    .split('\0')
    .slice(0, -1)
    .map((record) => {
      const tab = record.indexOf('\t');
      const [mode = '', , object = ''] = record.slice(0, tab).split(' ');
      return { path: record.slice(tab + 1), mode, object };
    });
  return {
    store: gitStore(repository, entries, () => fetchCommand),
    files: entries.map(({ path }) => join(repository.top, path)),
  };
}

/** As in `git diff`, `main...` is where the current branch left `main`. */
function startOf(repository: Repository, revision: string): string {
  const branch = /^(.+)\.\.\.$/s.exec(revision.trim())?.[1];
  if (branch === undefined) return commitOf(repository, revision);
  return repository
    .run(['merge-base', commitOf(repository, branch), 'HEAD'])
    .toString()
    .trim();
}

/** The name goes in on standard input, where git can take it for neither an option nor a range. */
function commitOf(repository: Repository, revision: string): string {
  const answer = repository.run(['cat-file', '--batch-check'], `${revision.trim()}^{commit}\n`).toString();
  const commit = /^([\da-f]+) commit \d+\n$/.exec(answer)?.[1];
  if (commit !== undefined) return commit;
  const help = revision.includes('..')
    ? 'give one revision, to compare with the files on disk: `main...` is where this branch left `main`.'
    : 'give a branch, a tag or a commit. A shallow clone must fetch it first.';
  throw new Refusal([finding('git-failed', wholeFile(''), `git knows no commit ${quote(revision)}`, help)]);
}
