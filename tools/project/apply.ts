import { existsSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Change } from '../checks/drift.js';
import { leavesProject } from '../compile/project-path.js';
import { type Finding, finding, wholeFile } from '../diagnostics/diagnostic.js';
import { OUTPUT_BYTES } from '../diagnostics/limits.js';
import { removeEmptyFolders, sweepLeftovers, writeAtomically } from './atomic-write.js';
import type { Project } from './load.js';
import type { Plan } from './plan.js';
import type { DocumentChange } from './regions.js';
import { findObstacle, type Rewrite, rewriteFile } from './rewrite-file.js';
import { disk } from './stores/disk.js';
import { describeFailure, failureOf, isFailure } from './stores/store.js';
import { decode } from './text-file.js';

export interface Applied {
  readonly written: string[];
  readonly removed: string[];
  readonly findings: Finding[];
}

/**
 * Writes nothing if a document cannot be rewritten. After that it stops at the first failure, since a full or read-only
 * disk would fail the same way for every file.
 */
export async function applyPlan(plan: Plan, project: Project): Promise<Applied> {
  const { snapshot } = project;
  const onDisk = (path: string): string => join(snapshot.root, snapshot.resolve(path).real);
  const rewriteOf = ({ path, bytes }: DocumentChange): Rewrite => ({
    path: onDisk(path),
    name: path,
    ...bytes,
  });
  const obstacles = plan.changes.flatMap(
    (change) => ('bytes' in change && findObstacle(rewriteOf(change))) || [],
  );
  const applied: Applied = { written: [], removed: [], findings: obstacles };
  if (obstacles.length > 0) return applied;
  for (const change of plan.changes) {
    const failure =
      'bytes' in change ? await rewriteFile(rewriteOf(change)) : changeOutput(change, onDisk(change.path));
    if (failure) {
      applied.findings.push(failure);
      break;
    }
    (change.after === undefined ? applied.removed : applied.written).push(change.path);
  }
  tidy(plan, project, applied.removed);
  return applied;
}

function changeOutput({ path, before, after }: Change, file: string): Finding | undefined {
  const failed = (reason: string): Finding =>
    finding(
      'write-failed',
      wholeFile(path),
      `${path} could not be ${after === undefined ? 'removed' : 'written'}: ${reason}`,
      'it is as it was. Run `normark generate` again once that is settled.',
    );
  const current = currentText(path, file);
  // Another run may have got there first; a person's edit since we read the file must not be overwritten.
  if (current === after) return undefined;
  if (current !== before && current !== undefined) return failed('it changed while normark was running');
  try {
    if (after === undefined) rmSync(file, { force: true });
    else writeAtomically(file, after);
    return undefined;
  } catch (error) {
    return failed(describeFailure(failureOf(error)));
  }
}

function currentText(path: string, file: string): string | undefined {
  const bytes = disk.read(file, OUTPUT_BYTES);
  if (isFailure(bytes)) return undefined;
  const decoded = decode(path, bytes);
  return 'value' in decoded ? decoded.value.text : '';
}

/** Removes what killed runs left behind, and folders that have lost their last output. */
function tidy(
  { outputs }: Plan,
  { snapshot, sources, ownership }: Project,
  removed: readonly string[],
): void {
  const hosts = [...sources.values()]
    .filter(({ document }) => document.regions.length > 0)
    .map(({ real }) => real);
  const paths = [...outputs.map(({ path }) => path), ...ownership.listed, ...hosts];
  const folders = new Set(
    paths.map((path) => snapshot.resolve(posix.dirname(path)).real).filter((real) => !leavesProject(real)),
  );
  try {
    for (const folder of folders)
      if (existsSync(join(snapshot.root, folder))) sweepLeftovers(join(snapshot.root, folder));
    for (const path of removed) removeEmptyFolders(posix.dirname(path), snapshot.root);
  } catch {
    // Litter that cannot be removed does no harm, and another run may be removing it too.
  }
}
