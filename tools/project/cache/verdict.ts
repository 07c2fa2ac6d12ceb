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
export type Answers = Readonly<Record<Question, Map<string, Given>>>;

interface Given {
  readonly limit: number;
  readonly answer: Answer;
  readonly fingerprint: string;
}

export function noAnswers(): Answers {
  return { list: new Map(), read: new Map(), follow: new Map(), ignored: new Map() };
}

export function verdictKey(cwd: string, args: readonly string[], isColoured: boolean): unknown[] {
  return ['verdict', cwd, args, isColoured];
}

function hashOf(answer: Answer): string {
  if (Buffer.isBuffer(answer)) return digest(answer);
  return isFailure(answer) ? answer.failure : digest(JSON.stringify(answer));
}

/** An editor's store gives the same object until the file changes. */
const fingerprints = new WeakMap<object, string>();

export function fingerprintOf(answer: Answer): string {
  if (typeof answer === 'string') return hashOf(answer);
  if (!fingerprints.has(answer)) fingerprints.set(answer, hashOf(answer));
  return fingerprints.get(answer) as string;
}

/** The same store, adding each answer that it gives to `observations`. */
export function observed(store: Store, observations: Observation[], earlier = noAnswers()): Store {
  const ask = <Asked extends Question>(question: Asked, path: string, limit = 0) => {
    const given = earlier[question].get(path);
    const known = given?.limit === limit ? given : undefined;
    const answer = known?.answer ?? store[question](path, limit);
    const identity = !known && question === 'read' ? store.identify?.(path) : undefined;
    if (known && typeof answer === 'object') fingerprints.set(answer, known.fingerprint);
    observations.push([question, path, limit, known?.fingerprint ?? identity ?? fingerprintOf(answer)]);
    return answer as ReturnType<Store[Asked]>;
  };
  return {
    ...store,
    list: (folder) => ask('list', folder),
    read: (file, limit) => ask('read', file, limit),
    follow: (link) => ask('follow', link),
    ignored: (folder) => ask('ignored', folder),
    identify(file) {
      const identity = earlier.read.has(file) ? undefined : store.identify?.(file);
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
  let holds = true;
  for (const observation of observations) {
    if (isRepeated(observation, store, answers)) continue;
    holds = false;
    // Each file is listed before it is read, so one that has become a pipe is noticed before it could block. After a
    // mere edit, the run that follows needs the other answers too, and this is the quickest place to get them.
    if (!answers || observation[0] !== 'read') break;
  }
  return holds;
}

function isRepeated(observation: Observation, store: Store, answers?: Answers): boolean {
  const { 0: question, 1: path, 2: limit, 3: earlier } = observation;
  const identity = question === 'read' ? store.identify?.(path) : undefined;
  if (identity !== undefined) return identity === earlier;
  const answer = store[question](path, limit);
  const fingerprint = hashOf(answer);
  answers?.[question].set(path, { limit, answer, fingerprint });
  return fingerprint === earlier;
}
