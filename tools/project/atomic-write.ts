import { randomInt } from 'node:crypto';
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { isDraft } from './compare-and-swap.js';
import { failureOf } from './stores/store.js';

// The temporary file's name is ours alone, which no library offers. Only so can a later run remove what a killed
// one left behind, with no risk of taking a person's `notes.md.20240101` for litter.
const TEMPORARY = /^\.normark-(\d+)-\d+\.tmp$/;

/**
 * For files that normark owns; a person's file goes through `rewriteFile`. A reader sees the old content or the new,
 * never a part. An existing file keeps its permissions.
 */
export function writeAtomically(file: string, content: string | Buffer): void {
  const temporary = join(dirname(file), `.normark-${process.pid}-${randomInt(2 ** 32)}.tmp`);
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(temporary, content, { flag: 'wx' });
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing) chmodSync(temporary, existing.mode);
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Removes the temporary files of runs that were killed. */
export function sweepLeftovers(folder: string): void {
  for (const name of readdirSync(folder)) {
    const owner = TEMPORARY.exec(name)?.[1];
    const isLeftover = owner === undefined ? isDraft(name) : !isRunning(Number(owner));
    if (isLeftover) rmSync(join(folder, name), { force: true });
  }
}

/** Removes a folder of the project and those above it, as far as they are empty and `mayGo`. */
export function removeEmptyFolders(folder: string, root: string, mayGo = (_folder: string) => true): void {
  for (let path = folder; path !== '.' && mayGo(path); path = posix.dirname(path)) {
    try {
      rmdirSync(join(root, path));
    } catch (error) {
      if (failureOf(error).failure !== 'ENOENT') return;
    }
  }
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
