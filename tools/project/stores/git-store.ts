import { basename, dirname, join, relative, resolve } from 'node:path';
import { FILE_BYTES } from '../../diagnostics/limits.js';
import type { Repository } from './git.js';
import { BlobReader, type FetchCommand, type GitEntry } from './git-blobs.js';
import { type EntryType, type Failure, MISSING, type Store, SUBMODULE } from './store.js';

const TYPES: Readonly<Record<string, EntryType>> = { '120000': 'link', '160000': 'folder' };

/** Nothing here writes to the repository or reads the work tree's files. */
export function gitStore(
  repository: Repository,
  files: readonly GitEntry[],
  fetchCommand: FetchCommand,
): Store {
  const entries = new Map(files.map((entry) => [join(repository.top, entry.path), entry]));
  const folders = foldersOf(entries, repository.top);
  const blobs = new BlobReader(repository, fetchCommand);
  const read = (file: string, limit: number): Buffer | Failure => {
    const entry = entries.get(file);
    return entry ? blobs.read(entry, limit) : MISSING;
  };
  return {
    read,
    ignored: () => [],
    identify: (file) => entries.get(file)?.object,
    list: (folder) => folders.get(folder) ?? (entries.has(folder) ? SUBMODULE : MISSING),
    follow(link) {
      const target = read(link, FILE_BYTES);
      return Buffer.isBuffer(target) ? resolve(dirname(link), target.toString()) : target;
    },
    // A submodule's entry names a commit of another repository.
    preload: (files) =>
      blobs.preload(
        files.flatMap((file) => entries.get(file) ?? []).filter(({ mode }) => TYPES[mode] !== 'folder'),
      ),
  };
}

function foldersOf(entries: ReadonlyMap<string, GitEntry>, top: string): Map<string, [string, EntryType][]> {
  const folders = new Map<string, [string, EntryType][]>([[top, []]]);
  const add = (path: string, type: EntryType): void => {
    const parent = dirname(path);
    if (!folders.has(parent) && !relative(top, parent).startsWith('../')) {
      folders.set(parent, []);
      add(parent, 'folder');
    }
    folders.get(parent)?.push([basename(path), type]);
  };
  for (const [path, { mode }] of entries) add(path, TYPES[mode] ?? 'file');
  return folders;
}
