import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { CATEGORIES, type Name } from '../../compile/occurrences.js';
import type { Finding } from '../../diagnostics/diagnostic.js';
import { OUTPUT_BYTES } from '../../diagnostics/limits.js';
import { digest } from '../cache/entries.js';
import { bytesOf, findObstacle, notWritten, type Rewrite, rewriteFile } from '../rewrite-file.js';
import { openWorkTree } from '../stores/checkout.js';
import { disk } from '../stores/disk.js';
import { overlay } from '../stores/overlay.js';
import { describeFailure, failureOf, isFailure, type Store } from '../stores/store.js';
import type { FileEdits } from './edits.js';
import { JOURNAL_FILE } from './unfinished.js';

// The journal holds what was asked and the old bytes, never the new ones. The next run plans the rename again, so it
// takes in what was edited since, and a journal from a stranger's branch can write nothing but a checked rename.
const journalSchema = z.object({
  target: z.object({
    definition: z.string(),
    member: z.string().optional(),
    within: z.array(z.string()).readonly().optional(),
    category: z.enum(CATEGORIES).optional(),
  }),
  newName: z.string(),
  files: z.array(z.object({ real: z.string(), before: z.base64(), digestAfter: z.string() })),
});

export type Journal = z.output<typeof journalSchema>;

/** Undefined for one that is cut short: its run was killed before it wrote any other file. */
export function readJournal(root: string): Journal | undefined {
  const bytes = disk.read(join(root, JOURNAL_FILE), OUTPUT_BYTES);
  try {
    return isFailure(bytes) ? undefined : journalSchema.parse(JSON.parse(bytes.toString()));
  } catch {
    return undefined;
  }
}

/** The work tree as it was before the interrupted run: without its journal, and with the old bytes of what it wrote. */
export function storeBefore({ files }: Journal, root: string): Store {
  const written = files.filter(({ real, digestAfter }) => {
    const bytes = disk.read(join(root, real), OUTPUT_BYTES);
    return !isFailure(bytes) && digest(bytes) === digestAfter;
  });
  const store = overlay(
    openWorkTree(),
    new Map(written.map(({ real, before }) => [join(root, real), Buffer.from(before, 'base64')])),
  );
  return {
    ...store,
    list(folder) {
      const listing = store.list(folder);
      return folder === root && !isFailure(listing)
        ? listing.filter(([name]) => name !== JOURNAL_FILE)
        : listing;
    },
  };
}

export function removeJournal(root: string): void {
  rmSync(join(root, JOURNAL_FILE), { force: true });
}

function rewriteOf({ file, real, before, edits }: FileEdits, root: string): Rewrite {
  return { path: join(root, real), name: file, ...bytesOf(before, edits) };
}

/** Writes every file or, having put back those that it wrote, says why not. */
export async function writeAll(
  root: string,
  target: Name,
  newName: string,
  files: readonly FileEdits[],
): Promise<Finding[]> {
  const rewrites = files.map((file) => rewriteOf(file, root));
  const obstacles = rewrites.flatMap((rewrite) => findObstacle(rewrite) ?? []);
  if (obstacles.length > 0) return obstacles;
  const entries = files.map(({ real, before, edits }) => {
    const bytes = bytesOf(before, edits);
    return { real, before: bytes.before?.toString('base64') ?? '', digestAfter: digest(bytes.after) };
  });
  const unrecorded = writeJournal(root, { target, newName, files: entries });
  if (unrecorded) return [unrecorded];
  for (const [index, rewrite] of rewrites.entries()) {
    const failure = await rewriteFile(rewrite);
    if (!failure) continue;
    const stuck = await putBack(rewrites.slice(0, index));
    if (stuck.length === 0) removeJournal(root);
    return [failure, ...stuck];
  }
  removeJournal(root);
  return [];
}

/** Writes the files that an interrupted run did not reach. The journal stays until all are done. */
export async function writeRest(root: string, files: readonly FileEdits[]): Promise<Finding[]> {
  for (const file of files) {
    const failure = await rewriteFile(rewriteOf(file, root));
    if (failure) return [failure];
  }
  removeJournal(root);
  return [];
}

function writeJournal(root: string, journal: Journal): Finding | undefined {
  try {
    writeFileSync(join(root, JOURNAL_FILE), JSON.stringify(journal), { flag: 'wx', flush: true });
    return undefined;
  } catch (error) {
    const failure = failureOf(error);
    const isRival = failure.failure === 'EEXIST';
    if (!isRival) removeJournal(root);
    const reason = isRival ? 'another rename is running' : describeFailure(failure);
    return notWritten(
      JOURNAL_FILE,
      reason,
      'no file has changed. Run the command again once that is settled.',
    );
  }
}

async function putBack(written: readonly Rewrite[]): Promise<Finding[]> {
  const failures: Finding[] = [];
  for (const { before, after, ...file } of written) {
    const failure = before && (await rewriteFile({ ...file, before: after, after: before }));
    if (failure)
      failures.push({ ...failure, help: 'it keeps the new name. Run the same rename again to finish it.' });
  }
  return failures;
}
