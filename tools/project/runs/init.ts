import { stringify } from 'yaml';
import type { Engine } from '../../engines/engine.js';
import { documentReader } from '../document-reader.js';
import { DEFAULT_CONFIG_FILE, defaultConfig, findConfig } from '../find-config.js';
import { type Advice, formatterAdvice } from '../init/advice.js';
import { type Created, createFiles } from '../init/create-files.js';
import { editorSchemas } from '../init/editor-schemas.js';
import { hookAdvice } from '../init/hook-advice.js';
import { STARTER_CONFIG, STARTER_FILES } from '../init/starter.js';
import { type Suggestions, suggestTables } from '../init/tables.js';
import { loadProject, type Project } from '../load.js';
import { disk } from '../stores/disk.js';
import { type Report, reportOf } from './report.js';
import type { Hooks } from './run.js';
import type { ScannedTable } from './scan.js';

export interface InitReport extends Report, Created {
  /** The project's tables that have no declaration, likeliest rules first. */
  readonly tables: readonly ScannedTable[];
  readonly advice: readonly Advice[];
}

const NO_TABLES: Suggestions = { tables: [] };

/** With an `engine`, its preset is written in place of the example. */
export async function runInit(cwd: string, engine: Engine | undefined, hooks: Hooks): Promise<InitReport> {
  const found = findConfig(disk, cwd, false);
  const { snapshot } = found;
  const judge = { root: snapshot.root, recall: (file: string) => snapshot.recall(file) };
  const isNew = found.findings.some(({ code }) => code === 'config-missing');
  const { config, findings } = isNew ? defaultConfig() : found;
  if (!config || findings.length > 0)
    return { ...reportOf(findings, judge), written: [], kept: [], tables: [], advice: [] };

  const project = await loadProject({
    snapshot,
    config,
    reader: documentReader(),
    ...(!engine && { detail: 'blocks' }),
    ...hooks,
  });
  const preset = await engine?.loadPreset?.(project);
  const { tables, docs } = preset ? NO_TABLES : await suggestTables(project, isNew);
  const settings = [...(preset ? [preset.settings] : []), ...(docs ? [stringify({ docs })] : [])];
  const files = {
    ...(isNew && { [DEFAULT_CONFIG_FILE]: [STARTER_CONFIG, ...settings].join('\n') }),
    ...editorSchemas(),
    ...preset?.files,
    ...(!preset && tables.length === 0 && !docs && suitsStarter(project) && STARTER_FILES),
  };
  const { findings: failures, ...created } = createFiles(files, snapshot);
  const advice = [
    ...(preset && !isNew ? preset.advice : []),
    hookAdvice(snapshot.root, config.file),
    formatterAdvice(project),
  ];
  return { ...reportOf(failures, judge), ...created, tables, advice };
}

/** The example must be found by the default patterns, and be whole: its cases would fail without its page. */
function suitsStarter({ model, config, snapshot }: Project): boolean {
  const isFree = Object.keys(STARTER_FILES).every((path) => snapshot.resolve(path).type === 'missing');
  return isFree && model.declared.size === 0 && !config.docs && !config.fixtures;
}
