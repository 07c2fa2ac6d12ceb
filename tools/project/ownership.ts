import { isBeneath, isGitInternal, leavesProject, projectPath } from '../compile/project-path.js';
import { FILE_BYTES, OUTPUT_BYTES } from '../diagnostics/limits.js';
import { hasHeader, listingPath, readListing } from '../emit/output.js';
import { type Config, outOf } from './config.js';
import type { Snapshot } from './snapshot.js';

/** Which of the existing files normark wrote. */
export interface Ownership {
  /** The paths in `outputs.json`. */
  readonly listed: ReadonlySet<string>;
  readonly folders: readonly string[];
  /** Whether a file is an output, and so never an input. */
  isOutput(path: string): boolean;
}

export function carriesHeader(snapshot: Snapshot, path: string): boolean {
  const read = snapshot.isLink(path) ? undefined : snapshot.read(path, OUTPUT_BYTES);
  return read !== undefined && 'value' in read && hasHeader(path, read.value.text);
}

export function listedIn(folder: string, snapshot: Snapshot): string[] {
  const listing = snapshot.read(listingPath(folder), FILE_BYTES);
  const paths = (listing && 'value' in listing && readListing(listing.value.text)) || [];
  // The listing may come from a stranger's branch.
  return paths.filter((path) => path === projectPath(path) && !leavesProject(path) && !isGitInternal(path));
}

export function readOwnership(snapshot: Snapshot, config: Config): Ownership {
  const { memory } = snapshot;
  const listed = memory.once(
    () => new Set(memory.step(['listed', ''], () => listedIn(config.generated, snapshot))),
  );
  const folders = [config.generated, ...Object.keys(config.packs).map((pack) => outOf(config, pack))];
  const places = memory.once(() => [...folders, ...folders.map((folder) => snapshot.resolve(folder).real)]);
  return {
    get listed() {
      return listed();
    },
    folders,
    isOutput(path) {
      // One sign alone is not enough: a person's document may stand in an output folder, or start as a mirror's copy.
      const isInFolder = places().some((folder) => isBeneath(path, folder));
      return (
        (isInFolder && listed().has(path)) ||
        ((isInFolder || listed().has(path)) && carriesHeader(snapshot, path))
      );
    },
  };
}
