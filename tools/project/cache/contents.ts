import { type Document, emptyDocument } from '../../markdown/document.js';
import { asciiJson } from './entries.js';
import { type Step, StepTable } from './step-table.js';
import type { TreeVersion } from './tree-version.js';

// A project's cache as bytes: one line of JSON, and then the body of each document.

/** Most of a document's size, and needed only by the steps that are not remembered. */
type Body = Pick<Document, 'blocks' | 'links' | 'anchors'>;
/** Without its empty lists. */
type Head = Partial<Omit<Document, keyof Body>>;

export interface CachedDocument {
  readonly document: Document;
  /** The number of the last run that used it. */
  usedIn: number;
  /** As it was read, so that it can be written again without being opened. */
  readonly stored?: { readonly head: Head; readonly body: Buffer };
}

export interface Contents {
  readonly tree?: TreeVersion;
  readonly runs: number;
  readonly steps: StepTable;
  readonly documents: Map<string, CachedDocument>;
}

interface FirstLine {
  readonly tree?: TreeVersion;
  readonly runs: number;
  readonly steps: readonly Step[];
  readonly documents: readonly { name: string; usedIn: number; head: Head; length: number }[];
}

const { blocks: _blocks, links: _links, anchors: _anchors, ...EMPTY } = emptyDocument('', []);

export function readContents(bytes: Buffer | undefined): Contents {
  if (!bytes) return { runs: 0, steps: new StepTable(), documents: new Map() };
  let end = bytes.indexOf('\n') + 1;
  const line: FirstLine = JSON.parse(bytes.toString('latin1', 0, end));
  const documents = new Map<string, CachedDocument>();
  for (const { name, usedIn, head, length } of line.documents) {
    const body = bytes.subarray(end, end + length);
    documents.set(name, { document: documentOf(head, body), usedIn, stored: { head, body } });
    end += length;
  }
  return { tree: line.tree, runs: line.runs, steps: new StepTable(line.steps), documents };
}

function documentOf(head: Head, bytes: Buffer): Document {
  let body: Body | undefined;
  const open = (): Body => {
    body ??= JSON.parse(bytes.toString()) as Body;
    return body;
  };
  return {
    ...EMPTY,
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

export function writeContents({ tree, runs, steps, documents }: Contents): Buffer {
  const bodies: Buffer[] = [];
  const heads = Array.from(documents, ([name, { document, usedIn, stored }]) => {
    const { head, body } = stored ?? split(document);
    bodies.push(body);
    return { name, usedIn, head, length: body.length };
  });
  const line: FirstLine = { tree, runs, steps: steps.all(), documents: heads };
  return Buffer.concat([Buffer.from(`${asciiJson(line)}\n`, 'latin1'), ...bodies]);
}

function split({ blocks, links, anchors, ...head }: Document): { head: Head; body: Buffer } {
  const filled = Object.entries(head).filter(([, value]) => !Array.isArray(value) || value.length > 0);
  return {
    head: Object.fromEntries(filled),
    body: Buffer.from(JSON.stringify({ blocks, links, anchors } satisfies Body)),
  };
}
