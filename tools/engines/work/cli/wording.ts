import { count } from '../../../diagnostics/wording.js';
import { listIds } from '../core/names.js';
import type { Attention } from '../core/plan/attention.js';
import type { PlanEntry, PlanReason, WorkPlan } from '../core/plan/plan.js';

/** More than anyone reads. The JSON has them all. */
const MOST_IDS = 100;
const MOST_WAVES = 10;
const MOST_LINES = 4;
const STOPS_A_HOLDER = /^(?:claim-collision|child-open|sequenced|dependency-.*)$/;

export function listItems(ids: readonly string[]): string {
  return listIds(ids, MOST_IDS);
}

export function describeReason({ message, approved }: PlanReason): string {
  return approved ? `${message} (approved)` : message;
}

export function describeClaims({ state, claims = [] }: PlanEntry): string[] {
  return claims.map(
    ({ claimed_by: holder, lease_expires_at: end, expired }) =>
      `${state}, held by \`${holder}\`${expired ? ', whose lease expired at' : ' until'} ${end}`,
  );
}

/** What a plan says of an entry, one statement to a line. */
function statementsOf(entry: PlanEntry): string[] {
  const { claims, reasons, after, question, unblock } = entry;
  // The rest of a held item's reasons mattered only before its claim.
  const shown = claims ? reasons.filter(({ code }) => STOPS_A_HOLDER.test(code)) : reasons;
  const unsaid = after.filter((id) => !shown.some(({ items }) => items?.includes(id)));
  const statements = describeClaims(entry).concat(shown.map(describeReason));
  if (unsaid.length > 0) statements.push(`comes after ${listIds(unsaid)}`);
  if (question) statements.push(`? ${question}`);
  if (unblock) statements.push(`→ ${unblock}`);
  return statements;
}

export function attentionLines(
  { kind, text, command }: Attention,
  longest = Number.POSITIVE_INFINITY,
): string[] {
  const lines = `${kind}: ${text}`.split(/\r?\n/);
  return [...lines.slice(0, longest), ...(lines.length > longest ? ['…'] : []), `→ \`${command}\``];
}

/** A titled list of issues, each with its statements. */
export interface PlanTable {
  readonly title: string;
  readonly rows: readonly {
    readonly id: string;
    readonly title: string;
    readonly statements: readonly string[];
  }[];
  readonly remarks: readonly string[];
}

/** What waits for a person, then the lanes, then what to draft. */
export function tablesOf(plan: WorkPlan): PlanTable[] {
  const { attention, nearest } = plan;
  const waiting = attention.map((one) => ({ ...one, statements: attentionLines(one, MOST_LINES) }));
  const drafts = nearest.map((one) => ({
    ...one,
    statements: [
      one.missing.length > 0
        ? `its draft lacks ${listIds(one.missing, MOST_LINES)}`
        : 'its draft lacks nothing',
    ],
  }));
  return [
    { title: `Waiting for a person (${attention.length})`, rows: waiting, remarks: [] },
    ...groupsOf(plan).map((group) => ({
      title: group.title,
      rows: group.entries.map((entry) => ({
        id: entry.id,
        title: entry.title,
        statements: statementsOf(entry),
      })),
      remarks: [...describeBare(group), ...(group.remark ? [group.remark] : [])],
    })),
    { title: 'Nearest to ready', rows: drafts, remarks: [] },
  ].filter(({ rows, remarks }) => rows.length + remarks.length > 0);
}

export interface LaneGroup {
  readonly title: string;
  readonly entries: readonly PlanEntry[];
  /** The ids of the entries that only lack a payload, which are too many to list one by one. */
  readonly bare: readonly string[];
  readonly remark?: string;
}

/** The lists of open items that have any. */
export function groupsOf({ active, lanes, titles }: WorkPlan): LaneGroup[] {
  const isBare = ({ reasons }: PlanEntry): boolean =>
    reasons.length === 1 && reasons[0]?.code === 'payload-missing';
  const inLanes = Object.entries(lanes).map(([lane, entries]) => ({
    title: titles[lane] ?? lane,
    entries: entries.filter((entry) => !isBare(entry)),
    bare: entries.filter(isBare).map(({ id }) => id),
    remark: entries[0]?.noGuessing,
  }));
  return [{ title: 'In progress', entries: active, bare: [] }, ...inLanes]
    .filter(({ entries, bare }) => entries.length + bare.length > 0)
    .map((group) => ({ ...group, title: `${group.title} (${group.entries.length + group.bare.length})` }));
}

function describeBare({ bare }: LaneGroup): string[] {
  const subject = bare.length === 1 ? '1 issue has' : `${bare.length} issues have`;
  return bare.length > 0
    ? [`${subject} no payload, which \`normark work draft ID\` helps to add: ${listItems(bare)}`]
    : [];
}

/** A single wave says no more than the lanes do. */
export function describeWaves({ waves, criticalPath }: WorkPlan): string[] {
  if (waves.length < 2) return [];
  const path =
    criticalPath.length > MOST_WAVES
      ? [...criticalPath.slice(0, MOST_WAVES - 1), '…', ...criticalPath.slice(-1)]
      : criticalPath;
  return [
    ...waves
      .slice(0, MOST_WAVES)
      .map((ids, index) => `Wave ${index + 1}: ${listItems(ids) || 'only the work in progress'}`),
    ...(waves.length > MOST_WAVES ? [`… and ${count(waves.length - MOST_WAVES, 'more wave')}`] : []),
    `Critical path: ${path.join(' → ')}`,
  ];
}

export function summarise({ active, closed, lanes }: WorkPlan): string {
  const waiting = Object.values(lanes).flat();
  const ready = waiting.filter(({ claimable, after }) => claimable && after.length === 0).length;
  const open = count(waiting.length + active.length, 'open issue');
  return `${open}: ${ready} can start now, ${active.length} in progress. ${closed.length} closed.`;
}
