import { isFailure, type Store } from '../stores/store.js';
import { digest, readEntry } from './entries.js';

// The fast path. A run is a function of its arguments and of the store's answers, so if the store gives the same
// answers again, the run would print the same. Contents are hashed: sizes and dates can stay while text changes.

type Question = 'list' | 'read' | 'follow' | 'ignored';
type Answer = ReturnType<Store[Question]>;
export type Observation = readonly [question: Question, path: string, limit: number, fingerprint: string];

export interface CachedVerdict {
  readonly observations: readonly Observation[];
  readonly output: string;
}

export function verdictKey(cwd: string, args: readonly string[], isColoured: boolean): unknown[] {
  return ['verdict', cwd, args, isColoured];
}

function fingerprint(store: Store, question: Question, path: string, ask: () => Answer): string {
  const identity = question === 'read' ? store.identify?.(path) : undefined;
  if (identity !== undefined) return identity;
  const answer = ask();
  if (isFailure(answer)) return answer.failure;
  return digest(Buffer.isBuffer(answer) ? answer : JSON.stringify(answer));
}

/** The same store, adding each answer that it gives to `observations`. */
export function observed(store: Store, observations: Observation[]): Store {
  const note = <Given extends Answer>(question: Question, path: string, answer: Given, limit = 0): Given => {
    observations.push([question, path, limit, fingerprint(store, question, path, () => answer)]);
    return answer;
  };
  return {
    ...store,
    list: (folder) => note('list', folder, store.list(folder)),
    read: (file, limit) => note('read', file, store.read(file, limit), limit),
    follow: (link) => note('follow', link, store.follow(link)),
    ignored: (folder) => note('ignored', folder, store.ignored(folder)),
  };
}

/** The output of the last passing run with this key, if nothing that it looked at has changed. */
export async function recallVerdict(
  key: readonly unknown[],
  open: () => Promise<Store>,
): Promise<string | undefined> {
  const entry = readEntry(key);
  if (entry === undefined) return undefined;
  const { observations, output } = JSON.parse(entry) as CachedVerdict;
  return stillHold(observations, await open()) ? output : undefined;
}

/** Whether the store would give every answer again. */
export function stillHold(observations: readonly Observation[], store: Store): boolean {
  // Each file is listed before it is read, so one that has become a pipe is noticed before it could block.
  return observations.every(
    ([question, path, limit, earlier]) =>
      fingerprint(store, question, path, () => store[question](path, limit)) === earlier,
  );
}
