import type { CommandOutput, Format } from '../../../cli/command.js';
import { section } from '../../../cli/views/columns.js';
import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { count } from '../../../diagnostics/wording.js';
import type { Report } from '../../../project/runs/report.js';
import type { Brief } from '../core/explain/brief.js';
import type { ItemLog } from '../core/explain/log.js';
import type { Why } from '../core/explain/why.js';
import type { Templates } from '../core/payload/template.js';
import type { WorkPlan } from '../core/plan/plan.js';
import type { PayloadDraft } from '../core/prose/draft.js';
import type { Acted } from '../io/act.js';
import type { Answer } from '../io/options.js';
import type { LintReport } from '../io/questions.js';
import type { Scoped } from '../io/scope.js';
import { briefText, logText, whyText } from './item-text.js';
import { planMarkdown } from './plan-markdown.js';
import { planMermaid } from './plan-mermaid.js';
import { planText } from './plan-text.js';
import { listItems } from './wording.js';

export type TemplateName = keyof Templates;

function resultOf<Fields extends object>({
  ok,
  root,
  diagnostics,
  ...fields
}: Report & Fields): CommandOutput {
  return { report: { ok, root, diagnostics }, fields };
}

function keeping(result: CommandOutput, diagnostics: readonly Diagnostic[]): CommandOutput {
  return { ...result, report: { ...result.report, diagnostics } };
}

const isCaveat = ({ code }: Diagnostic): boolean => code === 'export-incomplete';

function notesOn({ diagnostics }: Report): string[] {
  return diagnostics.filter(isCaveat).map(({ message, help }) => `Note: ${message}. To mend it, ${help}`);
}

export function showPlan(answer: Answer<WorkPlan>, format: Format | 'mermaid'): CommandOutput {
  const result = { ...resultOf(answer), isPiped: format === 'mermaid' };
  if (!answer.ok || format === 'json') return result;
  const quiet = keeping(result, []);
  if (format === 'mermaid') return { ...quiet, lines: planMermaid(answer) };
  const faults = answer.diagnostics.filter(
    ({ severity, code }) => severity === 'error' && code !== 'payload-missing',
  );
  const notes = [
    ...notesOn(answer),
    ...(faults.length > 0
      ? [`\`normark work lint\` shows ${count(faults.length, 'error')} in these issues.`]
      : []),
  ];
  return format === 'markdown'
    ? { ...quiet, markdown: planMarkdown(answer, notes) }
    : { ...quiet, lines: planText(answer, notes) };
}

export function showLint(report: LintReport, format: Format): CommandOutput {
  const result = {
    ...resultOf(report),
    summary: report.counts ? `Checked ${count(report.counts.open, 'open issue')}` : 'Nothing was checked',
  };
  const bare = report.diagnostics.filter(({ code }) => code === 'payload-missing');
  const [first, second] = bare;
  if (format !== 'text' || !first || !second) return result;
  const ids = bare.map(({ file }) => file).sort((left, right) => left.length - right.length);
  const folded = {
    ...first,
    file: '',
    help: `${first.help} If they are not for agents, set \`severity: { payload-missing: off }\`.`,
    message: `${bare.length} issues have no payload: ${listItems(ids)}`,
  };
  return keeping(result, [...report.diagnostics.filter(({ code }) => code !== first.code), folded]);
}

/** Text gives what the export lacks as a note beneath the answer. */
function showItem(answer: Report, format: Format, lines: readonly string[] | undefined): CommandOutput {
  if (!lines || format === 'json') return resultOf(answer);
  const notes = notesOn(answer);
  const result = { ...resultOf(answer), lines: [...lines, ...(notes.length > 0 ? ['', ...notes] : [])] };
  return keeping(
    result,
    answer.diagnostics.filter((one) => !isCaveat(one)),
  );
}

export function showWhy(answer: Answer<Why>, format: Format): CommandOutput {
  return showItem(answer, format, answer.ok ? whyText(answer) : undefined);
}

export function showBrief(answer: Answer<Brief>, format: Format): CommandOutput {
  return showItem(answer, format, answer.ok ? briefText(answer) : undefined);
}

/** In text, standard output holds only what is to be pasted or piped. */
function showPiped(
  answer: Report,
  format: Format,
  text: string | undefined,
  asides: readonly string[] = [],
): CommandOutput {
  const result = { ...resultOf(answer), isPiped: true };
  if (text === undefined || format === 'json') return result;
  const warnings = answer.diagnostics
    .filter((one) => !isCaveat(one))
    .map(({ severity, code, message, help }) => `${severity} ${code}: ${message}; ${help}`);
  return {
    ...keeping(result, []),
    lines: text.trimEnd().split('\n'),
    asides: [...notesOn(answer), ...warnings, ...asides],
  };
}

export function showDraft(answer: Answer<PayloadDraft & { block: string }>, format: Format): CommandOutput {
  if (!answer.ok) return showPiped(answer, format, undefined);
  const { id, missing, block } = answer;
  const first = missing.length > 0 ? `Fill in ${missing.join(', ')}` : 'Check it';
  return showPiped(answer, format, block, [
    `${first}, and paste it into ${id}. Until then it counts for nothing.`,
  ]);
}

export function showLog(answer: Answer<ItemLog>, format: Format, onlyUnposted: boolean): CommandOutput {
  if (!onlyUnposted) return showItem(answer, format, answer.ok ? logText(answer) : undefined);
  const asides = answer.unposted?.length === 0 ? ['The export lacks no comment.'] : [];
  return showPiped(answer, format, answer.ok ? answer.unposted.join('\n') : undefined, asides);
}

export function showTemplate(
  answer: Answer<Templates>,
  format: Format,
  which: TemplateName | undefined,
): CommandOutput {
  if (!answer.ok) return showPiped(answer, format, undefined);
  const titled = (name: TemplateName, extension: string): string =>
    `==> normark work template ${name} > .github/ISSUE_TEMPLATE/work-item.${extension}\n\n${answer[name]}`;
  const text = which ? answer[which] : `${titled('form', 'yml')}\n${titled('markdown', 'md')}`;
  return showPiped(answer, format, text);
}

export function showScope(report: Report & Scoped): CommandOutput {
  const { scope, changed = [] } = report;
  const against =
    scope && `the scope ${scope.pinned ? 'pinned at the claim of' : 'in the payload of'} ${scope.id}`;
  return {
    ...resultOf(report),
    summary: against
      ? `Checked ${count(changed.length, 'changed path')} against ${against}`
      : 'Nothing was checked',
  };
}

/** In text, standard output holds the comment or nothing, so that it can be piped to `gh issue comment`. */
export function showAct(report: Report & Acted, format: Format): CommandOutput {
  const result = resultOf({ missing: [], gates: [], ...report });
  if (format === 'json') return result;
  if (report.comment) return showPiped(report, format, report.comment);
  const faults = report.diagnostics.filter((one) => !isCaveat(one));
  const conditions = (report.conditions ?? []).map(({ name, result: verdict, detail }) => [
    verdict,
    name,
    detail,
  ]);
  const lines = section('Conditions for a recovery', conditions).slice(1);
  return { ...keeping(result, faults), lines, summary: 'Refused, and nothing was recorded', isPiped: true };
}
