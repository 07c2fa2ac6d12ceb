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
  readonly exitCode: number;
}

/** What the store said while a verdict was tested, so that the run which follows need not read and hash it again. */
export type Answers = Map<string, readonly [answer: Answer, fingerprint: string]>;

export function verdictKey(cwd: string, args: readonly string[], isColoured: boolean): unknown[] {
  return ['verdict', cwd, args, isColoured];
}

/** An editor's store gives the same object until the file changes. */
const digests = new WeakMap<object, string>();

export function fingerprintOf(answer: Answer): string {
  if (typeof answer === 'string') return answer;
  if (isFailure(answer)) return answer.failure;
  const known = digests.get(answer) ?? digest(Buffer.isBuffer(answer) ? answer : JSON.stringify(answer));
  digests.set(answer, known);
  return known;
}

/** The same store, adding each answer that it gives to `observations`. */
export function observed(store: Store, observations: Observation[], earlier?: Answers): Store {
  const ask = <Asked extends Question>(question: Asked, path: string, limit = 0) => {
    const [known, hash] = earlier?.get(`${question} ${limit} ${path}`) ?? [];
    if (typeof known === 'object' && hash) digests.set(known, hash);
    const answer = known ?? store[question](path, limit);
    const identity = question === 'read' ? store.identify?.(path) : undefined;
    observations.push([question, path, limit, identity ?? fingerprintOf(answer)]);
    return answer as ReturnType<Store[Asked]>;
  };
  return {
    ...store,
    list: (folder) => ask('list', folder),
    read: (file, limit) => ask('read', file, limit),
    follow: (link) => ask('follow', link),
    ignored: (folder) => ask('ignored', folder),
    identify(file) {
      const identity = store.identify?.(file);
      if (identity !== undefined) observations.push(['read', file, 0, identity]);
      return identity;
    },
  };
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

/** Whether the store would give every answer again. */
export function stillHold(observations: readonly Observation[], store: Store, answers?: Answers): boolean {
  // Each file is listed before it is read, so one that has become a pipe is noticed before it could block.
  return observations.every(([question, path, limit, earlier]) => {
    const identity = question === 'read' ? store.identify?.(path) : undefined;
    if (identity !== undefined) return identity === earlier;
    const answer = store[question](path, limit);
    const fingerprint = fingerprintOf(answer);
    answers?.set(`${question} ${limit} ${path}`, [answer, fingerprint]);
    return fingerprint === earlier;
  });
}
