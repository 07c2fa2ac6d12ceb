import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { findItem, type Inputs } from '../../work/backlog/backlog.js';
import { describeFork } from '../../work/backlog/claim-faults.js';
import { soundPayload } from '../../work/backlog/item.js';
import { type Brief, briefOf } from '../../work/explain/brief.js';
import { lint } from '../../work/explain/lint.js';
import { type Why, whyOf } from '../../work/explain/why.js';
import { type Templates, templatesOf } from '../../work/payload/template.js';
import { type Plan, planOf } from '../../work/plan/plan.js';
import { type Planning, planningOf } from '../../work/plan/planning.js';
import { nameOf } from '../named-file.js';
import { Refusal, valueOrRefusal } from '../refusal.js';
import type { Report } from '../runs/report.js';
import { findRepository, receiptsFolderOf } from './checkout.js';
import { Desk } from './desk.js';
import type { Answer, BacklogOptions, ItemOptions, RulesOptions } from './options.js';
import { ReceiptStore } from './receipt-store.js';

export type LintReport = Report & { readonly counts?: { readonly open: number } };

/** The inputs with their receipts, and what must be said of any answer that is drawn from them. */
export async function readInputs(
  desk: Desk,
  options: BacklogOptions,
): Promise<{ inputs: Inputs; caveats: Finding[] }> {
  const given = await desk.inputs(options);
  const named = options.receipts === undefined ? undefined : resolve(desk.cwd, options.receipts);
  const repository = named ? undefined : findRepository(desk.cwd);
  const folder = named ?? (repository && receiptsFolderOf(repository));
  const receipts = folder ? new ReceiptStore(folder, desk.cwd).read().receipts : [];
  const caveats = named && !existsSync(named) ? [noFolder(nameOf(named, desk.cwd))] : [];
  return { inputs: { ...given, receipts }, caveats };
}

function noFolder(folder: string): Finding {
  const help = 'the first act creates it. If there has been one, correct `--receipts`.';
  return finding(
    'export-incomplete',
    wholeFile(folder),
    `there is no folder ${folder}, so no local claim was seen`,
    help,
  );
}

function asking<Options extends BacklogOptions, Fields>(
  answer: (planning: Planning, desk: Desk, caveats: readonly Finding[], options: Options) => Fields,
): (options: Options) => Promise<Fields | (Report & { readonly ok: false })> {
  return (options) => {
    const desk = new Desk(options);
    return desk.run(async () => {
      const { inputs, caveats } = await readInputs(desk, options);
      return answer(planningOf(inputs), desk, caveats, options);
    });
  };
}

/** A fault in one issue sends that issue to the owner, and is no failure of the plan. */
export const runPlan = asking((planning, desk, caveats): Answer<Plan> => {
  const report = desk.report([...caveats, ...lint(planning)], { severity: desk.severity });
  return { ...report, ok: true, ...planOf(planning) };
});

export const runLint = asking(
  (planning, desk, caveats, { strict }: BacklogOptions & { readonly strict?: boolean }): LintReport => ({
    ...desk.report([...caveats, ...lint(planning)], { severity: desk.severity, strict }),
    counts: { open: planning.assessments.size },
  }),
);

export const runWhy = asking((planning, desk, caveats, { id }: ItemOptions): Answer<Why> => {
  const item = valueOrRefusal(findItem(planning, String(id)));
  const faults = item.isOpen
    ? [
        ...item.faults.filter(({ code }) => code !== 'payload-missing'),
        ...item.history.findings,
        ...describeFork(item, planning.now),
      ]
    : [];
  return {
    ...desk.report([...caveats, ...planning.source.findings, ...faults]),
    ok: true,
    ...whyOf(item, planning),
  };
});

export const runBrief = asking((planning, desk, caveats, { id }: ItemOptions): Answer<Brief> => {
  const item = valueOrRefusal(findItem(planning, String(id)));
  const payload = soundPayload(item);
  if (!payload) throw new Refusal(item.faults);
  return {
    ...desk.report([...caveats, ...planning.source.findings]),
    ok: true,
    ...briefOf(item, payload, planning),
  };
});

export function runTemplate(options: RulesOptions): Promise<Answer<Templates>> {
  const desk = new Desk(options);
  return desk.run(async () => ({
    ...desk.report([]),
    ok: true as const,
    ...templatesOf(await desk.rules()),
  }));
}
