import { basename, dirname, join, relative, resolve } from 'node:path';
import { finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { FILE_BYTES } from '../../diagnostics/limits.js';
import { quoteAll } from '../../diagnostics/wording.js';
import { Refusal } from '../refusal.js';
import { openRepository, type Repository } from './git.js';
import { type EntryType, type Failure, type Store, SUBMODULE } from './store.js';

interface IndexEntry {
  readonly path: string;
  readonly mode: string;
  readonly object: string;
  readonly stage: string;
}

const MISSING: Failure = { failure: 'ENOENT' };

const TYPES: Readonly<Record<string, EntryType>> = { '120000': 'link', '160000': 'folder' };
/** The empty file, in SHA-1 and in SHA-256 repositories. */
const EMPTY_BLOB = /^(?:e69de29bb2d1d643|473a0f4c3be8a936)/;

/** What the next commit would hold. Nothing here writes to the repository or reads the work tree's files. */
export function openIndex(cwd: string): Store {
  const repository = openRepository(cwd);
  const entries = new Map(readEntries(repository).map((entry) => [join(repository.top, entry.path), entry]));
  const folders = foldersOf(entries, repository.top);
  const blobs = blobReader(repository);
  const read = (file: string, limit: number): Buffer | Failure => {
    const entry = entries.get(file);
    return entry ? blobs.read(entry.object, limit) : MISSING;
  };
  return {
    read,
    identify: (file) => entries.get(file)?.object,
    list: (folder) => folders.get(folder) ?? (entries.has(folder) ? SUBMODULE : MISSING),
    follow(link) {
      const target = read(link, FILE_BYTES);
      return Buffer.isBuffer(target) ? resolve(dirname(link), target.toString()) : target;
    },
    preload: (files) => blobs.preload(files.flatMap((file) => entries.get(file)?.object ?? [])),
  };
}

function readEntries(repository: Repository): IndexEntry[] {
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

function foldersOf(
  entries: ReadonlyMap<string, IndexEntry>,
  top: string,
): Map<string, [string, EntryType][]> {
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

/** Sizes come first, so that a file over its limit is refused without being loaded. */
function blobReader(repository: Repository): {
  preload(objects: readonly string[], limit?: number): void;
  read(object: string, limit: number): Buffer | Failure;
} {
  const sizes = new Map<string, number>();
  const contents = new Map<string, Buffer>();
  const ask = (flag: string, objects: readonly string[]): Buffer =>
    objects.length > 0
      ? repository.run(['cat-file', flag, '--buffer'], `${objects.join('\n')}\n`)
      : Buffer.alloc(0);
  const preload = (objects: readonly string[], limit = FILE_BYTES): void => {
    const wanted = [...new Set(objects)].filter((object) => !contents.has(object));
    for (const line of ask(
      '--batch-check',
      wanted.filter((object) => !sizes.has(object)),
    )
      .toString()
      .split('\n')) {
      const [object = '', type, size] = line.split(' ');
      if (type === 'blob') sizes.set(object, Number(size));
    }
    const small = wanted.filter((object) => (sizes.get(object) ?? Number.POSITIVE_INFINITY) <= limit);
    const output = ask('--batch', small);
    let offset = 0;
    for (const object of small) {
      const start = output.indexOf('\n', offset) + 1;
      offset = start + (sizes.get(object) ?? 0) + 1;
      contents.set(object, output.subarray(start, offset - 1));
    }
  };
  return {
    preload,
    read(object, limit) {
      preload([object], limit);
      return (sizes.get(object) ?? 0) > limit ? { failure: 'EFBIG' } : (contents.get(object) ?? MISSING);
    },
  };
}
