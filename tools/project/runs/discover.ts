import { join } from 'node:path';
import type { Mapping } from '../../data/source.js';
import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { FILE_BYTES } from '../../diagnostics/limits.js';
import { spliceStored } from '../../emit/splice.js';
import { writeAtomically } from '../atomic-write.js';
import { blockEntries, editsAdding } from '../discover/add-entries.js';
import { type Discovery, findPairs } from '../discover/find-pairs.js';
import { documentReader } from '../document-reader.js';
import { defaultConfig, findConfig } from '../find-config.js';
import { loadProject, type Project } from '../load.js';
import { disk } from '../stores/disk.js';
import { describeFailure, failureOf } from '../stores/store.js';
import { encode } from '../text-file.js';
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
  const failure = addEntries(project, entries, isNew);
  if (failure) return { ...reportOf([failure], judge), ...discovery, ...unwritten };
  return {
    ...reportOf([], judge),
    ...discovery,
    written: [config.file],
    needsGenerate: !isNew && config.generatesCode,
  };
}

function addEntries(project: Project, entries: readonly Mapping[], isNew: boolean): Finding | undefined {
  const { snapshot, config } = project;
  const failed = (reason: string): Finding =>
    finding(
      'write-failed',
      wholeFile(config.file),
      `${config.file} could not be written: ${reason}`,
      "it is as it was. `--format json` gives each pair's `define` entry, to add by hand.",
    );
  const content = isNew ? NEW_CONFIG + blockEntries(entries) : extended(project, entries);
  if (content === undefined) return failed('there is no plain place in it for `define`');
  try {
    writeAtomically(join(snapshot.root, snapshot.resolve(config.file).real), content);
    return undefined;
  } catch (error) {
    return failed(describeFailure(failureOf(error)));
  }
}

function extended({ snapshot, config }: Project, entries: readonly Mapping[]): Buffer | undefined {
  const read = snapshot.read(config.file, FILE_BYTES);
  if (!read || 'findings' in read) return undefined;
  const { text, stored, encoding } = read.value;
  const edits = editsAdding(config.file, text, entries);
  return edits && encode(spliceStored(stored, edits), encoding);
}
