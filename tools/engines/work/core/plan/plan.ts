import type { WorkLock } from '../../../../../generated/spec/work-payload.schemas.js';
import { WORK_LANE_VALUES, type WorkLane } from '../../../../../generated/spec/work-planning.js';
import { groupBy } from '../../../../data/group.js';
import type { Item } from '../backlog/item.js';
import { isExpired } from '../lease.js';
import { commandFor } from '../names.js';
import { type NearlyReady, nearestToReady } from '../prose/draft.js';
import { type Attention, attentionFor } from './attention.js';
import type { Assessment, Planning } from './planning.js';
import type { ItemReason } from './reason.js';

export type PlanReason = Omit<ItemReason, 'mistake' | 'subject'>;

export interface PlanEntry {
  readonly id: string;
  readonly title: string;
  readonly url: string;
  /** `closed` for an issue that was closed before it reached a final state. */
  readonly state: string;
  /** `null` once it is closed. */
  readonly class: string | null;
  /** Whether `work claim` would take it now. */
  readonly claimable: boolean;
  readonly reasons: readonly PlanReason[];
  readonly after: readonly string[];
  readonly wave?: number;
  /** Unless it is claimable or held: all that must happen first. */
  readonly unblock?: string;
  /** The approvals that it still needs. */
  readonly gates?: readonly string[];
  /** In the gated lane. */
  readonly approved?: boolean;
  /** In the owner lane. */
  readonly question?: string;
  readonly noGuessing?: string;
  /** For held work. More than one is a conflict. */
  readonly claims?: readonly (WorkLock & { readonly expired: boolean })[];
}

export interface WorkPlan {
  /** What waits for a person. Each of these items is in one of the other lists too. */
  readonly attention: readonly Attention[];
  readonly active: readonly PlanEntry[];
  readonly closed: readonly PlanEntry[];
  readonly lanes: Readonly<Record<WorkLane, readonly PlanEntry[]>>;
  /** The heading of each lane, as the rules give it. */
  readonly titles: Readonly<Record<string, string>>;
  /** No two items of a wave overlap, and each waits only for held work and earlier waves. */
  readonly waves: readonly (readonly string[])[];
  readonly criticalPath: readonly string[];
  /** Of the issues with no payload, the few whose drafts lack least. */
  readonly nearest: readonly NearlyReady[];
}

/** The list of a plan in which an item stands. */
export type PlanList = WorkLane | 'active' | 'closed';

const NO_GUESSING = 'No agent will guess the answer, or start before it is given.';

export function planOf(planning: Planning): WorkPlan {
  const open = [...planning.assessments.values()].map(({ item }) => item);
  const closed = [...planning.items.values()].filter(({ isOpen }) => !isOpen);
  const lists = groupBy([...open, ...closed], (item) => listingOf(item, planning));
  const entriesIn = (listing: PlanList): PlanEntry[] =>
    (lists.get(listing) ?? []).map((item) => entryOf(item, planning));
  const waves = groupBy([...planning.waveOf.keys()], (id) => planning.waveOf.get(id) ?? 0);
  const lastWave = [...waves.keys()].reduce((last, wave) => Math.max(last, wave), 0);
  return {
    attention: [...planning.items.values()].flatMap((item) => attentionFor(item, planning)),
    active: entriesIn('active'),
    closed: entriesIn('closed'),
    lanes: Object.fromEntries(WORK_LANE_VALUES.map((lane) => [lane, entriesIn(lane)])) as Record<
      WorkLane,
      PlanEntry[]
    >,
    titles: Object.fromEntries([...planning.rules.lanes].map(([lane, { title }]) => [lane, title])),
    // The first wave is empty if everything waits for held work.
    waves: Array.from({ length: lastWave }, (_, index) => waves.get(index + 1) ?? []),
    criticalPath: planning.criticalPath,
    nearest: nearestToReady(planning),
  };
}

export function listingOf({ id, claims }: Item, { assessments }: Planning): PlanList {
  const lane = assessments.get(id)?.lane;
  if (lane === undefined) return 'closed';
  return claims.length > 0 ? 'active' : lane;
}

export function entryOf(item: Item, planning: Planning): PlanEntry {
  const { id, issue, state, isFinal, claims } = item;
  const assessment = planning.assessments.get(id);
  const entry = {
    id,
    title: issue.title,
    url: issue.url,
    state: assessment || isFinal ? state : 'closed',
    class: assessment?.result ?? null,
    claimable: assessment?.isClaimable ?? false,
    reasons: assessment?.reasons.map(publicPartOf) ?? [],
    after: assessment?.after ?? [],
    wave: planning.waveOf.get(id),
  };
  if (!assessment) return entry;
  if (claims.length === 0) return Object.assign(entry, laneOutput(assessment));
  return {
    ...entry,
    claims: claims.map(({ lock }) => ({ ...lock, expired: isExpired(lock, planning.now) })),
  };
}

function publicPartOf(reason: ItemReason): PlanReason {
  if (!reason.mistake && !reason.subject) return reason;
  const { mistake: _mistake, subject: _subject, ...rest } = reason;
  return rest;
}

function laneOutput({ item, lane, reasons, obstacles }: Assessment): Partial<PlanEntry> {
  if (obstacles.length === 0 && lane !== 'gated' && lane !== 'owner') return {};
  const distinct = (texts: readonly (string | undefined)[]): string[] => [
    ...new Set(texts.flatMap((text) => text ?? [])),
  ];
  const gates = distinct(obstacles.map(({ gate }) => gate));
  const question =
    distinct(obstacles.map((reason) => reason.question)).join(' ') || `May ${item.id} go ahead?`;
  return {
    ...(obstacles.length > 0 && {
      unblock: distinct(obstacles.map((reason) => remedyFor(reason, item.id))).join('; '),
    }),
    ...((gates.length > 0 || lane === 'gated') && { gates }),
    ...(lane === 'gated' && { approved: gates.length === 0 && reasons.some(({ approved }) => approved) }),
    ...(lane === 'owner' && { question, noGuessing: NO_GUESSING }),
  };
}

function remedyFor({ gate, approved, remedy }: PlanReason, id: string): string | undefined {
  if (gate === undefined || approved) return remedy;
  return `an owner runs ${commandFor('approve', id, gate)}${remedy ? ` or, ${remedy}` : ''}`;
}
