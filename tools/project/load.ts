import { type Compiled, compile } from '../compile/compile.js';
import { definedDocuments } from '../compile/gather.js';
import { within } from '../data/read.js';
import { type Finding, isFatal } from '../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES } from '../diagnostics/limits.js';
import { outputPath } from '../emit/output.js';
import type { Original } from '../emit/pack/mirror.js';
import type { Pack } from '../emit/pack/pack.js';
import { type Document, unreadableDocument } from '../markdown/document.js';
import { type Config, outOf } from './config.js';
import type { DocumentReader } from './document-reader.js';
import type { Match } from './glob.js';
import { findDocuments } from './inputs.js';
import { type Ownership, readOwnership } from './ownership.js';
import type { Snapshot } from './snapshot.js';
import type { TextFile } from './text-file.js';

export interface Source extends Original {
  /** Absent if the file could not be read. */
  readonly stored?: TextFile;
}

export interface Workspace {
  readonly snapshot: Snapshot;
  readonly config: Config;
  readonly reader: DocumentReader;
  readonly onProgress?: (done: number, total: number) => void;
}

/** A project that has been read and compiled. */
export interface Project extends Workspace, Compiled {
  readonly ownership: Ownership;
  /** By real path, in the order of their paths. */
  readonly sources: ReadonlyMap<string, Source>;
  readonly packs: readonly Pack[];
}

export async function loadProject(workspace: Workspace): Promise<Project> {
  const { snapshot, config } = workspace;
  const defines = { entries: config.define, locate: within(config.locate, 'define') };
  const defined = [...definedDocuments(defines)].map(([path, needs]) => ({
    path,
    real: snapshot.resolve(path).real,
    ...needs,
  }));
  const ownership = readOwnership(snapshot, config);
  const paths = findDocuments(
    snapshot,
    config,
    ownership,
    defined.map(({ path }) => path),
  );
  snapshot.preload(paths.documents.map(({ path }) => path));

  const withProse = new Set(defined.filter(({ keepsProse }) => keepsProse).map(({ real }) => real));
  const sources = new Map<string, Source>();
  for (const match of paths.documents) {
    sources.set(match.real, await readSource(match, withProse.has(match.real), workspace));
    workspace.onProgress?.(sources.size, paths.documents.length);
  }
  const documents = new Map<string, Document>();
  for (const { path, real } of [...paths.documents, ...defined]) {
    const source = sources.get(real);
    if (source) documents.set(path, source.document);
  }
  const compiled = compile(documents, defines);
  const findings: Finding[] = [
    ...paths.findings,
    ...[...sources.values()].flatMap(({ document }) => document.findings),
    ...compiled.findings,
  ];
  if (compiled.model.broken.size > 0 && !findings.some(isFatal)) {
    // Going on would leave a rule out of the outputs, and pass.
    throw new Error(`${[...compiled.model.broken].join(', ')} failed to compile without a finding`);
  }
  const packs = [...paths.packs].map(([name, matches]) => packOf(name, matches, sources, config));
  return { ...workspace, ...compiled, findings, ownership, sources, packs };
}

export async function readSource(
  { path, real }: Match,
  keepsProse: boolean,
  { snapshot, reader }: Workspace,
): Promise<Source> {
  const read = snapshot.read(path, DOCUMENT_BYTES);
  if (read && 'findings' in read)
    return { document: unreadableDocument(path, read.findings), text: '', real };
  const text = read?.value.text ?? '';
  return { document: await reader.read({ file: path, text }, keepsProse), text, real, stored: read?.value };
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
    return isVisible ? [{ ...source, mirror: outputPath(out, path) }] : [];
  });
  const { bundle = false, maxBytes } = config.packs[name] ?? {};
  return { name, out, bundle, maxBytes, entries, place: config.locate(['packs', name], 'key') };
}
