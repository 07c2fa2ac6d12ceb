import { join } from 'node:path';
import type { Finding } from '../../../diagnostics/diagnostic.js';
import { nameOf } from '../../../project/named-file.js';
import { Refusal } from '../../../project/refusal.js';
import type { Report } from '../../../project/runs/report.js';
import { openRepository } from '../../../project/stores/git.js';
import { readBacklog } from '../core/backlog/backlog.js';
import { type Bounds, checkChanges, checkWorktree, findBounds } from '../core/explain/changes.js';
import { checkoutOf } from './checkout.js';
import type { ItemOptions } from './options.js';
import { readInputs } from './questions.js';
import { WorkReader } from './reader.js';
import { changedSince, inspectWorktrees, ownFiles } from './worktrees.js';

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
    const checkout = checkoutOf(repository);
    const found = findBounds(readBacklog(inputs), String(id), checkout.worktree);
    if ('findings' in found)
      throw new Refusal(options.issues === undefined ? found.findings.map(withoutExport) : found.findings);
    const { claim, ...scope } = found.value;
    const { others } = inspectWorktrees(repository, undefined, () => false, reader.cwd);
    const misplaced = claim ? checkWorktree(scope.id, claim, checkout, others, inputs.rules) : [];
    if (misplaced.some(({ code }) => code === 'worktree-wrong')) throw new Refusal(misplaced);
    const changed = changedSince(repository, base, ownFiles(reader.cwd, [issues, labels], receipts));
    const findings = checkChanges(scope, changed, (path) => nameOf(join(repository.top, path), reader.cwd));
    return { ...reader.report([...caveats, ...misplaced, ...findings]), scope, changed };
  });
}

function withoutExport(problem: Finding): Finding {
  if (problem.code !== 'item-unknown') return problem;
  const message = problem.message.replace('is not in the export', 'has no claim among the receipts here');
  return { ...problem, message, help: 'pass `--issues FILE`, to use its payload and its comments.' };
}
