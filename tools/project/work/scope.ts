import { join } from 'node:path';
import type { Finding } from '../../diagnostics/diagnostic.js';
import { readBacklog } from '../../work/backlog/backlog.js';
import { type Bounds, checkChanges, findBounds } from '../../work/explain/changes.js';
import { hashOf } from '../../work/hash.js';
import { nameOf } from '../named-file.js';
import { Refusal } from '../refusal.js';
import type { Report } from '../runs/report.js';
import { openRepository } from '../stores/git.js';
import { Desk } from './desk.js';
import type { ItemOptions } from './options.js';
import { readInputs } from './questions.js';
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
  const desk = new Desk(options);
  return desk.run(async () => {
    const { id, issues = [], labels, receipts, base } = options;
    const repository = openRepository(desk.cwd, 'run it in the worktree whose changes it should check.');
    const { inputs, caveats } = await readInputs(desk, { ...options, issues });
    const scope = findBounds(readBacklog(inputs), String(id), hashOf(repository.top));
    if (!('id' in scope)) throw new Refusal(options.issues === undefined ? scope.map(withoutExport) : scope);
    const changed = changedSince(repository, base, ownFiles(desk.cwd, [issues, labels], receipts));
    const findings = checkChanges(scope, changed, (path) => nameOf(join(repository.top, path), desk.cwd));
    return { ...desk.report([...caveats, ...findings]), scope, changed };
  });
}

function withoutExport(problem: Finding): Finding {
  if (problem.code !== 'item-unknown') return problem;
  const message = problem.message.replace('is not in the export', 'has no claim among the receipts here');
  return { ...problem, message, help: 'pass `--issues FILE`, to use its payload and its comments.' };
}
