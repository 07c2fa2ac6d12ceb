import { dirname } from 'node:path';
import { locator, readData, within } from '../data/read.js';
import { fileSource, isMapping } from '../data/source.js';
import { type Finding, finding, wholeFile } from '../diagnostics/diagnostic.js';
import { FILE_BYTES } from '../diagnostics/limits.js';
import { type Config, readConfig } from './config.js';
import { Snapshot } from './snapshot.js';
import { isFailure, type Store } from './stores/store.js';

export const DEFAULT_CONFIG_FILE = 'normark.yaml';
export const CONFIG_FILES = [DEFAULT_CONFIG_FILE, 'normark.yml', 'package.json'];

interface Reading {
  readonly config?: Config;
  readonly findings: readonly Finding[];
}

export type FoundConfig = Reading & { readonly snapshot: Snapshot };

/** Searches upward from `cwd`. The folder that holds the configuration is the project's root. */
export function findConfig(store: Store, cwd: string, isStaged: boolean): FoundConfig {
  for (let folder = cwd; ; folder = dirname(folder)) {
    const snapshot = new Snapshot(store, folder);
    const reading = configIn(snapshot);
    if (reading) return { ...reading, snapshot };
    if (dirname(folder) === folder)
      return { snapshot: new Snapshot(store, cwd), findings: [missing(isStaged)] };
  }
}

/** Undefined if the snapshot's own folder has no configuration. */
export function configIn(snapshot: Snapshot): Reading | undefined {
  const listing = snapshot.list('.');
  const files = isFailure(listing) ? [] : CONFIG_FILES.filter((file) => listing.has(file));
  const [first, second] = files.flatMap((file) => readFile(snapshot, file) ?? []);
  if (!first || !second) return first;
  const message = `${first.file} and ${second.file} both configure normark`;
  return { findings: [finding('config-invalid', wholeFile(second.file), message, 'keep one of them.')] };
}

/** What an empty normark.yaml would give. */
export function defaultConfig(): Reading {
  return readConfig({}, DEFAULT_CONFIG_FILE, () => wholeFile(DEFAULT_CONFIG_FILE));
}

function missing(isStaged: boolean): Finding {
  const message = `no normark.yaml, or package.json with a \`normark\` key, is ${isStaged ? 'staged ' : ''}in this folder or above it`;
  const help = isStaged
    ? '`git add` the configuration.'
    : "run `normark init` at the project's root, or create an empty normark.yaml there.";
  return finding('config-missing', wholeFile(''), message, help);
}

function readFile(snapshot: Snapshot, file: string): (Reading & { file: string }) | undefined {
  const invalid = (findings: readonly Finding[]) => ({
    file,
    findings: findings.map((one): Finding => ({ ...one, code: 'config-invalid' })),
  });
  const isManifest = file === 'package.json';
  const read = snapshot.read(file, FILE_BYTES);
  if (!read || 'findings' in read) return read && !isManifest ? invalid(read.findings) : undefined;
  if (isManifest && !/"normark"\s*:\s*[^"\s]/.test(read.value.text)) return undefined;

  const source = fileSource(file, read.value.text);
  const reading = readData(source);
  if ('findings' in reading) return invalid(reading.findings);
  if (!isManifest) return { file, ...readConfig(reading.value, file, locator(source)) };
  const settings = isMapping(reading.value) ? reading.value.normark : undefined;
  return settings === undefined
    ? undefined
    : { file, ...readConfig(settings, file, within(locator(source), 'normark')) };
}
