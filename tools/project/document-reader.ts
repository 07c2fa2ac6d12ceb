import { finding, wholeFile } from '../diagnostics/diagnostic.js';
import { MEGABYTE, nestedTooDeeply } from '../diagnostics/limits.js';
import { type Detail, type Document, emptyDocument } from '../markdown/document.js';
import { mayHaveComments } from '../markdown/mentions.js';
import type { Page } from '../markdown/position.js';
import { digest, readEntry } from './cache/entries.js';
import { writeEntry } from './cache/write-entry.js';
import { withinCpuTime } from './cpu-time.js';

export interface DocumentReader {
  read(page: Page, detail: Detail): Promise<Document>;
  /** Stores what this run read, if any of it was new. */
  save(): void;
}

/** Parses each text once. With a `cacheRoot`, it remembers the results between runs. */
export function documentReader(cacheRoot?: string): DocumentReader {
  const cacheKey = cacheRoot === undefined ? undefined : ['documents', cacheRoot];
  const lines = (cacheKey && readEntry(cacheKey))?.split('\n') ?? [];
  const stored = new Map(lines.map((line) => [line.slice(0, line.indexOf('\t')), line]));
  const used = new Map<string, string>();
  let isChanged = false;
  return {
    async read(page, detail) {
      const key = cacheKey ? digest(`${detail}\0${page.file}\0${page.text}`) : '';
      const line = cacheKey && (stored.get(key) ?? used.get(key));
      if (line) {
        used.set(key, line);
        return JSON.parse(line.slice(key.length + 1)) as Document;
      }
      const document = await parseWithinTime(page, detail);
      // A time-out depends on the machine's speed, so it is never remembered.
      if (!document) return tooSlow(page);
      if (cacheKey) used.set(key, `${key}\t${JSON.stringify(document)}`);
      isChanged = true;
      return document;
    },
    save() {
      if (cacheKey && isChanged) writeEntry(cacheKey, [...used.values()].join('\n'));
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
