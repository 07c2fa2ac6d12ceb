import { type Compiled, compile } from '../compile/compile.js';
import { definedDocuments } from '../compile/gather.js';
import { within } from '../data/read.js';
import { type Finding, isFatal } from '../diagnostics/diagnostic.js';
import { outputPath } from '../emit/output.js';
import type { Pack } from '../emit/pack/pack.js';
import type { Detail, Document } from '../markdown/document.js';
import { type Config, outOf } from './config.js';
import type { DocumentReader } from './document-reader.js';
import type { Match } from './glob.js';
import { inTurn } from './in-turn.js';
import { findDocuments } from './inputs.js';
import { type Ownership, readOwnership } from './ownership.js';
import { findUnfinishedRename } from './rename/unfinished.js';
import type { Snapshot } from './snapshot.js';
import { readSource, type Source } from './source.js';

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
  const defines = { entries: config.define, locate: within(config.locate, 'define') };
  const defined = [...definedDocuments(defines)].map(([path, detail]) => ({
    path,
    real: snapshot.resolve(path).real,
    detail,
  }));
  // These decide how much of each page is parsed. A symbolic link can change which page `define` names.
  const memory = snapshot.memory.given(() => [defined, workspace.detail]);
  const ownership = readOwnership(snapshot, config);
  const paths = memory.step(['documents', ''], () =>
    findDocuments(
      snapshot,
      config,
      ownership,
      defined.map(({ path }) => path),
    ),
  );
  snapshot.expect(
    'documents',
    paths.documents.map(({ path }) => path),
  );

  const details = new Map<string, Detail>();
  for (const { real } of paths.packs.flatMap(([, matches]) => matches))
    details.set(real, workspace.detail ?? 'outline');
  for (const { real, detail } of defined) if (details.get(real) !== 'prose') details.set(real, detail);
  const read = await inTurn(paths.documents, (match, done) => {
    workspace.onProgress?.(done + 1, paths.documents.length);
    return readSource(match, details.get(match.real) ?? workspace.detail, workspace);
  });
  const sources = new Map(read.map((source) => [source.real, source]));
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
    return isVisible
      ? [
          {
            document: source.document,
            original: source,
            version: source.version,
            mirror: outputPath(out, path),
          },
        ]
      : [];
  });
  const { bundle = false, maxBytes, summary } = config.packs[name] ?? {};
  return { name, out, bundle, maxBytes, summary, entries, place: config.locate(['packs', name], 'key') };
}
