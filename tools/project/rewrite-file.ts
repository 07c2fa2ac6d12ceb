import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { type Finding, finding, wholeFile } from '../diagnostics/diagnostic.js';
import { type Edit, spliceStored } from '../emit/splice.js';
import { compareAndSwap, holds } from './compare-and-swap.js';
import { describeFailure, failureOf } from './stores/store.js';
import { encode, type TextFile } from './text-file.js';

/** A change to a file that a person owns, such as a document, a graph or the configuration. */
export interface Rewrite {
  /** Absolute. */
  readonly path: string;
  /** As diagnostics name it. */
  readonly name: string;
  /** As it was read, or nothing if it did not exist. */
  readonly before: Buffer | undefined;
  readonly after: Buffer;
}

/** `outrun` means that the file changed after it was read, and is as the other writer left it. */
export type Rewritten = 'written' | 'outrun' | Finding;

const ANY_WRITE_BIT = 0o222;

/** The edits are made for `file.text`. The file keeps its encoding and its line endings. */
export function bytesOf(
  file: TextFile | undefined,
  edits: readonly Edit[],
): Pick<Rewrite, 'before' | 'after'> {
  const { stored = '', encoding = 'utf-8' } = file ?? {};
  return { before: file && encode(stored, encoding), after: encode(spliceStored(stored, edits), encoding) };
}

/**
 * Replaces the file in one step, keeping its owner, its mode and any symbolic link to it. Otherwise it leaves the file
 * as it is, and returns the reason. It is no fault if another run has already made the same change.
 */
export async function rewriteFile(rewrite: Rewrite): Promise<Finding | undefined> {
  const outcome = await tryRewrite(rewrite);
  if (outcome === 'written') return undefined;
  // Only the same change leaves the file with the content that it was to get.
  return outcome === 'outrun' ? findObstacle({ ...rewrite, before: rewrite.after }) : outcome;
}

/** For a caller that reads the file again when it is outrun. Of racing calls that read the same content, one writes. */
export async function tryRewrite({ path, name, before, after }: Rewrite): Promise<Rewritten> {
  try {
    const refusal = before && findRefusal(path, name);
    if (refusal) return refusal;
    // Renaming over a symbolic link would replace the link.
    return (await compareAndSwap(before ? realpathSync(path) : path, before, after)) ? 'written' : 'outrun';
  } catch (error) {
    return describeError(name, error, before !== undefined);
  }
}

/** What `rewriteFile` would refuse, found without writing. A change to several files asks this of all of them first. */
export function findObstacle({ path, name, before, after }: Rewrite): Finding | undefined {
  try {
    const refusal = before && findRefusal(path, name);
    if (refusal) return refusal;
    return holds(path, before) || holds(path, after) ? undefined : changedMeanwhile(name);
  } catch (error) {
    return describeError(name, error, before !== undefined);
  }
}

export function notWritten(name: string, reason: string, help: string): Finding {
  return finding('write-failed', wholeFile(name), `${name} could not be written: ${reason}`, help);
}

function changedMeanwhile(name: string): Finding {
  return notWritten(
    name,
    'it changed while normark was running',
    'that change is kept. Run the command again.',
  );
}

function findRefusal(path: string, name: string): Finding | undefined {
  const status = statSync(path);
  if (!status.isFile()) return notWritten(name, 'it is a device or a pipe', 'use an ordinary file.');
  // The superuser may write anything, so the mode is read as well.
  if ((status.mode & ANY_WRITE_BIT) === 0)
    return notWritten(name, 'it is read-only', 'make it writable, and run the command again.');
  accessSync(path, constants.W_OK);
  if (status.nlink <= 1) return undefined;
  // Writing in place would keep the links, but a killed run or a full disk would then leave half a file.
  return notWritten(
    name,
    'it has hard links, which would keep the old text',
    'turn its other names into symbolic links, or replace it with a copy of itself.',
  );
}

function describeError(name: string, error: unknown, existed: boolean): Finding {
  const failure = failureOf(error);
  if (existed && failure.failure === 'ENOENT')
    return notWritten(name, 'it was renamed or deleted while normark was running', 'run the command again.');
  if ((error as NodeJS.ErrnoException).syscall === 'chown')
    return notWritten(name, 'it would lose its owner or its group', 'run the command as its owner.');
  const help = 'nothing in it has changed. Run the command again once that is settled.';
  return notWritten(name, describeFailure(failure), help);
}
