import { join } from 'node:path';
import type { Finding } from '../../../diagnostics/diagnostic.js';
import { nameOf } from '../../../project/named-file.js';
import { Refusal } from '../../../project/refusal.js';
import type { Report } from '../../../project/runs/report.js';
import { openRepository } from '../../../project/stores/git.js';
import { readBacklog } from '../core/backlog/backlog.js';
import { type Bounds, checkChanges, findBounds } from '../core/explain/changes.js';
import { hashOf } from '../core/hash.js';
import type { ItemOptions } from './options.js';
import { readInputs } from './questions.js';
import { WorkReader } from './reader.js';
import { changedSince, ownFiles } from './worktrees.js';

export interface ScopeOptions extends Omit<ItemOptions, 'issues'>, Partial<Pick<ItemOptions, 'issues'>> {
  readonly base: string;
}

export interface Scoped {
  readonly scope?: Bounds;
  /** From the top of the repository. */
  readonly changed?: readonly string[];
}

/** With no export, the claim's receipt is enough, so that a hook need not call GitHub. */
export function runScope(options: ScopeOptions): Promise<Report & Scoped> {
  const reader = new WorkReader(options);
  return reader.run(async () => {
    const { id, issues = [], labels, receipts, base } = options;
    const repository = openRepository(reader.cwd, 'run it in the worktree whose changes it should check.');
    const { inputs, caveats } = await readInputs(reader, { ...options, issues });
    const scope = findBounds(readBacklog(inputs), String(id), hashOf(repository.top));
    if (!('id' in scope)) throw new Refusal(options.issues === undefined ? scope.map(withoutExport) : scope);
    const changed = changedSince(repository, base, ownFiles(reader.cwd, [issues, labels], receipts));
    const findings = checkChanges(scope, changed, (path) => nameOf(join(repository.top, path), reader.cwd));
    return { ...reader.report([...caveats, ...findings]), scope, changed };
  });
}

function withoutExport(problem: Finding): Finding {
  if (problem.code !== 'item-unknown') return problem;
  const message = problem.message.replace('is not in the export', 'has no claim among the receipts here');
  return { ...problem, message, help: 'pass `--issues FILE`, to use its payload and its comments.' };
}
