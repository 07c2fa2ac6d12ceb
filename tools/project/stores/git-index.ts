import { finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { quoteAll } from '../../diagnostics/wording.js';
import { Refusal } from '../refusal.js';
import { openRepository, type Repository } from './git.js';
import { type GitEntry, gitStore } from './git-store.js';
import type { Store } from './store.js';

/** The empty file, in SHA-1 and in SHA-256 repositories. */
const EMPTY_BLOB = /^(?:e69de29bb2d1d643|473a0f4c3be8a936)/;

/** What the next commit would hold. */
export function openIndex(cwd: string): Store {
  const repository = openRepository(cwd);
  return gitStore(repository, readEntries(repository));
}

function readEntries(repository: Repository): GitEntry[] {
  const records = (args: readonly string[]): string[] =>
    repository.run(args).toString().split('\0').slice(0, -1);
  const entries = records(['ls-files', '--stage', '-z']).map((record) => {
    const tab = record.indexOf('\t');
    const [mode = '', object = '', stage = ''] = record.slice(0, tab).split(' ');
    return { path: record.slice(tab + 1), mode, object, stage };
  });
  const unmerged = [...new Set(entries.filter(({ stage }) => stage !== '0').map(({ path }) => path))];
  if (unmerged.length > 0) {
    const message = `the index has unmerged files: ${quoteAll(unmerged)}`;
    throw new Refusal([
      finding('index-unmerged', wholeFile(''), message, 'resolve each conflict, then `git add` the file.'),
    ]);
  }
  // `git add --intent-to-add` lists a file as empty, but a commit leaves it out.
  if (!entries.some(({ object }) => EMPTY_BLOB.test(object))) return entries;
  const intended = new Set(
    records(['diff-files', '--name-only', '--diff-filter=A', '--ignore-submodules', '-z']),
  );
  return entries.filter(({ path }) => !intended.has(path));
}
