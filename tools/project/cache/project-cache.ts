import type { Document } from '../../markdown/document.js';
import { type CachedDocument, readContents, writeContents } from './contents.js';
import { readEntryBytes } from './entries.js';
import type { Step, Steps } from './steps.js';
import { writeEntry } from './write-entry.js';

/** Commands differ in what they use, so an entry is kept for a while after a run that had no use for it. */
const MOST_IDLE_RUNS = { step: 50, document: 5 };

/** What one run leaves for the next in the same project: the documents that it parsed, and the steps that it took. */
export class ProjectCache {
  readonly steps: Steps;
  readonly #documents: Map<string, CachedDocument>;
  readonly #key?: readonly unknown[];
  #hasNewDocuments = false;
  #isDiscarded = false;

  /** Without a key it lasts only as long as the process, and touches no file. */
  constructor(key?: readonly unknown[]) {
    const bytes = key && readEntryBytes(key);
    const { runs = 0, steps, documents } = bytes ? readContents(bytes) : {};
    this.steps = { byName: steps ?? new Map<string, Step>(), runs, isChanged: false };
    this.#documents = documents ?? new Map();
    this.#key = key;
  }

  recallDocument(name: string): Document | undefined {
    const cached = this.#documents.get(name);
    if (cached) cached.usedIn = this.steps.runs;
    return cached?.document;
  }

  keepDocument(name: string, document: Document): void {
    this.#documents.set(name, { document, usedIn: this.steps.runs });
    this.#hasNewDocuments = true;
  }

  /** For a run that might give another answer if it were repeated. */
  discard(): void {
    this.#isDiscarded = true;
  }

  /** Ends a run. Returns whether it was one that can be repeated. */
  close(): boolean {
    const { steps } = this;
    const isRepeatable = !this.#isDiscarded;
    if (!isRepeatable) steps.byName.clear();
    forgetBefore(steps.runs - MOST_IDLE_RUNS.step, steps.byName);
    forgetBefore(steps.runs - MOST_IDLE_RUNS.document, this.#documents);
    steps.runs += 1;
    if (this.#key && (steps.isChanged || this.#hasNewDocuments))
      writeEntry(
        this.#key,
        writeContents({ runs: steps.runs, steps: steps.byName, documents: this.#documents }),
      );
    this.#isDiscarded = false;
    return isRepeatable;
  }
}

function forgetBefore(run: number, entries: Map<string, { readonly usedIn: number }>): void {
  entries.forEach(({ usedIn }, name) => {
    if (usedIn < run) entries.delete(name);
  });
}
