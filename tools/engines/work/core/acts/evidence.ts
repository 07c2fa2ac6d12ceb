import type { ReceiptClaim } from '../../../../../generated/spec/receipts.schemas.js';
import type { Item } from '../backlog/item.js';
import { progressOf } from '../backlog/targets.js';
import { textOf } from '../export/fields.js';
import { evidenceKey } from '../names.js';
import { textsOf } from '../payload/payload.js';
import { plainText } from '../plain-text.js';
import type { Rules, WorkMove } from '../rules/rules.js';
import type { ActContext, ActRequest } from './context.js';

type Texts = Readonly<Record<string, string | undefined>>;

export interface SettledEvidence {
  readonly evidence: Readonly<Record<string, string>>;
  readonly missing: readonly string[];
  /** The keys that the actor gave, though only the engine may. */
  readonly usurped: readonly string[];
}

/** A key that is given twice keeps both texts. */
export function readGiven(evidence: ActRequest['evidence']): Map<string, string> {
  const given = new Map<string, string>();
  for (const [typed, raw] of evidence) {
    const [key, text] = [evidenceKey(typed), plainText(raw).trim()];
    if (text !== '') given.set(key, [given.get(key) ?? [], text].flat().join('\n'));
  }
  return given;
}

/** For a release or a recovery: the branch on which the work lies, unless the actor names one. */
export function leftOn({ given }: ActContext, branch: string | undefined): Texts {
  return given.has('branch') || branch === 'HEAD' ? {} : { branch };
}

export function closeoutKeys({ payload }: Item): string[] {
  const listed = textsOf(payload?.fields.closeout_receipt_requirements).filter((entry) => entry !== '');
  return [...new Set(listed.map(evidenceKey))];
}

export function describeKey(key: string, { evidence }: Rules): string {
  const meaning = [...evidence].find(([name]) => evidenceKey(name) === key)?.[1];
  return meaning ?? 'A closeout field that the payload asks for';
}

/** What an act supplies by itself. */
export interface OwnEvidence {
  /** Where a move owes it, and the actor does not give it. */
  readonly defaults?: Texts;
  /** Though no move owes it. The actor may not give it. */
  readonly records?: Texts;
}

/** `claim` is the one that is held after the moves or, if none is, before. */
export function settleEvidence(
  context: ActContext,
  moves: readonly WorkMove[],
  claim: ReceiptClaim | undefined,
  { defaults, records = {} }: OwnEvidence,
): SettledEvidence {
  const listed = moves.flatMap(({ evidence }) => evidence.map(evidenceKey));
  const closeout = listed.includes('closeout') ? closeoutKeys(context.item) : [];
  const owed = [...new Set([...listed.filter((key) => key !== 'closeout'), ...closeout])];
  const suppliedBy = (texts: Texts): [string, string][] =>
    Object.entries(texts).flatMap(([key, text]) =>
      text && owed.includes(key) && !closeout.includes(key) ? [[key, text]] : [],
    );
  const facts = [
    ...suppliedBy(factsOf(context, claim)),
    ...Object.entries(records).flatMap(([key, text]): [string, string][] => (text ? [[key, text]] : [])),
  ];
  const evidence = new Map([
    ...suppliedBy({ ...defaultsOf(context, claim), ...defaults }),
    ...context.given,
    ...facts,
  ]);
  return {
    evidence: Object.fromEntries([...evidence].map(([key, text]) => [key, plainText(text)])),
    missing: owed.filter((key) => !evidence.has(key)),
    usurped: facts.flatMap(([key]) => (context.given.has(key) ? key : [])),
  };
}

/** What the engine knows for itself. A payload that has been lost must not stop a release, so it is `unknown`. */
function factsOf(context: ActContext, claim: ReceiptClaim | undefined): Texts {
  const { planning, item } = context;
  const { lane = 'closed', result = 'unknown' } = planning.assessments.get(item.id) ?? {};
  const field = (name: string): string => textOf(item.payload?.fields[name]) || 'unknown';
  return {
    lane,
    parallelism_class: result,
    execution_surface: field('execution_surface'),
    risk_class: field('risk_class'),
    dependency_review: reviewDependencies(context),
    release_receipt: 'this receipt',
    ...(claim && {
      claimed_by: claim.lock.claimed_by,
      claimed_at: claim.lock.claimed_at,
      lock_id: claim.lock.lock_id,
      lease: `until ${claim.lock.lease_expires_at}`,
      collision_check: describeCollisions(context),
    }),
  };
}

/** What the engine supplies unless the actor knows better. */
function defaultsOf({ item }: ActContext, claim: ReceiptClaim | undefined): Texts {
  const { payload, issue, history } = item;
  const listed = (name: string): string | undefined =>
    payload && (textsOf(payload.fields[name]).join('; ') || 'none');
  return {
    answer: item.holdups.findLast(({ isHeld }) => isHeld)?.settledBy?.evidence.answer,
    branch: claim?.lock.branch,
    base_commit: claim?.lock.base_commit,
    touched_scope: claim?.allowed.join(', '),
    progress: `receipts so far: ${history.links.length}`,
    labels: issue.labels && (issue.labels.join(', ') || 'none'),
    objective: listed('objective'),
    forbidden_zones: listed('forbidden_zones'),
    validation_commands: listed('validation_commands'),
    acceptance_criteria: listed('acceptance_criteria'),
    closeout_requirements: listed('closeout_receipt_requirements'),
  };
}

const MOST_REVIEWED = 100;

function reviewDependencies({ planning, item: { payload, issue } }: ActContext): string {
  const native = issue.blockedBy.map((target) => ({ kind: 'blocked by', target }));
  const all = [...(payload?.dependencies ?? []), ...native];
  const reviews = all
    .slice(0, MOST_REVIEWED)
    .map(
      ({ kind, target }) =>
        `${kind} ${planning.source.naming.idOf(target, issue)}: ${progressOf(planning, target, issue)}`,
    );
  const rest = all.length > MOST_REVIEWED ? [`${all.length - MOST_REVIEWED} more`] : [];
  return [...reviews, ...rest].join('; ') || 'none';
}

function describeCollisions({ reasons }: ActContext): string {
  const collisions = reasons.filter(({ code }) => code === 'claim-collision');
  return collisions.map(({ message }) => message).join('; ') || 'no held scope overlaps it';
}
