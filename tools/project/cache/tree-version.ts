import { randomUUID } from 'node:crypto';
import type { TreeStore } from '../stores/store.js';
import { fingerprintOf } from './observations.js';

// A step asks about many names, and names seldom change. So steps do not note each such question: they all depend on one
// version of the tree, which lasts for as long as every question that any of them has asked gets the same answer.

type Question = keyof TreeStore;

/** The topic of the question whose answer is the version. */
export const TREE_TOPIC = 'tree';

export interface TreeVersion {
  readonly version: string;
  readonly asked: [question: Question, path: string, fingerprint: string][];
}

function newTreeVersion(): TreeVersion {
  return { version: randomUUID(), asked: [] };
}

/** Two runs at once may each have added to one version. Of two versions, the steps of the earlier are lost. */
export function mergeVersions(earlier: TreeVersion | undefined, later: TreeVersion | undefined): TreeVersion {
  if (!earlier || earlier.version !== later?.version) return later ?? earlier ?? newTreeVersion();
  const distinct = new Map([...earlier.asked, ...later.asked].map((one) => [one.join('\0'), one]));
  return { version: later.version, asked: [...distinct.values()] };
}

/** Starts a new version if the tree has changed. Returns the same store, adding each new question to the version. */
export function followTree(store: TreeStore, holder: { tree: TreeVersion }): TreeStore {
  const answers = new Map<string, ReturnType<TreeStore[Question]>>();
  const isSame = holder.tree.asked.every(([question, path, earlier]) => {
    const answer = answers.get(`${question} ${path}`) ?? store[question](path);
    answers.set(`${question} ${path}`, answer);
    return fingerprintOf(answer) === earlier;
  });
  if (!isSame) holder.tree = newTreeVersion();
  const { asked } = holder.tree;
  const noted = new Set(isSame ? answers.keys() : []);
  const ask = <Asked extends Question>(question: Asked, path: string) => {
    const key = `${question} ${path}`;
    const answer = answers.get(key) ?? store[question](path);
    if (!noted.has(key)) asked.push([question, path, fingerprintOf(answer)]);
    answers.set(key, answer);
    noted.add(key);
    return answer as ReturnType<TreeStore[Asked]>;
  };
  return {
    list: (path) => ask('list', path),
    follow: (path) => ask('follow', path),
    ignored: (path) => ask('ignored', path),
  };
}
