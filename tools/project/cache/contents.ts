import type { Document } from '../../markdown/document.js';
import type { Step } from './steps.js';

// A project's cache as bytes: one line of JSON, and then the body of each document.

/** Most of a document's size, and needed only by the steps that are not remembered. */
type Body = Pick<Document, 'blocks' | 'links' | 'anchors'>;
type Head = Omit<Document, keyof Body>;

export interface CachedDocument {
  readonly document: Document;
  /** The number of the last run that used it. */
  usedIn: number;
  /** As it was read, so that it can be written again without being opened. */
  readonly stored?: { readonly head: Head; readonly body: Buffer };
}

export interface Contents {
  readonly runs: number;
  readonly steps: Map<string, Step>;
  readonly documents: Map<string, CachedDocument>;
}

interface FirstLine {
  readonly runs: number;
  readonly steps: readonly (readonly [name: string, step: Step])[];
  readonly documents: readonly { name: string; usedIn: number; head: Head; length: number }[];
}

export function readContents(bytes: Buffer | undefined): Contents {
  if (!bytes) return { runs: 0, steps: new Map(), documents: new Map() };
  let end = bytes.indexOf('\n') + 1;
  const line: FirstLine = JSON.parse(bytes.toString('utf8', 0, end));
  const documents = new Map<string, CachedDocument>();
  for (const { name, usedIn, head, length } of line.documents) {
    const body = bytes.subarray(end, end + length);
    documents.set(name, { document: documentOf(head, body), usedIn, stored: { head, body } });
    end += length;
  }
  return { runs: line.runs, steps: new Map(line.steps), documents };
}

function documentOf(head: Head, bytes: Buffer): Document {
  let body: Body | undefined;
  const open = (): Body => {
    body ??= JSON.parse(bytes.toString()) as Body;
    return body;
  };
  return {
    ...head,
    get blocks() {
      return open().blocks;
    },
    get links() {
      return open().links;
    },
    get anchors() {
      return open().anchors;
    },
  };
}

export function writeContents({ runs, steps, documents }: Contents): Buffer {
  const bodies: Buffer[] = [];
  const heads = Array.from(documents, ([name, { document, usedIn, stored }]) => {
    const { head, body } = stored ?? split(document);
    bodies.push(body);
    return { name, usedIn, head, length: body.length };
  });
  const line: FirstLine = { runs, steps: [...steps], documents: heads };
  return Buffer.concat([Buffer.from(`${JSON.stringify(line)}\n`), ...bodies]);
}

function split({ blocks, links, anchors, ...head }: Document): { head: Head; body: Buffer } {
  return { head, body: Buffer.from(JSON.stringify({ blocks, links, anchors } satisfies Body)) };
}
