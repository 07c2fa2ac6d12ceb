import { codeSpan, escapeText } from '../../../emit/markdown-text.js';
import { withoutMentions } from '../core/plain-text.js';
import type { WorkPlan } from '../core/plan/plan.js';
import { describeWaves, type PlanTable, summarise, tablesOf } from './wording.js';

export function planMarkdown(plan: WorkPlan, notes: readonly string[]): string[] {
  const waves = describeWaves(plan).map((line) => `- ${inline(line)}`);
  return [
    `**${summarise(plan)}**`,
    ...tablesOf(plan).flatMap(tableMarkdown),
    ...(waves.length > 0 ? ['', '### Order', '', ...waves] : []),
    ...notes.flatMap((note) => ['', inline(note)]),
  ];
}

function tableMarkdown({ title, rows, remarks }: PlanTable): string[] {
  const table =
    rows.length > 0 ? ['', '| Issue | Title | Why |', '| --- | --- | --- |', ...rows.map(rowOf)] : [];
  return ['', `### ${inline(title)}`, ...table, ...remarks.flatMap((text) => ['', inline(text)])];
}

function rowOf({ id, title, statements }: PlanTable['rows'][number]): string {
  return `| ${plain(id)} | ${plain(title)} | ${statements.map((statement) => inline(statement, true)).join('<br>')} |`;
}

function plain(text: string): string {
  return withoutMentions(escapeText(text));
}

/** Keeps the code spans of a message. Each part is escaped, so a backtick in a user's text can only shift them. */
function inline(message: string, isInTable = false): string {
  return message.replace(
    /`([^`]+)`(?!`)|(?:[^`\s][^`]*[^`\s]|[^`\s])|`/g,
    (text, code: string | undefined) => (code === undefined ? plain(text) : codeSpan(code, isInTable)),
  );
}
