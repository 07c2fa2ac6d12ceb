import { posix } from 'node:path';
import { finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { quoteAll, shellWord } from '../../diagnostics/wording.js';
import { Refusal } from '../refusal.js';
import { environmentOutsideHook, openRepository, type Repository } from './git.js';
import type { GitEntry } from './git-blobs.js';
import { gitStore } from './git-store.js';
import type { Store } from './store.js';

interface IndexEntry extends GitEntry {
  readonly isMerged: boolean;
  /** Git's skip-worktree mark: a sparse checkout does not put the file on the disk. */
  readonly isLeftOut: boolean;
}

/** The empty file, in SHA-1 and in SHA-256 repositories. */
const EMPTY_BLOB = /^(?:e69de29bb2d1d643|473a0f4c3be8a936)/;
const MOST_FOLDERS_IN_HELP = 8;

/** What the next commit would hold. */
export function openIndex(cwd: string): Store {
  const repository = openRepository(cwd);
  const entries = readEntries(repository);
  const unmerged = [...new Set(entries.filter(({ isMerged }) => !isMerged).map(({ path }) => path))];
  if (unmerged.length > 0) {
    const message = `the index has unmerged files: ${quoteAll(unmerged)}`;
    throw new Refusal([
      finding('index-unmerged', wholeFile(''), message, 'resolve each conflict, then `git add` the file.'),
    ]);
  }
  return storeOf(repository, withoutIntended(entries, repository));
}

/** Only the files that a sparse checkout leaves out. */
export function openLeftOut(top: string): Store {
  const help = 'this is a sparse checkout, and only git can read the files that it leaves out.';
  const repository = openRepository(top, help, environmentOutsideHook(top));
  return storeOf(
    repository,
    readEntries(repository).filter(({ isLeftOut }) => isLeftOut),
  );
}

function storeOf(repository: Repository, entries: readonly IndexEntry[]): Store {
  return gitStore(repository, entries, (paths) => {
    const unread = new Set(paths);
    const leftOut = entries.filter(({ path, isLeftOut }) => isLeftOut && unread.has(path));
    // To compare the disk with the index, git fetches what it lacks of the index.
    return leftOut.length > 0 ? checkOutCommand(leftOut.map(({ path }) => path)) : 'git diff --shortstat';
  });
}

/** The command that adds these files, by their paths from the top, to a sparse checkout. */
export function checkOutCommand(paths: readonly string[]): string {
  const parentsOf = (children: readonly string[]): string[] => [
    ...new Set(children.map((path) => (path.includes('/') ? posix.dirname(path) : path))),
  ];
  let folders = parentsOf(paths);
  while (folders.length > MOST_FOLDERS_IN_HELP && folders.some((path) => path.includes('/')))
    folders = parentsOf(folders);
  return `git sparse-checkout add -- ${folders.map(shellWord).join(' ')}`;
}

function readEntries(repository: Repository): IndexEntry[] {
  return records(repository, ['ls-files', '--stage', '-t', '-z']).map((record) => {
    const tab = record.indexOf('\t');
    const [tag, mode = '', object = '', stage] = record.slice(0, tab).split(' ');
    return { path: record.slice(tab + 1), mode, object, isMerged: stage === '0', isLeftOut: tag === 'S' };
  });
}

/** `git add --intent-to-add` lists a file as empty, but a commit leaves it out. */
function withoutIntended(entries: IndexEntry[], repository: Repository): IndexEntry[] {
  if (!entries.some(({ object }) => EMPTY_BLOB.test(object))) return entries;
  const intended = new Set(
    records(repository, ['diff-files', '--name-only', '--diff-filter=A', '--ignore-submodules', '-z']),
  );
  return entries.filter(({ path }) => !intended.has(path));
}

function records(repository: Repository, args: readonly string[]): string[] {
  return repository.run(args).toString().split('\0').slice(0, -1);
}
