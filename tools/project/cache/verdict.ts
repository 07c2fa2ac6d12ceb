import type { Store } from '../stores/store.js';
import { readEntry } from './entries.js';
import { type Answers, type Observation, stillHold } from './observations.js';

// The fast path: if the store gives the same answers as in the last run, this run would print the same.

export interface CachedVerdict {
  readonly observations: readonly Observation[];
  readonly output: string;
  readonly exitCode: number;
}

export function verdictKey(cwd: string, args: readonly string[], isColoured: boolean): unknown[] {
  return ['verdict', cwd, args, isColoured];
}

/** The last run with this key, if nothing that it looked at has changed. */
export async function recallVerdict(
  key: readonly unknown[],
  open: () => Promise<Store>,
  answers: Answers,
): Promise<CachedVerdict | undefined> {
  const entry = readEntry(key);
  if (entry === undefined) return undefined;
  const verdict = JSON.parse(entry) as CachedVerdict;
  return stillHold(verdict.observations, await open(), answers) ? verdict : undefined;
}
