import type { Document } from '../../markdown/document.js';
import { type CachedDocument, type Contents, readContents, writeContents } from './contents.js';
import { readEntryBytes } from './entries.js';
import type { Steps } from './steps.js';
import { mergeVersions, TREE_TOPIC } from './tree-version.js';
import { writeEntry } from './write-entry.js';

/** Commands differ in what they use, so an entry is kept for a while after a run that had no use for it. */
const MOST_IDLE_RUNS = { step: 50, document: 5 };
/** An edit changes little, so that is written apart from the whole, until it has grown to this share of it. */
const LARGEST_RECENT_SHARE = 1 / 8;

/** What one run leaves for the next in the same project: the documents that it parsed, and the steps that it took. */
export class ProjectCache {
  readonly steps: Steps;
  readonly #documents: Map<string, CachedDocument>;
  readonly #key?: readonly unknown[];
  readonly #recent: Contents;
  #isDiscarded = false;
  readonly #parsed = new Set<string>();

  /** Without a key it lasts only as long as the process, and touches no file. */
  constructor(key?: readonly unknown[]) {
    const read = (part: string): Contents => readContents(key && readEntryBytes([...key, part]));
    const [whole, recent] = [read('whole'), read('recent')];
    // Every entry names what it was made from, so the two need not belong together.
    for (const step of recent.steps.all()) whole.steps.add(step);
    for (const [name, document] of recent.documents) whole.documents.set(name, document);
    this.steps = {
      table: whole.steps,
      tree: mergeVersions(whole.tree, recent.tree),
      runs: Math.max(whole.runs, recent.runs),
      fresh: new Set(),
    };
    this.#documents = whole.documents;
    this.#recent = recent;
    this.#key = key;
  }

  recallDocument(name: string): Document | undefined {
    const cached = this.#documents.get(name);
    if (cached) cached.usedIn = this.steps.runs;
    return cached?.document;
  }

  keepDocument(name: string, document: Document): void {
    this.#documents.set(name, { document, usedIn: this.steps.runs });
    this.#parsed.add(name);
  }

  /** For a run that might give another answer if it were repeated. */
  discard(): void {
    this.#isDiscarded = true;
  }

  /** Ends a run. Returns whether it was one that can be repeated. */
  close(): boolean {
    const { steps } = this;
    const isRepeatable = !this.#isDiscarded;
    if (!isRepeatable) {
      steps.table.forget((step) => steps.fresh.has(step));
      for (const name of this.#parsed) this.#documents.delete(name);
    }
    steps.runs += 1;
    if (!this.#key) forgetIdle({ runs: steps.runs, steps: steps.table, documents: this.#documents });
    else if (isRepeatable && steps.fresh.size + this.#parsed.size > 0) this.#save(this.#key);
    steps.fresh.clear();
    this.#parsed.clear();
    this.#isDiscarded = false;
    return isRepeatable;
  }

  #save(key: readonly unknown[]): void {
    const { table, fresh, runs, tree } = this.steps;
    for (const step of fresh) this.#recent.steps.add(step);
    for (const name of this.#parsed)
      this.#recent.documents.set(name, this.#documents.get(name) as CachedDocument);
    const whole = { tree, runs, steps: table, documents: this.#documents };
    const recent = { ...this.#recent, tree, runs };
    const write = (part: string, contents: Contents): void =>
      writeEntry([...key, part], writeContents(forgetOtherTrees(forgetIdle(contents))));
    const isLarge = sizeOf(recent) > sizeOf(whole) * LARGEST_RECENT_SHARE;
    if (isLarge) write('whole', whole);
    write('recent', isLarge ? readContents(undefined) : recent);
  }
}

function sizeOf({ steps, documents }: Contents): number {
  return steps.size + documents.size;
}

/**
 * An entry holds the questions of only one version of the tree. If it kept a step of an earlier one, a slower run could
 * bring that version back, without the questions that the step had added.
 */
function forgetOtherTrees(contents: Contents): Contents {
  contents.steps.forget(({ facts }) =>
    facts.some(([topic, , answer]) => topic === TREE_TOPIC && answer !== contents.tree?.version),
  );
  return contents;
}

function forgetIdle(contents: Contents): Contents {
  const { runs, steps, documents } = contents;
  steps.forget(({ usedIn }) => runs - usedIn > MOST_IDLE_RUNS.step);
  for (const [name, { usedIn }] of documents)
    if (runs - usedIn > MOST_IDLE_RUNS.document) documents.delete(name);
  return contents;
}
