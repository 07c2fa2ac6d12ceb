import { section, sections } from '../../../cli/views/columns.js';
import { displayWidth } from '../../../emit/markdown-text.js';
import type { WorkPlan } from '../core/plan/plan.js';
import { describeWaves, type PlanTable, summarise, tablesOf } from './wording.js';

const WIDEST_TITLE = 32;

export function planText(plan: WorkPlan, notes: readonly string[]): string[] {
  const paragraph = (lines: readonly string[]): string[] => (lines.length > 0 ? ['', ...lines] : []);
  return sections(
    ...tablesOf(plan).map(tableText),
    paragraph(describeWaves(plan)),
    paragraph([...notes, summarise(plan)]),
  );
}

function tableText({ title, rows, remarks }: PlanTable): string[] {
  return [
    '',
    title,
    ...section(title, rows.flatMap(cellsOf)).slice(2),
    ...remarks.map((remark) => `  ${remark}`),
  ];
}

function cellsOf({ id, title, statements }: PlanTable['rows'][number]): string[][] {
  return [[id, shorten(title), statements[0] ?? '']].concat(
    statements.slice(1).map((statement) => ['', '', statement]),
  );
}

function shorten(title: string): string {
  if (displayWidth(title) <= WIDEST_TITLE) return title;
  const characters = [...title].slice(0, WIDEST_TITLE - 1);
  while (displayWidth(characters.join('')) >= WIDEST_TITLE) characters.pop();
  return `${characters.join('').trimEnd()}…`;
}
