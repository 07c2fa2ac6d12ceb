import { disk } from '../stores/disk.js';
import { isFailure, type Store } from '../stores/store.js';
import { digest, readEntry } from './entries.js';

// The fast path. A run is a function of its arguments and of the store's answers, so if the disk gives the same
// answers again, the run would print the same. Contents are hashed: sizes and dates can stay while text changes.

type Observation = readonly [
  question: 'list' | 'read' | 'follow',
  path: string,
  limit: number,
  answer: string,
];

export interface Verdict {
  readonly observations: readonly Observation[];
  readonly output: string;
}

function summarise(answer: ReturnType<Store[Observation[0]]>): string {
  if (isFailure(answer)) return answer.failure;
  return digest(Buffer.isBuffer(answer) ? answer : JSON.stringify(answer));
}

export function verdictKey(cwd: string, args: readonly string[], isColoured: boolean): unknown[] {
  return ['verdict', cwd, args, isColoured];
}

/** The disk, with a record of every answer that it gives. */
export function observeDisk(): { store: Store; observations: readonly Observation[] } {
  const observations: Observation[] = [];
  const note = <Answer extends ReturnType<Store[Observation[0]]>>(
    question: Observation[0],
    path: string,
    answer: Answer,
    limit = 0,
  ): Answer => {
    observations.push([question, path, limit, summarise(answer)]);
    return answer;
  };
  const store: Store = {
    list: (folder) => note('list', folder, disk.list(folder)),
    read: (file, limit) => note('read', file, disk.read(file, limit), limit),
    follow: (link) => note('follow', link, disk.follow(link)),
  };
  return { store, observations };
}

/** The output of the last passing run with this key, if nothing that it looked at has changed. */
export function recallVerdict(key: readonly unknown[]): string | undefined {
  const entry = readEntry(key);
  if (entry === undefined) return undefined;
  const { observations, output } = JSON.parse(entry) as Verdict;
  // Each file is listed before it is read, so one that has become a pipe is noticed before it could block.
  const isUnchanged = observations.every(
    ([question, path, limit, answer]) => summarise(disk[question](path, limit)) === answer,
  );
  return isUnchanged ? output : undefined;
}
