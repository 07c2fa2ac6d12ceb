import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { disk } from './disk.js';
import { isSubmodule, isTop, mayBeSparse } from './git-folder.js';
import { openLeftOut } from './git-index.js';
import { attempt, type Failure, isFailure, MISSING, type Store, SUBMODULE } from './store.js';

/** Unlike `SUBMODULE`, it is not passed over: `generate` would remove the outputs of the documents in it. */
const SUBMODULE_LEFT_OUT: Failure = { failure: 'it is a submodule that the sparse checkout leaves out' };

export interface WorkTree extends Store {
  /** Whether a sparse checkout has this file only in git's index. */
  isLeftOut(file: string): boolean;
}

/**
 * The files on disk, and those that a sparse checkout leaves out, which git takes to be there and unchanged. It reads
 * the index once, so open it anew for each run.
 */
export function openWorkTree(): WorkTree {
  const leftOutIn = leftOutFinder();
  const holderOf = (file: string): Store | undefined => {
    // This runs for each file of a project, and `dirname` is slow.
    const leftOut = leftOutIn(file.slice(0, file.lastIndexOf(sep)) || sep);
    return leftOut?.identify?.(file) !== undefined && isMissing(attempt(() => lstatSync(file)))
      ? leftOut
      : undefined;
  };
  return {
    ignored: disk.ignored,
    isLeftOut: (file) => holderOf(file) !== undefined,
    identify: (file) => holderOf(file)?.identify?.(file),
    read: (file, limit) => (holderOf(file) ?? disk).read(file, limit),
    list(folder) {
      const [present, absent = MISSING] = [disk.list(folder), leftOutIn(folder)?.list(folder)];
      if (isMissing(present)) return absent === SUBMODULE ? SUBMODULE_LEFT_OUT : absent;
      if (!isFailure(present) && present.length === 0 && isSubmodule(folder)) return SUBMODULE;
      if (isFailure(present) || isFailure(absent)) return present;
      return [...new Map([...absent, ...present])];
    },
    follow(link) {
      const target = (holderOf(link) ?? disk).follow(link);
      // The link may lead to a file that is left out.
      if (!isMissing(target) || !leftOutIn(dirname(link))) return target;
      return attempt(() => resolve(dirname(link), readlinkSync(link)));
    },
    preload(files) {
      const holders = new Set(files.map(holderOf));
      for (const holder of holders) holder?.preload?.(files.filter((file) => holderOf(file) === holder));
    },
  };
}

/** Gives what is left out of the checkout that a folder is in. A submodule is a checkout of its own. */
function leftOutFinder(): (folder: string) => Store | undefined {
  const known = new Map<string, Store | undefined>();
  const find = (folder: string): Store | undefined => {
    if (isTop(folder)) return mayBeSparse(folder) ? openLeftOut(folder) : undefined;
    return dirname(folder) === folder ? undefined : leftOutIn(dirname(folder));
  };
  const leftOutIn = (folder: string): Store | undefined => {
    if (!known.has(folder)) known.set(folder, find(folder));
    return known.get(folder);
  };
  return leftOutIn;
}

function isMissing(answer: unknown): boolean {
  return isFailure(answer) && answer.failure === MISSING.failure;
}
