import type { Store } from '../stores/store.js';
import { asciiJson, readEntryBytes } from './entries.js';
import { type Answers, type Observation, stillHold } from './observations.js';

// The fast path: if the store gives the same answers as in the last run, this run would print the same.

export interface CachedVerdict {
  readonly observations: readonly Observation[];
  readonly output: Buffer;
  readonly exitCode: number;
}

export function verdictKey(cwd: string, args: readonly string[], isColoured: boolean): unknown[] {
  return ['verdict', cwd, args, isColoured];
}

/** One line of JSON, and then the output as it was printed. */
export function verdictEntry({ output, ...rest }: CachedVerdict): Buffer {
  return Buffer.concat([Buffer.from(`${asciiJson(rest)}\n`, 'latin1'), output]);
}

/** The last run with this key, if nothing that it looked at has changed. */
export async function recallVerdict(
  key: readonly unknown[],
  open: () => Promise<Store>,
  answers: Answers,
): Promise<CachedVerdict | undefined> {
  const entry = readEntryBytes(key);
  if (entry === undefined) return undefined;
  const end = entry.indexOf('\n') + 1;
  const verdict: CachedVerdict = {
    ...JSON.parse(entry.toString('latin1', 0, end)),
    output: entry.subarray(end),
  };
  return stillHold(verdict.observations, await open(), answers) ? verdict : undefined;
}
