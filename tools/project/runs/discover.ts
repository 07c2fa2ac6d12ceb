import { join } from 'node:path';
import type { Mapping } from '../../data/source.js';
import type { Finding } from '../../diagnostics/diagnostic.js';
import { FILE_BYTES } from '../../diagnostics/limits.js';
import { blockEntries, editsAdding } from '../discover/add-entries.js';
import { type Discovery, findPairs } from '../discover/find-pairs.js';
import { documentReader } from '../document-reader.js';
import { defaultConfig, findConfig } from '../find-config.js';
import { loadProject, type Project } from '../load.js';
import { bytesOf, notWritten, rewriteFile } from '../rewrite-file.js';
import { disk } from '../stores/disk.js';
import { type Report, reportOf } from './report.js';
import type { Hooks } from './run.js';

export interface DiscoverReport extends Report, Discovery {
  /** The configuration, if entries were added to it. */
  readonly written: readonly string[];
  /** Whether the new entries have outputs, which `generate` must now write. */
  readonly needsGenerate: boolean;
}

const NEW_CONFIG = `# \`normark check\` holds each block below to its code. Delete any entry that pairs two different things.
generated: false
define:
`;

export async function runDiscover(cwd: string, writes: boolean, hooks: Hooks): Promise<DiscoverReport> {
  const found = findConfig(disk, cwd, false);
  const { snapshot } = found;
  const judge = { root: snapshot.root, recall: (file: string) => snapshot.recall(file) };
  const isNew = found.findings.some(({ code }) => code === 'config-missing');
  const { config, findings } = isNew ? defaultConfig() : found;
  const unwritten = { written: [], needsGenerate: false };
  if (!config || findings.length > 0)
    return { ...reportOf(findings, judge), ...unwritten, pairs: [], counts: { pages: 0, sourceFiles: 0 } };

  // The faults of pages are for `check` to report.
  const project = await loadProject({ snapshot, config, reader: documentReader() });
  const discovery = await findPairs({ ...project, ...hooks }, writes);
  const entries = writes ? discovery.pairs.flatMap(({ define }) => (define ? [define] : [])) : [];
  if (entries.length === 0) return { ...reportOf([], judge), ...discovery, ...unwritten };
  const failure = await addEntries(project, entries, isNew);
  if (failure) return { ...reportOf([failure], judge), ...discovery, ...unwritten };
  return {
    ...reportOf([], judge),
    ...discovery,
    written: [config.file],
    needsGenerate: !isNew && config.generatesCode,
  };
}

async function addEntries(
  { snapshot, config }: Project,
  entries: readonly Mapping[],
  isNew: boolean,
): Promise<Finding | undefined> {
  const target = { path: join(snapshot.root, snapshot.resolve(config.file).real), name: config.file };
  if (isNew)
    return rewriteFile({
      ...target,
      before: undefined,
      after: Buffer.from(NEW_CONFIG + blockEntries(entries)),
    });
  const read = snapshot.read(config.file, FILE_BYTES);
  const file = read && 'value' in read ? read.value : undefined;
  const edits = file && editsAdding(config.file, file.text, entries);
  if (edits) return rewriteFile({ ...target, ...bytesOf(file, edits) });
  return notWritten(
    config.file,
    'there is no plain place in it for `define`',
    "it is as it was. `--format json` gives each pair's `define` entry, to add by hand.",
  );
}
