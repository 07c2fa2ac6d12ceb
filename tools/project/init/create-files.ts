import { existsSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { removeEmptyFolders, writeAtomically } from '../atomic-write.js';
import { notWritten } from '../rewrite-file.js';
import { pathProblem, type Snapshot } from '../snapshot.js';
import { describeFailure, failureOf } from '../stores/store.js';

export interface Created {
  readonly written: readonly string[];
  /** These were there already, and are as they were. */
  readonly kept: readonly string[];
}

/**
 * Writes all of the files or none. A later run keeps whatever it finds, and could not tell a cut file or half of the
 * example from a person's work.
 */
export function createFiles(
  files: Readonly<Record<string, string>>,
  snapshot: Snapshot,
): Created & { readonly findings: readonly Finding[] } {
  const written: string[] = [];
  const kept: string[] = [];
  for (const [path, text] of Object.entries(files)) {
    const resolved = snapshot.resolve(path);
    if (resolved.type !== 'missing' && resolved.type !== 'broken') {
      kept.push(path);
      continue;
    }
    const problem = pathProblem(path, resolved, () => wholeFile(path)) ?? create(path, text, snapshot.root);
    if (problem) {
      undo(written, path, snapshot);
      return { written: [], kept, findings: [problem] };
    }
    written.push(path);
  }
  return { written, kept, findings: [] };
}

function create(path: string, text: string, root: string): Finding | undefined {
  const help = 'nothing was written. Run `normark init` again once that is settled.';
  const file = join(root, path);
  try {
    // On a disk that ignores letter case, a file may be there under another spelling.
    if (existsSync(file)) return notWritten(path, 'a file of that name is in the way', help);
    writeAtomically(file, text);
    return undefined;
  } catch (error) {
    return notWritten(path, describeFailure(failureOf(error)), help);
  }
}

/** The snapshot still shows the project as it was, and so tells which folders are new. */
function undo(written: readonly string[], failed: string, snapshot: Snapshot): void {
  for (const path of written) rmSync(join(snapshot.root, path), { force: true });
  const isNew = (folder: string): boolean => snapshot.resolve(folder).type === 'missing';
  for (const path of [failed, ...written]) removeEmptyFolders(posix.dirname(path), snapshot.root, isNew);
}
