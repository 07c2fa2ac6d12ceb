import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { readEntryBytes } from '../project/cache/entries.js';
import { writeEntry } from '../project/cache/write-entry.js';
import type * as Program from './program.js';

/** The names of the engines, each a group of commands. The bundler supplies them, since the registry is large. */
declare const NORMARK_ENGINES: readonly string[];

/**
 * A first `check` may find every page parsed already, and only a later one meets an edit. So the bytecode grows over
 * several runs, which the last byte of its entry counts.
 */
const RUNS_RECORDED = 2;

/**
 * In the built command this stands in for `program.ts`. It runs that file's bundle with the bytecode of an earlier
 * run, which saves a short run half of its time. Node has this built in only from version 22.
 */
export const run: typeof Program.run = async (args, answers) => {
  const filename = join(__dirname, 'program.cjs');
  // Bytecode exists only for the functions that have run, so each command keeps its own.
  const command = args.slice(0, NORMARK_ENGINES.includes(args[0] ?? '') ? 2 : 1);
  const key = args.includes('--no-cache') ? undefined : ['bytecode', process.version, ...command];
  const entry = key && readEntryBytes(key);
  const cachedData = entry?.subarray(0, -1);
  // The bundle is ASCII, which spares decoding it.
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  const bundle = {} as { exports: typeof Program };
  script.runInThisContext()(bundle, require, filename);
  await bundle.exports.run(args, answers);
  const runs = script.cachedDataRejected ? 0 : (entry?.at(-1) ?? 0);
  if (key && runs < RUNS_RECORDED)
    writeEntry(key, Buffer.concat([script.createCachedData(), Buffer.of(runs + 1)]));
};
