import { closeSync, type Dirent, fstatSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { listIgnored } from './git.js';
import { composedName, realPath } from './names.js';
import { attempt, type EntryType, type Failure, type Store } from './store.js';

function typeOf(entry: Dirent): EntryType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

/** Smaller than any limit. Most files fit, and then need no call to ask for their size. */
const scratch = Buffer.allocUnsafe(64 * 1024);

function readUpTo(file: string, limit: number): Buffer | Failure {
  const descriptor = openSync(file, 'r');
  try {
    const start = Buffer.from(scratch.subarray(0, readSync(descriptor, scratch)));
    if (start.length < scratch.length) return start;
    return fstatSync(descriptor).size > limit
      ? { failure: 'EFBIG' }
      : Buffer.concat([start, readFileSync(descriptor)]);
  } finally {
    closeSync(descriptor);
  }
}

function listFolder(folder: string): [string, EntryType][] {
  const entries = readdirSync(folder, { withFileTypes: true });
  const isListed = (name: string): boolean => entries.some((entry) => entry.name === name);
  return entries.map((entry) => [composedName(folder, entry.name, isListed), typeOf(entry)]);
}

/** Only what is on the disk. To read a project, use `openWorkTree`, which knows of sparse checkouts. */
export const disk: Store = {
  list: (folder) => attempt(() => listFolder(folder)),
  read: (file, limit) => attempt(() => readUpTo(file, limit)),
  follow: (link) => attempt(() => realPath(link)),
  ignored: listIgnored,
};
