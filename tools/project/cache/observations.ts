import { isFailure, type Store } from '../stores/store.js';
import { digest } from './entries.js';
import { stampOf } from './stamp.js';

// A run is a function of its arguments and of the store's answers. These note the answers, and test them later.

type Question = 'list' | 'read' | 'follow' | 'ignored';
type Answer = ReturnType<Store[Question]>;

export interface Observation {
  readonly question: Question;
  readonly path: string;
  readonly limit: number;
  readonly fingerprint: string;
  /** For a file on disk. While it holds, the file need not be read again. */
  readonly stamp?: string;
}

/** What was learnt in testing observations on the disk, so that the run which follows need not ask again. */
export interface Answers {
  readonly files: Map<string, Observation>;
  readonly others: Map<string, { readonly observation: Observation; readonly answer: Answer }>;
  /** A file has changed since, so the run has seen two versions of it. */
  isOutdated: boolean;
}

export function noAnswers(): Answers {
  return { files: new Map(), others: new Map(), isOutdated: false };
}

/** An editor's store gives the same object until the file changes. */
const fingerprints = new WeakMap<object, string>();

export function fingerprintOf(answer: Answer): string {
  if (typeof answer === 'string') return digest(answer);
  if (isFailure(answer)) return answer.failure;
  const known = fingerprints.get(answer) ?? digest(Buffer.isBuffer(answer) ? answer : JSON.stringify(answer));
  fingerprints.set(answer, known);
  return known;
}

/** The same store, adding each answer that it gives to `observations`. */
export function observed(store: Store, observations: Observation[], answers?: Answers): Store {
  const ask = <Asked extends Exclude<Question, 'read'>>(question: Asked, path: string) => {
    const known = answers?.others.get(`${question} ${path}`);
    const answer = known?.answer ?? store[question](path);
    if (known && typeof answer === 'object') fingerprints.set(answer, known.observation.fingerprint);
    observations.push(known?.observation ?? { question, path, limit: 0, fingerprint: fingerprintOf(answer) });
    return answer as ReturnType<Store[Asked]>;
  };
  return {
    ...store,
    list: (folder) => ask('list', folder),
    follow: (link) => ask('follow', link),
    ignored: (folder) => ask('ignored', folder),
    identify(path) {
      const known = answers?.files.get(path);
      const fingerprint = known?.fingerprint ?? store.identify?.(path);
      if (fingerprint !== undefined)
        observations.push(known ?? { question: 'read', path, limit: 0, fingerprint });
      return fingerprint;
    },
    read(path, limit) {
      const identity = store.identify?.(path);
      const stamp = answers && identity === undefined ? stampOf(path) : undefined;
      const bytes = store.read(path, limit);
      const fingerprint = identity ?? fingerprintOf(bytes);
      const known = answers?.files.get(path);
      if (answers && known && known.fingerprint !== fingerprint) answers.isOutdated = true;
      observations.push({
        question: 'read',
        path,
        limit,
        fingerprint,
        stamp: isFailure(bytes) ? undefined : stamp,
      });
      return bytes;
    },
  };
}

/** Whether the store would give every answer again. */
export function stillHold(
  observations: readonly Observation[],
  store: Store,
  answers = noAnswers(),
): boolean {
  let holds = true;
  for (const earlier of observations) {
    const isRead = earlier.question === 'read';
    if (
      (isRead ? readAgain(earlier, store, answers) : askAgain(earlier, store, answers)) ===
      earlier.fingerprint
    )
      continue;
    holds = false;
    // Each file is listed before it is read, so one that has become a pipe is noticed before it could block. After a
    // mere edit the test goes on, since the run that follows needs the other answers too.
    if (!isRead) break;
  }
  return holds;
}

function readAgain(earlier: Observation, store: Store, { files }: Answers): string {
  const { path, limit } = earlier;
  const identity = store.identify?.(path);
  if (identity !== undefined) return identity;
  const stamp = stampOf(path);
  if (stamp !== undefined && stamp === earlier.stamp) {
    files.set(path, earlier);
    return earlier.fingerprint;
  }
  const bytes = store.read(path, limit);
  const fingerprint = fingerprintOf(bytes);
  if (!isFailure(bytes)) files.set(path, { ...earlier, fingerprint, stamp });
  return fingerprint;
}

function askAgain(earlier: Observation, store: Store, { others }: Answers): string {
  const { question, path } = earlier;
  const answer = store[question](path, 0);
  const fingerprint = fingerprintOf(answer);
  others.set(`${question} ${path}`, { observation: { ...earlier, fingerprint }, answer });
  return fingerprint;
}
