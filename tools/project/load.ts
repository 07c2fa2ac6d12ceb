import { type Compiled, compile } from '../compile/compile.js';
import { definedDocuments } from '../compile/gather.js';
import { within } from '../data/read.js';
import { type Finding, isFatal, type Result } from '../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES } from '../diagnostics/limits.js';
import { outputPath } from '../emit/output.js';
import type { Original } from '../emit/pack/mirror.js';
import type { Pack } from '../emit/pack/pack.js';
import { type Detail, type Document, emptyDocument } from '../markdown/document.js';
import { mayAddressNormark } from '../markdown/mentions.js';
import { type Config, outOf } from './config.js';
import type { DocumentReader } from './document-reader.js';
import type { Match } from './glob.js';
import { findDocuments } from './inputs.js';
import { type Ownership, readOwnership } from './ownership.js';
import { findUnfinishedRename } from './rename/unfinished.js';
import type { Snapshot } from './snapshot.js';
import type { TextFile } from './text-file.js';

/** A page whose document is remembered is decoded only if its text is asked for. */
export interface Source extends Original {
  /** Absent if the file could not be read. */
  readonly stored?: TextFile;
  /** False if nothing needed the page, whose `document` is then empty. */
  readonly isParsed: boolean;
}

export interface Workspace {
  readonly snapshot: Snapshot;
  readonly config: Config;
  readonly reader: DocumentReader;
  /** How much to read of every page. Without it, a page is parsed only as far as something needs it. */
  readonly detail?: Detail;
  readonly onProgress?: (done: number, total: number) => void;
}

/** A project that has been read and compiled. */
export interface Project extends Workspace, Compiled {
  readonly ownership: Ownership;
  /** By real path, in the order of their paths. */
  readonly sources: ReadonlyMap<string, Source>;
  /** The names that lead to a source by a symbolic link. */
  readonly aliases: readonly Match[];
  readonly packs: readonly Pack[];
}

export async function loadProject(workspace: Workspace): Promise<Project> {
  const { snapshot, config } = workspace;
  const memory = snapshot.memory.given(() => [config, snapshot.recall(config.file), workspace.detail]);
  const defines = { entries: config.define, locate: within(config.locate, 'define') };
  const defined = [...definedDocuments(defines)].map(([path, detail]) => ({
    path,
    real: snapshot.resolve(path).real,
    detail,
  }));
  const ownership = readOwnership(snapshot, config);
  const paths = memory.step('documents', () =>
    findDocuments(
      snapshot,
      config,
      ownership,
      defined.map(({ path }) => path),
    ),
  );
  snapshot.preload(paths.documents.map(({ path }) => path));

  const details = new Map<string, Detail>();
  for (const { real } of paths.packs.flatMap(([, matches]) => matches))
    details.set(real, workspace.detail ?? 'outline');
  for (const { real, detail } of defined) if (details.get(real) !== 'prose') details.set(real, detail);
  const sources = new Map<string, Source>();
  for (const match of paths.documents) {
    sources.set(match.real, await readSource(match, details.get(match.real) ?? workspace.detail, workspace));
    workspace.onProgress?.(sources.size, paths.documents.length);
  }
  const documents = new Map<string, Document>();
  for (const { path, real } of [...paths.documents, ...defined]) {
    const source = sources.get(real);
    if (source) documents.set(path, source.document);
  }
  const compiled = compile(documents, defines, memory);
  const findings: Finding[] = [
    ...findUnfinishedRename(snapshot),
    ...paths.findings,
    ...[...sources.values()].flatMap(({ document }) => document.findings),
    ...compiled.findings,
  ];
  if (compiled.model.broken.size > 0 && !findings.some(isFatal)) {
    // Going on would leave a rule out of the outputs, and pass.
    throw new Error(`${[...compiled.model.broken].join(', ')} failed to compile without a finding`);
  }
  const packs = paths.packs.map(([name, matches]) => packOf(name, matches, sources, config));
  return { ...workspace, ...compiled, findings, ownership, sources, aliases: paths.aliases, packs };
}

/** Without a `detail`, the page is parsed only if it may have something to tell normark. */
export async function readSource(
  { path, real }: Match,
  detail: Detail | undefined,
  { snapshot, reader }: Workspace,
): Promise<Source> {
  const read = (): Result<TextFile> | undefined => snapshot.read(path, DOCUMENT_BYTES);
  const source = (document: Document, isParsed = true): Source => ({
    document,
    real,
    isParsed,
    get stored() {
      const file = read();
      return file && 'value' in file ? file.value : undefined;
    },
    get text() {
      return this.stored?.text ?? '';
    },
  });
  if (detail === undefined && !snapshot.memory.step(`addresses ${path}`, () => mayBeWanted(read())))
    return source(emptyDocument(path, []), false);
  const fingerprint = snapshot.fingerprint(path, DOCUMENT_BYTES);
  const known = fingerprint && reader.recall(path, detail ?? 'outline', fingerprint);
  if (known) return source(known);
  const file = read();
  if (file && 'findings' in file) return source(emptyDocument(path, file.findings));
  return source(
    await reader.read({ file: path, text: file?.value.text ?? '' }, detail ?? 'outline', fingerprint),
  );
}

function mayBeWanted(file: Result<TextFile> | undefined): boolean {
  return file !== undefined && ('findings' in file || mayAddressNormark(file.value.text));
}

function packOf(
  name: string,
  matches: readonly Match[],
  sources: ReadonlyMap<string, Source>,
  config: Config,
): Pack {
  const out = outOf(config, name);
  const entries = matches.flatMap(({ path, real }) => {
    const source = sources.get(real);
    const isVisible = source && source.document.corpusVisible?.value !== false;
    return isVisible ? [{ document: source.document, original: source, mirror: outputPath(out, path) }] : [];
  });
  const { bundle = false, maxBytes, summary } = config.packs[name] ?? {};
  return { name, out, bundle, maxBytes, summary, entries, place: config.locate(['packs', name], 'key') };
}
