import { codeSpan, escapeText } from '../../../emit/markdown-text.js';
import type { Plan, PlanEntry } from '../core/plan/plan.js';
import { describeBare, describeWaves, type Group, groupsOf, statementsOf, summarise } from './wording.js';

export function planMarkdown(plan: Plan, notes: readonly string[]): string[] {
  const waves = describeWaves(plan).map((line) => `- ${inline(line)}`);
  return [
    `**${summarise(plan)}**`,
    ...groupsOf(plan).flatMap(groupMarkdown),
    ...(waves.length > 0 ? ['', '### Order', '', ...waves] : []),
    ...notes.flatMap((note) => ['', inline(note)]),
  ];
}

function groupMarkdown(group: Group): string[] {
  const { title, entries, remark } = group;
  const table =
    entries.length > 0 ? ['', '| Issue | Title | Why |', '| --- | --- | --- |', ...entries.map(rowOf)] : [];
  const remarks = [...describeBare(group), ...(remark ? [remark] : [])];
  return ['', `### ${inline(title)}`, ...table, ...remarks.flatMap((text) => ['', inline(text)])];
}

function rowOf(entry: PlanEntry): string {
  const statements = statementsOf(entry).map((statement) => inline(statement, true));
  return `| ${plain(entry.id)} | ${plain(entry.title)} | ${statements.join('<br>')} |`;
}

/** A posted plan must not notify everyone whom a title mentions, so a word joiner follows each `@`. */
function plain(text: string): string {
  return escapeText(text).replaceAll('@', '@&#8288;');
}

/** Keeps the code spans of a message. Each part is escaped, so a backtick in a user's text can only shift them. */
function inline(message: string, isInTable = false): string {
  return message.replace(
    /`([^`]+)`(?!`)|(?:[^`\s][^`]*[^`\s]|[^`\s])|`/g,
    (text, code: string | undefined) => (code === undefined ? plain(text) : codeSpan(code, isInTable)),
  );
}
