import { readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../atomic-write.js';
import { entryPath, sealOf } from './entries.js';

/** Agents come and go with their worktrees, and each leaves entries behind. */
const KEPT_MILLISECONDS = 14 * 24 * 60 * 60 * 1000;

export function writeEntry(key: readonly unknown[], body: Buffer): void {
  const path = entryPath(key);
  if (path === undefined) return;
  try {
    const isNew = !statSync(path, { throwIfNoEntry: false });
    writeAtomically(path, Buffer.concat([Buffer.from(sealOf(body)), body]));
    if (!isNew) return;
    removeOldEntries(dirname(path));
    // Some CI systems put the cache folder inside the checkout.
    writeAtomically(join(dirname(path), '.gitignore'), '*\n');
  } catch {
    // A cache that cannot be written only makes the next run slower.
  }
}

function removeOldEntries(folder: string): void {
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    if (Date.now() - statSync(path).mtimeMs > KEPT_MILLISECONDS) rmSync(path, { force: true });
  }
}
