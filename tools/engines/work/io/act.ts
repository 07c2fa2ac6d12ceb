import { resolve } from 'node:path';
import { valueOrRefusal } from '../../../project/refusal.js';
import type { Report } from '../../../project/runs/report.js';
import type { Repository } from '../../../project/stores/git.js';
import { approveAndMove } from '../core/acts/approve-and-move.js';
import { type Decision, refuse } from '../core/acts/conclude.js';
import type { ActRequest } from '../core/acts/context.js';
import { type Act, decide } from '../core/acts/decide.js';
import { findNext } from '../core/acts/next.js';
import type { Inspection } from '../core/acts/recovery.js';
import { findItem } from '../core/backlog/backlog.js';
import { readPullRequests } from '../core/export/pull-requests.js';
import { type Planning, planningOf } from '../core/plan/planning.js';
import { commentForAll } from '../core/receipts/comment.js';
import type { Receipt } from '../core/receipts/receipt.js';
import { checkoutOf, findRepository, receiptsFolderOf, requireRepository } from './checkout.js';
import type { BacklogOptions } from './options.js';
import { WorkReader } from './reader.js';
import { ReceiptStore } from './receipt-store.js';
import { inspectWorktrees, ownFiles } from './worktrees.js';

export interface ActOptions extends BacklogOptions, Omit<ActRequest, 'checkout'> {
  /** Without one, the act is on the best free item. */
  readonly id?: string | number;
  readonly act: Exclude<Act, { action: 'recover' }> | { readonly action: 'recover' };
  /** For the best free item: the execution surface that it must have. */
  readonly surface?: string;
  /** For an approval: the state to enter with it. */
  readonly move?: string;
  /** For a recovery: the path of an export of pull requests, and the claim's worktree. */
  readonly prs?: string;
  readonly worktree?: string;
}

export interface Acted extends Partial<Omit<Decision, 'findings'>> {
  readonly id?: string;
  /** The approval that was stored with a move. */
  readonly approval?: Receipt;
  /** Where the receipt is stored. */
  readonly file?: string;
  readonly comment?: string;
}

export function runAct(options: ActOptions): Promise<Report & Acted> {
  const reader = new WorkReader(options);
  return reader.run(async () => {
    const inputs = await reader.inputs(options);
    const { repository, store } = openStore(reader.cwd, options.receipts);
    const { actor, evidence, leaseMinutes } = options;
    const request = { actor, evidence, leaseMinutes, checkout: repository ? checkoutOf(repository) : {} };
    const act: Act =
      options.act.action === 'recover'
        ? { action: 'recover', ...(await inspect(reader, repository, options)) }
        : options.act;
    // A round is lost only to a writer that succeeds, so the racers as a whole always get on.
    for (;;) {
      const stored = store.read();
      const planning = planningOf({ ...inputs, receipts: stored.receipts });
      const { findings, ...decision } = judge(planning, act, request, options);
      const report = { ...reader.report([...planning.source.findings, ...findings]), ...decision };
      const { receipt, approval } = decision;
      if (!receipt) return report;
      const receipts = [approval ?? [], receipt].flat();
      const file = store.append(stored, receipts)?.at(-1);
      if (file !== undefined) return { ...report, file, comment: commentForAll(receipts) };
    }
  });
}

function judge(
  planning: Planning,
  act: Act,
  request: ActRequest,
  { id, surface, move }: ActOptions,
): Decision & Acted {
  const found = id === undefined ? findNext(planning, surface) : findItem(planning, String(id));
  if ('findings' in found) return refuse(...found.findings);
  const item = found.value;
  const decision =
    act.action === 'approve' && move !== undefined
      ? approveAndMove(planning, item, { gate: act.gate, state: move }, request)
      : decide(planning, item, act, request);
  return { id: item.id, ...decision };
}

function openStore(cwd: string, named: string | undefined): { repository?: Repository; store: ReceiptStore } {
  if (named !== undefined)
    return { repository: findRepository(cwd), store: new ReceiptStore(resolve(cwd, named), cwd) };
  const repository = requireRepository(cwd);
  return { repository, store: new ReceiptStore(receiptsFolderOf(repository), cwd) };
}

async function inspect(
  reader: WorkReader,
  repository: Repository | undefined,
  options: ActOptions,
): Promise<Inspection> {
  const { issues, labels, prs, worktree, receipts } = options;
  const isOurs = ownFiles(reader.cwd, [issues, labels, prs], receipts);
  return {
    pullRequests:
      prs === undefined ? undefined : valueOrRefusal(readPullRequests(...(await reader.records(prs)))),
    ...inspectWorktrees(repository, worktree, isOurs, reader.cwd),
  };
}
