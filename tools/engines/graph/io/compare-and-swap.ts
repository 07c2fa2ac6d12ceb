import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const DRAFT = /^\.normark-(.+)-[\da-f-]{36}\.tmp$/s;
const LONGEST_PAUSE_MS = 2000;

/**
 * Replaces a file if it holds `expected`, or creates it if nothing is expected. Of racing calls, one succeeds.
 *
 * Each call writes a draft, deletes the drafts of the others, compares, and renames its own over the file. Of two calls
 * that overlap, the later to look deletes the other's draft, or else sees its content in the file. A lock would not do:
 * that of a killed process must lapse, and then two callers can take it over at once, or its holder can wake up.
 */
export async function compareAndSwap(
  file: string,
  expected: Buffer | undefined,
  content: Buffer,
): Promise<boolean> {
  for (let pause = 20; holds(file, expected); pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    if (trySwap(file, expected, content)) return true;
    // Callers that paused alike could go on deleting each other's drafts.
    await sleep(Math.random() * pause);
  }
  return false;
}

function holds(file: string, expected: Buffer | undefined): boolean {
  return expected ? readFileSync(file).equals(expected) : !existsSync(file);
}

function trySwap(file: string, expected: Buffer | undefined, content: Buffer): boolean {
  // On some disks, names that differ in case are one file.
  const [folder, name] = [dirname(file), basename(file).toLowerCase()];
  const own = `.normark-${name}-${randomUUID()}.tmp`;
  const draft = join(folder, own);
  try {
    writeFileSync(draft, content, { flag: 'wx', flush: true });
    return unlessDeleted(() => {
      chmodSync(draft, statSync(expected ? file : draft).mode);
      for (const other of readdirSync(folder))
        if (other !== own && DRAFT.exec(other)?.[1] === name) rmSync(join(folder, other), { force: true });
      if (!holds(file, expected)) return false;
      renameSync(draft, file);
      return true;
    });
  } finally {
    rmSync(draft, { force: true });
  }
}

function unlessDeleted(swap: () => boolean): boolean {
  try {
    return swap();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw error;
  }
}
