import { join } from 'node:path';
import { type Finding, finding, wholeFile } from '../diagnostics/diagnostic.js';
import { nameOf } from './named-file.js';
import type { Plan } from './plan.js';
import type { Snapshot } from './snapshot.js';
import { findTop } from './stores/git-folder.js';
import { checkOutCommand } from './stores/git-index.js';
import { openWorkTree } from './stores/work-tree.js';

/**
 * The changes that a sparse checkout does not allow. An output that is left out can be written, and git then sees it as
 * changed. But only git can remove such a file, and a person's document is not ours to bring back.
 */
export function findLeftOut({ changes }: Plan, snapshot: Snapshot): Finding[] {
  const workTree = openWorkTree();
  const onDisk = (path: string): string => join(snapshot.root, snapshot.resolve(path).real);
  const blocked = changes.filter(
    (change) => (change.after === undefined || 'bytes' in change) && workTree.isLeftOut(onDisk(change.path)),
  );
  if (blocked.length === 0) return [];
  const top = findTop(snapshot.root) ?? snapshot.root;
  const command = checkOutCommand(blocked.map(({ path }) => nameOf(onDisk(path), top)));
  return blocked.map(({ path, after }) =>
    finding(
      'write-failed',
      wholeFile(path),
      `${path} must be ${after === undefined ? 'removed' : 'rewritten'}, but the sparse checkout leaves it out`,
      `nothing was written. Run \`${command}\` at the top of the repository, then \`normark generate\` again.`,
    ),
  );
}
