import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  lstatSync,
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
/** A draft's name must fit on the disk. Files whose names start alike only make each other try again. */
const MOST_NAME_CHARACTERS = 48;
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

export function holds(file: string, expected: Buffer | undefined): boolean {
  return expected ? readFileSync(file).equals(expected) : !lstatSync(file, { throwIfNoEntry: false });
}

/** A draft can be deleted at any time: a call that is still running writes it again. */
export function isDraft(name: string): boolean {
  return DRAFT.test(name);
}

function trySwap(file: string, expected: Buffer | undefined, content: Buffer): boolean {
  // On some disks, names that differ in case are one file.
  const [folder, name] = [
    dirname(file),
    [...basename(file).toLowerCase()].slice(0, MOST_NAME_CHARACTERS).join(''),
  ];
  const own = `.normark-${name}-${randomUUID()}.tmp`;
  const draft = join(folder, own);
  try {
    // Until it has the file's own mode, the draft must not show a private file to others.
    writeFileSync(draft, content, { flag: 'wx', flush: true, ...(expected && { mode: 0o600 }) });
    return unlessDeleted(() => {
      if (expected) copyAccess(file, draft);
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

function copyAccess(file: string, draft: string): void {
  const [{ uid, gid, mode }, current] = [statSync(file), statSync(draft)];
  if (uid !== current.uid || gid !== current.gid) chownSync(draft, uid, gid);
  chmodSync(draft, mode);
}

function unlessDeleted(swap: () => boolean): boolean {
  try {
    return swap();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false;
    throw error;
  }
}
