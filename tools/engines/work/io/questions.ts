import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Finding, finding, wholeFile } from '../../../diagnostics/diagnostic.js';
import { nameOf } from '../../../project/named-file.js';
import { Refusal, valueOrRefusal } from '../../../project/refusal.js';
import type { Report } from '../../../project/runs/report.js';
import { findItem, type WorkInputs } from '../core/backlog/backlog.js';
import { describeFork } from '../core/backlog/claim-faults.js';
import { soundPayload } from '../core/backlog/item.js';
import { type Brief, briefOf } from '../core/explain/brief.js';
import { lint } from '../core/explain/lint.js';
import { type ItemLog, logOf } from '../core/explain/log.js';
import { type Why, whyOf } from '../core/explain/why.js';
import { findFormFaults, type Templates, templatesOf } from '../core/payload/template.js';
import { planOf, type WorkPlan } from '../core/plan/plan.js';
import { type Planning, planningOf } from '../core/plan/planning.js';
import { draftOf, type PayloadDraft } from '../core/prose/draft.js';
import { blockOf } from '../core/prose/draft-block.js';
import { findRepository, receiptsFolderOf } from './checkout.js';
import type { Answer, BacklogOptions, ItemOptions, RulesOptions } from './options.js';
import { WorkReader } from './reader.js';
import { ReceiptStore } from './receipt-store.js';

export type LintReport = Report & { readonly counts?: { readonly open: number } };

/** The inputs with their receipts, and what must be said of any answer that is drawn from them. */
export async function readInputs(
  reader: WorkReader,
  options: BacklogOptions,
): Promise<{ inputs: WorkInputs; caveats: Finding[] }> {
  const given = await reader.inputs(options);
  const named = options.receipts === undefined ? undefined : resolve(reader.cwd, options.receipts);
  const repository = named ? undefined : findRepository(reader.cwd);
  const folder = named ?? (repository && receiptsFolderOf(repository));
  const receipts = folder ? new ReceiptStore(folder, reader.cwd).read().receipts : [];
  const caveats = named && !existsSync(named) ? [noFolder(nameOf(named, reader.cwd))] : [];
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
  answer: (planning: Planning, reader: WorkReader, caveats: readonly Finding[], options: Options) => Fields,
): (options: Options) => Promise<Fields | (Report & { readonly ok: false })> {
  return (options) => {
    const reader = new WorkReader(options);
    return reader.run(async () => {
      const { inputs, caveats } = await readInputs(reader, options);
      return answer(planningOf(inputs), reader, caveats, options);
    });
  };
}

/** A fault in one issue sends that issue to the owner, and is no failure of the plan. */
export const runPlan = asking((planning, reader, caveats): Answer<WorkPlan> => {
  const report = reader.report([...caveats, ...lint(planning)], { severity: reader.severity });
  return { ...report, ok: true, ...planOf(planning) };
});

export const runLint = asking(
  (planning, reader, caveats, { strict }: BacklogOptions & { readonly strict?: boolean }): LintReport => ({
    ...reader.report([...caveats, ...lint(planning)], { severity: reader.severity, strict }),
    counts: { open: planning.assessments.size },
  }),
);

export const runWhy = asking((planning, reader, caveats, { id }: ItemOptions): Answer<Why> => {
  const item = valueOrRefusal(findItem(planning, String(id)));
  const faults = item.isOpen
    ? [
        ...item.faults.filter(({ code }) => code !== 'payload-missing'),
        ...item.history.findings,
        ...describeFork(item, planning.now),
      ]
    : [];
  return {
    ...reader.report([...caveats, ...planning.source.findings, ...faults]),
    ok: true,
    ...whyOf(item, planning),
  };
});

export const runBrief = asking((planning, reader, caveats, { id }: ItemOptions): Answer<Brief> => {
  const item = valueOrRefusal(findItem(planning, String(id)));
  const payload = soundPayload(item);
  if (!payload) throw new Refusal(item.faults);
  return {
    ...reader.report([...caveats, ...planning.source.findings]),
    ok: true,
    ...briefOf(item, payload, planning),
  };
});

export const runDraft = asking(
  (planning, reader, caveats, { id }: ItemOptions): Answer<PayloadDraft & { block: string }> => {
    const item = valueOrRefusal(findItem(planning, String(id)));
    if (item.versions.length > 0) {
      const help = 'edit that one; `normark work lint` shows its faults. A second payload would be an error.';
      throw new Refusal([finding('item-unready', wholeFile(''), `${item.id} already has a payload`, help)]);
    }
    const draft = draftOf(item, planning);
    return { ...reader.report(caveats), ok: true, ...draft, block: blockOf(draft, planning.rules) };
  },
);

export const runLog = asking((planning, reader, caveats, { id }: ItemOptions): Answer<ItemLog> => {
  const item = valueOrRefusal(findItem(planning, String(id)));
  const faults = [...item.history.findings, ...describeFork(item, planning.now)];
  return { ...reader.report([...caveats, ...planning.source.findings, ...faults]), ok: true, ...logOf(item) };
});

export function runTemplate(options: RulesOptions): Promise<Answer<Templates>> {
  const reader = new WorkReader(options);
  return reader.run(async () => {
    const { rules, defaults } = await reader.settings();
    return { ...reader.report(findFormFaults(rules)), ok: true as const, ...templatesOf(rules, defaults) };
  });
}
