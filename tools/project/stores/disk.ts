import {
  closeSync,
  type Dirent,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
} from 'node:fs';
import { listIgnored } from './git.js';
import { type EntryType, type Failure, failureOf, type Store } from './store.js';

function attempt<Answer>(ask: () => Answer): Answer | Failure {
  try {
    return ask();
  } catch (error) {
    return failureOf(error);
  }
}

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

export const disk: Store = {
  list: (folder) =>
    attempt(() =>
      readdirSync(folder, { withFileTypes: true }).map((entry) => [entry.name, typeOf(entry)] as const),
    ),
  read: (file, limit) => attempt(() => readUpTo(file, limit)),
  follow: (link) => attempt(() => realpathSync(link)),
  ignored: listIgnored,
};
