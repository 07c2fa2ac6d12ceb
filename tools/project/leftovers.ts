import { posix } from 'node:path';
import type { Change } from '../checks/drift.js';
import { isBeneath, leavesProject, projectPath } from '../compile/project-path.js';
import { type Finding, finding, wholeFile } from '../diagnostics/diagnostic.js';
import { compareText } from '../diagnostics/order.js';
import { listingPath, type Output, readListing, sourceInHeader } from '../emit/output.js';
import type { Config } from './config.js';
import { CONFIG_FILES } from './find-config.js';
import type { Project } from './load.js';
import { carriesHeader, listedIn, type Ownership } from './ownership.js';
import type { Snapshot } from './snapshot.js';
import { type EntryType, isFailure, SUBMODULE } from './stores/store.js';

// What earlier runs wrote, found even where the listing no longer says so.

const DEEPEST_FORMER_FOLDER = 4;
const OUTPUT_NAME = /\.(?:ts|json|md|mdx|markdown|txt)$/i;

export function findOrphans(outputs: readonly Output[], { snapshot, ownership, config }: Project): Change[] {
  // By real path, since a file that is reached through a linked folder has two names.
  const planned = new Set(outputs.map(({ path }) => snapshot.resolve(path).real));
  const former = outputs.length > 0 ? formerOutputs(snapshot, config) : [];
  const unplanned = [...new Set([...candidateOutputs(snapshot, ownership), ...former])].filter(
    (path) => !planned.has(snapshot.resolve(path).real),
  );
  snapshot.preload(unplanned);
  const isListing = (path: string): number => Number(path === listingPath(posix.dirname(path)));
  return unplanned
    .filter((path) => carriesHeader(snapshot, path))
    .sort((left, right) => isListing(left) - isListing(right) || compareText(left, right))
    .map((path) => ({ path, before: snapshot.recall(path) }));
}

/** Outputs that only seem to be orphans, because their documents are in a submodule that cannot be read. */
export function findUnreadSources(orphans: readonly Change[], snapshot: Snapshot): Finding[] {
  return orphans.flatMap(({ path, before = '' }) => {
    const source = sourceInHeader(before);
    if (source === undefined || snapshot.resolve(projectPath(source)).failure !== SUBMODULE) return [];
    const message = `${path} is generated from ${source}, in a submodule whose files are not here`;
    const help =
      'run `git submodule update --init`, and leave out `--staged`. If that document is no longer wanted, delete this file.';
    return finding('file-unreadable', wholeFile(path), message, help);
  });
}

/** Every file that could be ours: those listed, and those in the output folders that a lost listing would hide. */
function candidateOutputs(snapshot: Snapshot, { listed, folders }: Ownership): string[] {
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
function formerOutputs(snapshot: Snapshot, { generated, generatesCode, severity }: Config): string[] {
  if (
    !generatesCode ||
    severity['output-missing'] === 'off' ||
    snapshot.resolve(listingPath(generated)).type !== 'missing'
  )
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
