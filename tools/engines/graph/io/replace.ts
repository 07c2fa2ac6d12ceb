import { accessSync, constants, readFileSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';
import { sweepLeftovers, writeAtomically } from '../../../project/atomic-write.js';

// The lock is held only to compare and to rename, so one that is older than this was left by a killed process.
const LOCKING = { stale: 10_000, retries: { retries: 300, factor: 1, minTimeout: 50 } };

/** Replaces a file only if it still holds `expected`. Of several racing calls with one `expected`, one succeeds. */
export async function replaceIfUnchanged(path: string, expected: Buffer, content: Buffer): Promise<boolean> {
  // Renaming over a symbolic link would replace the link, and would get round a file's being read-only.
  const file = realpathSync(path);
  accessSync(file, constants.W_OK);
  accessSync(dirname(file), constants.W_OK);
  const unlock = await lock(file, LOCKING);
  try {
    if (!readFileSync(file).equals(expected)) return false;
    sweepLeftovers(dirname(file));
    writeAtomically(file, content);
    return true;
  } finally {
    await unlock();
  }
}
