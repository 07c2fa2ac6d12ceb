import { posix } from 'node:path';
import { isBeneath, isGitInternal, leavesProject, projectPath } from '../compile/project-path.js';
import { FILE_BYTES, OUTPUT_BYTES } from '../diagnostics/limits.js';
import { hasHeader, listingPath, readListing } from '../emit/output.js';
import { type Config, outOf } from './config.js';
import { CONFIG_FILES } from './find-config.js';
import type { Snapshot } from './snapshot.js';
import { type EntryType, isFailure } from './stores/store.js';

/** Which of the existing files normark wrote. */
export interface Ownership {
  /** The paths in `outputs.json`. */
  readonly listed: ReadonlySet<string>;
  readonly folders: readonly string[];
  /** Whether a file is an output, and so never an input. */
  isOutput(path: string): boolean;
}

const DEEPEST_FORMER_FOLDER = 4;
const OUTPUT_NAME = /\.(?:ts|json|md|mdx|markdown|txt)$/i;

export function carriesHeader(snapshot: Snapshot, path: string): boolean {
  const read = snapshot.isLink(path) ? undefined : snapshot.read(path, OUTPUT_BYTES);
  return read !== undefined && 'value' in read && hasHeader(path, read.value.text);
}

function listedIn(folder: string, snapshot: Snapshot): string[] {
  const listing = snapshot.read(listingPath(folder), FILE_BYTES);
  const paths = (listing && 'value' in listing && readListing(listing.value.text)) || [];
  // The listing may come from a stranger's branch.
  return paths.filter((path) => path === projectPath(path) && !leavesProject(path) && !isGitInternal(path));
}

export function readOwnership(snapshot: Snapshot, config: Config): Ownership {
  const listed = new Set(listedIn(config.generated, snapshot));
  const folders = [config.generated, ...Object.keys(config.packs).map((pack) => outOf(config, pack))];
  const places = [...folders, ...folders.map((folder) => snapshot.resolve(folder).real)];
  return {
    listed,
    folders,
    isOutput(path) {
      // One sign alone is not enough: a person's document may stand in an output folder, or start as a mirror's copy.
      const isInFolder = places.some((folder) => isBeneath(path, folder));
      return (
        (isInFolder && listed.has(path)) ||
        ((isInFolder || listed.has(path)) && carriesHeader(snapshot, path))
      );
    },
  };
}

/** Every file that could be ours: those listed, and those in the output folders that a lost listing would hide. */
export function candidateOutputs(snapshot: Snapshot, { listed, folders }: Ownership): string[] {
  const paths = new Set(listed);
  const pending = new Set(folders);
  for (const folder of pending) {
    for (const [name, type] of ownEntries(folder, snapshot, folders.includes(folder))) {
      if (type === 'folder' && name !== 'node_modules' && name !== '.git') pending.add(`${folder}/${name}`);
      if (type === 'file' && OUTPUT_NAME.test(name)) paths.add(`${folder}/${name}`);
    }
  }
  return [...paths];
}

/** What was written before the `generated` setting changed. It is looked for only until the new folder has a listing. */
export function formerOutputs(snapshot: Snapshot, { generated, severity }: Config): string[] {
  if (severity['output-missing'] === 'off' || snapshot.resolve(listingPath(generated)).type !== 'missing')
    return [];
  return foldersBeneath('.', snapshot, DEEPEST_FORMER_FOLDER).flatMap((folder) => {
    const listed = carriesHeader(snapshot, listingPath(folder)) ? listedIn(folder, snapshot) : [];
    // The paths of a copy, or of another project's listing, do not lead back to where it stands.
    return listed.some((path) => isBeneath(path, folder)) ? [...listed, listingPath(folder)] : [];
  });
}

function foldersBeneath(parent: string, snapshot: Snapshot, depth: number): string[] {
  const listing = depth > 0 ? snapshot.list(parent) : undefined;
  if (!listing || isFailure(listing)) return [];
  return [...listing]
    .filter(([name, type]) => type === 'folder' && name !== 'node_modules' && !name.startsWith('.'))
    .map(([name]) => posix.join(parent, name))
    .flatMap((folder) => [folder, ...foldersBeneath(folder, snapshot, depth - 1)]);
}

function ownEntries(
  folder: string,
  snapshot: Snapshot,
  isConfigured: boolean,
): ReadonlyMap<string, EntryType> {
  const { type, real } = snapshot.resolve(folder);
  const listing = type === 'folder' && !leavesProject(real) ? snapshot.list(real) : undefined;
  if (!listing || isFailure(listing)) return new Map();
  // A folder with a configuration of its own holds another project's outputs.
  return isConfigured || !CONFIG_FILES.some((name) => listing.has(name)) ? listing : new Map();
}

/** A listing that has lost its header along with its syntax is still ours, if it stands among our files. */
export function isDamagedListing(
  path: string,
  snapshot: Snapshot,
  ownership: Ownership,
  config: Config,
): boolean {
  if (path !== listingPath(config.generated) || readListing(snapshot.recall(path) ?? '')) return false;
  return candidateOutputs(snapshot, ownership).some((other) => carriesHeader(snapshot, other));
}
