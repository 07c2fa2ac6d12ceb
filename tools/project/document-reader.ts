import { finding, wholeFile } from '../diagnostics/diagnostic.js';
import { MEGABYTE, nestedTooDeeply } from '../diagnostics/limits.js';
import { type Detail, type Document, emptyDocument } from '../markdown/document.js';
import { mayHaveComments } from '../markdown/mentions.js';
import type { Page } from '../markdown/position.js';
import { digest } from './cache/entries.js';
import type { ProjectCache } from './cache/project-cache.js';
import { withinCpuTime } from './cpu-time.js';

export interface DocumentReader {
  /** `fingerprint` names the text, where the caller has such a name already. */
  read(page: Page, detail: Detail, fingerprint?: string): Promise<Document>;
  /** The document, if that version of the file has been parsed before. */
  recall(file: string, detail: Detail, fingerprint: string): Document | undefined;
}

/** With a cache, it parses each text once. */
export function documentReader(cache?: ProjectCache): DocumentReader {
  const recall: DocumentReader['recall'] = (file, detail, fingerprint) =>
    cache?.recallDocument(`${detail} ${fingerprint} ${file}`);
  return {
    recall,
    async read(page, detail, fingerprint = cache ? digest(page.text) : '') {
      const known = recall(page.file, detail, fingerprint);
      if (known) return known;
      const document = await parseWithinTime(page, detail);
      if (document) cache?.keepDocument(`${detail} ${fingerprint} ${page.file}`, document);
      // A time-out depends on the machine's speed, so nothing that rests on it is remembered.
      else cache?.discard();
      return document ?? tooSlow(page);
    },
  };
}

const BASE_MILLISECONDS = 8000;
const MILLISECONDS_PER_MEGABYTE = 30_000;

let parser: typeof import('../markdown/read.js') | undefined;

/** Size, depth and density are the real limits. This is the backstop for a block that is small and still very slow. */
async function parseWithinTime(page: Page, detail: Detail): Promise<Document | undefined> {
  parser ??= await import('../markdown/read.js');
  const { readDocument } = parser;
  if (isQuickToParse(page.text, detail)) return readDocument(page, detail);
  const budget = BASE_MILLISECONDS + (MILLISECONDS_PER_MEGABYTE * page.text.length) / MEGABYTE;
  try {
    return withinCpuTime(budget, () => readDocument(page, detail));
  } catch (error) {
    if (error instanceof RangeError) return emptyDocument(page.file, [nestedTooDeeply(wholeFile(page.file))]);
    throw error;
  }
}

/** Only remark can be slow, on long runs of marks. Starting the timer takes a thread, which costs more than most parses. */
function isQuickToParse(text: string, detail: Detail): boolean {
  if (detail === 'outline' && !mayHaveComments(text)) return true;
  return text.length < 32_000 && (text.match(/[[\]()<>*_~`\\&]/g)?.length ?? 0) < 500;
}

function tooSlow({ file }: Page): Document {
  const help = 'split it, or look for a long run of brackets, stars or list markers.';
  return emptyDocument(file, [
    finding('limit-exceeded', wholeFile(file), `${file} takes too long to parse`, help),
  ]);
}
