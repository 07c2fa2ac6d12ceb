import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { pathProblem, type Snapshot } from '../snapshot.js';
import { describeFailure, failureOf } from '../stores/store.js';

export interface Created {
  readonly written: readonly string[];
  /** These were there already, and are as they were. */
  readonly kept: readonly string[];
}

/** Stops at the first failure. Running it again writes the rest. */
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
    if (problem) return { written, kept, findings: [problem] };
    written.push(path);
  }
  return { written, kept, findings: [] };
}

function create(path: string, text: string, root: string): Finding | undefined {
  try {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { flag: 'wx' });
    return undefined;
  } catch (error) {
    const message = `${path} could not be written: ${describeFailure(failureOf(error))}`;
    return finding(
      'write-failed',
      wholeFile(path),
      message,
      'run `normark init` again once that is settled.',
    );
  }
}
