import { join } from 'node:path';
import { type Finding, finding, wholeFile } from '../diagnostics/diagnostic.js';
import { nameOf } from './named-file.js';
import type { Plan } from './plan.js';
import type { Snapshot } from './snapshot.js';
import { openWorkTree } from './stores/checkout.js';
import { findTop } from './stores/git-folder.js';
import { checkOutCommand } from './stores/git-index.js';

/**
 * The changes that a sparse checkout does not allow. An output that is left out can be written, and git then sees it as
 * changed. But only git can remove such a file, and a person's document is not ours to bring back.
 */
export function findLeftOut({ changes }: Plan, snapshot: Snapshot): Finding[] {
  const wanted = changes.filter((change) => change.after === undefined || 'bytes' in change);
  return refuseLeftOut(
    wanted.map(({ path, after }) => ({ path, must: after === undefined ? 'removed' : 'rewritten' })),
    snapshot,
    'generate',
  );
}

interface Wanted {
  readonly path: string;
  readonly must: 'removed' | 'rewritten';
}

/** A finding for each of these files that is left out. `command` is the one to run again. */
export function refuseLeftOut(files: readonly Wanted[], snapshot: Snapshot, command: string): Finding[] {
  const workTree = openWorkTree();
  const onDisk = (path: string): string => join(snapshot.root, snapshot.resolve(path).real);
  const blocked = files.filter(({ path }) => workTree.isLeftOut(onDisk(path)));
  if (blocked.length === 0) return [];
  const top = findTop(snapshot.root) ?? snapshot.root;
  const checkOut = checkOutCommand(blocked.map(({ path }) => nameOf(onDisk(path), top)));
  return blocked.map(({ path, must }) =>
    finding(
      'write-failed',
      wholeFile(path),
      `${path} must be ${must}, but the sparse checkout leaves it out`,
      `nothing was written. Run \`${checkOut}\` at the top of the repository, then \`normark ${command}\` again.`,
    ),
  );
}
