import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import type { Change } from '../checks/drift.js';
import { leavesProject } from '../compile/project-path.js';
import { type Finding, finding, wholeFile } from '../diagnostics/diagnostic.js';
import { OUTPUT_BYTES } from '../diagnostics/limits.js';
import { sweepLeftovers, writeAtomically } from './atomic-write.js';
import type { Project } from './load.js';
import type { Plan } from './plan.js';
import type { DocumentChange } from './regions.js';
import { disk } from './stores/disk.js';
import { describeFailure, failureOf, isFailure } from './stores/store.js';
import { decode } from './text-file.js';

export interface Applied {
  readonly written: string[];
  readonly removed: string[];
  readonly findings: Finding[];
}

/** Stops at the first failure, since a full or read-only disk would fail the same way for every file. */
export function applyPlan(plan: Plan, project: Project): Applied {
  const { snapshot } = project;
  const applied: Applied = { written: [], removed: [], findings: [] };
  const onDisk = (path: string): string => join(snapshot.root, snapshot.resolve(path).real);
  for (const change of plan.changes) {
    const reason = applyChange(change, onDisk(change.path));
    if (reason !== undefined) {
      const message = `${change.path} could not be ${change.after === undefined ? 'removed' : 'written'}: ${reason}`;
      applied.findings.push(
        finding(
          'write-failed',
          wholeFile(change.path),
          message,
          'it is as it was. Run `normark generate` again once that is settled.',
        ),
      );
      break;
    }
    (change.after === undefined ? applied.removed : applied.written).push(change.path);
  }
  tidy(plan, project, applied.removed);
  return applied;
}

/** Returns why the change could not be made, if it could not. */
function applyChange(change: Change | DocumentChange, file: string): string | undefined {
  const current = currentText(change.path, file);
  // Another run may have got there first; a person's edit since we read the file must not be overwritten.
  if (current === change.after) return undefined;
  if (current !== change.before && current !== undefined) return 'it changed while normark was running';
  try {
    if (change.after === undefined) rmSync(file, { force: true });
    else writeAtomically(file, 'bytes' in change ? change.bytes : change.after);
    return undefined;
  } catch (error) {
    return describeFailure(failureOf(error));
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
    for (const path of removed) removeEmptyFolders(dirname(join(snapshot.root, path)), snapshot.root);
  } catch {
    // Litter that cannot be removed does no harm, and another run may be removing it too.
  }
}

function removeEmptyFolders(folder: string, root: string): void {
  if (folder === root || !existsSync(folder) || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeEmptyFolders(dirname(folder), root);
}
