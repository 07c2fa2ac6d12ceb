import { escapeLabel } from '../../../emit/region/mermaid.js';
import type { PlanEntry, PlanReason, WorkPlan } from '../core/plan/plan.js';
import { groupsOf, type LaneGroup } from './wording.js';

const LONGEST_TITLE = 40;
const WAITS: readonly PlanReason['code'][] = ['dependency-open', 'child-open'];

/** A box for each lane. A solid arrow is a dependency, and a dotted one a turn to take. Ids are generated. */
export function planMermaid(plan: WorkPlan): string[] {
  const groups = groupsOf(plan);
  const entries = groups.flatMap((group) => group.entries);
  const keys = new Map(entries.map(({ id }, index) => [id, `n${index + 1}`]));
  for (const [index, { bare }] of groups.entries()) for (const id of bare) keys.set(id, `bare${index + 1}`);
  const arrows = entries.flatMap((entry) =>
    arrowsTo(entry).flatMap(([from, arrow]) =>
      keys.has(from) ? `  ${keys.get(from)} ${arrow} ${keys.get(entry.id)}` : [],
    ),
  );
  return ['flowchart LR', ...groups.flatMap((group, index) => boxOf(group, index, keys)), ...new Set(arrows)];
}

function boxOf(
  { title, entries, bare }: LaneGroup,
  index: number,
  keys: ReadonlyMap<string, string>,
): string[] {
  const nodes = entries.map(({ id, title: name }) => {
    const shown = [...name].length > LONGEST_TITLE ? `${[...name].slice(0, LONGEST_TITLE).join('')}…` : name;
    return `${keys.get(id)}["${escapeLabel(`${id} ${shown}`.trim())}"]`;
  });
  const folded = bare.length > 0 ? [`bare${index + 1}["${bare.length} with no payload"]`] : [];
  return [
    `  subgraph lane${index + 1}["${escapeLabel(title)}"]`,
    ...[...nodes, ...folded].map((node) => `    ${node}`),
    '  end',
  ];
}

function arrowsTo({ reasons, after }: PlanEntry): [from: string, arrow: string][] {
  const among = (codes: readonly PlanReason['code'][]): string[] =>
    reasons.flatMap(({ code, items = [] }) => (codes.includes(code) ? items : []));
  return [
    ...among(WAITS).map((id): [string, string] => [id, '-->']),
    ...[...after, ...among(['claim-collision'])].map((id): [string, string] => [id, '-.->']),
  ];
}
