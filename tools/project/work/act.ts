import { resolve } from 'node:path';
import type { Decision } from '../../work/acts/conclude.js';
import { type Act, decide } from '../../work/acts/decide.js';
import type { Inspection } from '../../work/acts/recovery.js';
import type { Request } from '../../work/acts/scene.js';
import { findItem } from '../../work/backlog/backlog.js';
import { readPullRequests } from '../../work/export/pull-requests.js';
import { planningOf } from '../../work/plan/planning.js';
import { commentFor } from '../../work/receipts/comment.js';
import { valueOrRefusal } from '../refusal.js';
import type { Report } from '../runs/report.js';
import type { Repository } from '../stores/git.js';
import { checkoutOf, findRepository, receiptsFolderOf, requireRepository } from './checkout.js';
import { Desk } from './desk.js';
import type { ItemOptions } from './options.js';
import { ReceiptStore } from './receipt-store.js';
import { inspectWorktrees, ownFiles } from './worktrees.js';

export interface ActOptions extends ItemOptions, Omit<Request, 'checkout'> {
  readonly act: Exclude<Act, { action: 'recover' }> | { readonly action: 'recover' };
  /** For a recovery: the path of an export of pull requests, and the claim's worktree. */
  readonly prs?: string;
  readonly worktree?: string;
}

export interface Acted extends Partial<Omit<Decision, 'findings'>> {
  /** Where the receipt is stored. */
  readonly file?: string;
  readonly comment?: string;
}

export function runAct(options: ActOptions): Promise<Report & Acted> {
  const desk = new Desk(options);
  return desk.run(async () => {
    const inputs = await desk.inputs(options);
    const { repository, store } = openStore(desk.cwd, options.receipts);
    const { actor, evidence, leaseMinutes } = options;
    const request = { actor, evidence, leaseMinutes, checkout: repository ? checkoutOf(repository) : {} };
    const act: Act =
      options.act.action === 'recover'
        ? { action: 'recover', ...(await inspect(desk, repository, options)) }
        : options.act;
    // A round is lost only to a writer that succeeds, so the racers as a whole always get on.
    for (;;) {
      const shelf = store.read();
      const planning = planningOf({ ...inputs, receipts: shelf.receipts });
      const item = valueOrRefusal(findItem(planning, String(options.id)));
      const { findings, ...decision } = decide(planning, item, act, request);
      const report = desk.report([...planning.source.findings, ...findings]);
      if (!decision.receipt) return { ...report, ...decision };
      const file = store.append(shelf, decision.receipt);
      if (file !== undefined) return { ...report, ...decision, file, comment: commentFor(decision.receipt) };
    }
  });
}

function openStore(cwd: string, named: string | undefined): { repository?: Repository; store: ReceiptStore } {
  if (named !== undefined)
    return { repository: findRepository(cwd), store: new ReceiptStore(resolve(cwd, named), cwd) };
  const repository = requireRepository(cwd);
  return { repository, store: new ReceiptStore(receiptsFolderOf(repository), cwd) };
}

async function inspect(
  desk: Desk,
  repository: Repository | undefined,
  options: ActOptions,
): Promise<Inspection> {
  const { issues, labels, prs, worktree, receipts } = options;
  const isOurs = ownFiles(desk.cwd, [issues, labels, prs], receipts);
  return {
    pullRequests:
      prs === undefined ? undefined : valueOrRefusal(readPullRequests(...(await desk.records(prs)))),
    ...inspectWorktrees(repository, worktree, isOurs, desk.cwd),
  };
}
