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

const OUTPUT_NAME = /\.(?:ts|json|md|mdx|markdown|txt)$/i;

export function carriesHeader(snapshot: Snapshot, path: string): boolean {
  const read = snapshot.isLink(path) ? undefined : snapshot.read(path, OUTPUT_BYTES);
  return read !== undefined && 'value' in read && hasHeader(path, read.value.text);
}

export function readOwnership(snapshot: Snapshot, config: Config): Ownership {
  const listing = snapshot.read(listingPath(config.generated), FILE_BYTES);
  const paths = (listing && 'value' in listing && readListing(listing.value.text)) || [];
  // The listing may come from a stranger's branch.
  const listed = new Set(
    paths.filter((path) => path === projectPath(path) && !leavesProject(path) && !isGitInternal(path)),
  );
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
