import { section, sections } from '../../../cli/views/columns.js';
import { displayWidth } from '../../../emit/markdown-text.js';
import type { Plan, PlanEntry } from '../core/plan/plan.js';
import { describeBare, describeWaves, type Group, groupsOf, statementsOf, summarise } from './wording.js';

const WIDEST_TITLE = 32;

export function planText(plan: Plan, notes: readonly string[]): string[] {
  const paragraph = (lines: readonly string[]): string[] => (lines.length > 0 ? ['', ...lines] : []);
  return sections(
    ...groupsOf(plan).map(groupText),
    paragraph(describeWaves(plan)),
    paragraph([...notes, summarise(plan)]),
  );
}

function groupText(group: Group): string[] {
  const rows = section(group.title, group.entries.flatMap(rowsOf)).slice(2);
  const remarks = [...describeBare(group), ...(group.remark ? [group.remark] : [])];
  return ['', group.title, ...rows, ...remarks.map((remark) => `  ${remark}`)];
}

function rowsOf(entry: PlanEntry): string[][] {
  const [first = '', ...rest] = statementsOf(entry);
  return [[entry.id, shorten(entry.title), first], ...rest.map((statement) => ['', '', statement])];
}

function shorten(title: string): string {
  if (displayWidth(title) <= WIDEST_TITLE) return title;
  const characters = [...title].slice(0, WIDEST_TITLE - 1);
  while (displayWidth(characters.join('')) >= WIDEST_TITLE) characters.pop();
  return `${characters.join('').trimEnd()}…`;
}
