import type { Result } from '../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES } from '../diagnostics/limits.js';
import type { Original } from '../emit/pack/mirror.js';
import { type Detail, type Document, emptyDocument } from '../markdown/document.js';
import { mayAddressNormark } from '../markdown/mentions.js';
import type { DocumentReader } from './document-reader.js';
import type { Match } from './glob.js';
import type { Snapshot } from './snapshot.js';
import type { TextFile } from './text-file.js';

/** One page of a project. If its document is remembered, the file is read only when its text is asked for. */
export class Source implements Original {
  readonly document: Document;
  readonly real: string;
  /** False if nothing needed the page, whose `document` is then empty. */
  readonly isParsed: boolean;
  /** Changes whenever the file does. Empty if nothing is remembered. */
  readonly version: string;
  readonly #snapshot: Snapshot;

  constructor({ path, real }: Match, version: string, document: Document | undefined, snapshot: Snapshot) {
    this.document = document ?? emptyDocument(path, []);
    this.real = real;
    this.isParsed = document !== undefined;
    this.version = version;
    this.#snapshot = snapshot;
  }

  /** Undefined if the file could not be read. */
  get stored(): TextFile | undefined {
    const file = this.#snapshot.read(this.document.file, DOCUMENT_BYTES);
    return file && 'value' in file ? file.value : undefined;
  }

  get text(): string {
    return this.stored?.text ?? '';
  }
}

/** Without a `detail`, the page is parsed only if it may have something to tell normark. */
export function readSource(
  match: Match,
  detail: Detail | undefined,
  { snapshot, reader }: { readonly snapshot: Snapshot; readonly reader: DocumentReader },
): Source | Promise<Source> {
  const { path } = match;
  const version = snapshot.fingerprint(path, DOCUMENT_BYTES);
  const isWanted =
    detail !== undefined ||
    snapshot.memory.derive(['addresses', path], version ?? '', () =>
      mayBeWanted(snapshot.read(path, DOCUMENT_BYTES)),
    );
  if (!isWanted) return new Source(match, version ?? '', undefined, snapshot);
  const known = version === undefined ? undefined : reader.recall(path, detail ?? 'outline', version);
  if (known) return new Source(match, version ?? '', known, snapshot);
  const file = snapshot.read(path, DOCUMENT_BYTES);
  if (file && 'findings' in file)
    return new Source(match, version ?? '', emptyDocument(path, file.findings), snapshot);
  return reader
    .read({ file: path, text: file?.value.text ?? '' }, detail ?? 'outline', version)
    .then((document) => new Source(match, version ?? '', document, snapshot));
}

function mayBeWanted(file: Result<TextFile> | undefined): boolean {
  return file !== undefined && ('findings' in file || mayAddressNormark(file.value.text));
}
