import type { WorkLock } from '../../../../../generated/spec/work-payload.schemas.js';
import { preview } from '../acts/decide.js';
import { closeoutKeys, describeKey } from '../acts/evidence.js';
import type { Item } from '../backlog/item.js';
import { textOf } from '../export/fields.js';
import { type Payload, textsOf } from '../payload/payload.js';
import { type Attention, attentionFor } from '../plan/attention.js';
import { entryOf, listingOf, type PlanEntry, type PlanList } from '../plan/plan.js';
import type { Planning } from '../plan/planning.js';
import { type Handover, handoverOf } from './handover.js';

export interface NextMove {
  readonly to: string;
  /** The word after `normark work` that makes it. */
  readonly command: 'claim' | 'release' | 'move';
  /** What the actor must give. The engine supplies the rest. */
  readonly evidence: readonly { readonly key: string; readonly meaning: string }[];
  /** The approvals that it still needs. */
  readonly gates: readonly string[];
  /** What else would have it refused now. */
  readonly obstacles: readonly string[];
}

export interface Brief
  extends Handover,
    Pick<PlanEntry, 'id' | 'title' | 'url' | 'state' | 'claimable' | 'unblock'> {
  readonly lane: PlanList;
  readonly objective: string;
  readonly surface: string;
  readonly risk: string;
  /** As pinned at the claim, or else as the payload gives it. */
  readonly scope: { readonly allowed: readonly string[]; readonly forbidden: readonly string[] };
  readonly commands: readonly string[];
  readonly criteria: readonly string[];
  readonly closeout: readonly string[];
  readonly retry: string;
  readonly rollback: string;
  readonly lock: WorkLock | null;
  readonly moves: readonly NextMove[];
  readonly attention: readonly Attention[];
}

export function briefOf(item: Item, payload: Payload, planning: Planning): Brief {
  const { id, title, url, state, claimable, unblock } = entryOf(item, planning);
  const [{ fields }, [claim]] = [payload, item.claims];
  const { allowed, forbidden } = claim ?? payload.entries;
  return {
    ...{ id, title, url, state, claimable, unblock },
    lane: listingOf(item, planning),
    objective: textOf(fields.objective),
    surface: textOf(fields.execution_surface),
    risk: textOf(fields.risk_class),
    scope: { allowed, forbidden },
    commands: textsOf(fields.validation_commands),
    criteria: textsOf(fields.acceptance_criteria),
    closeout: closeoutKeys(item),
    retry: textOf(fields.retry_policy),
    rollback: textOf(fields.rollback_expectations),
    lock: claim?.lock ?? null,
    moves: movesOf(item, planning),
    attention: attentionFor(item, planning),
    ...handoverOf(item, planning.rules),
  };
}

function movesOf(item: Item, planning: Planning): NextMove[] {
  const { rules } = planning;
  const isClaimNext = item.claims.length === 0 && rules.claimRoutes.get(item.state) !== undefined;
  const targets = rules.moves.flatMap(({ from, to }) => (from === item.state ? to : []));
  return [...new Set([...(isClaimNext ? ['claimed'] : []), ...targets])].map((to): NextMove => {
    const isRelease = to === 'queued' && item.claims.length > 0;
    const command = isClaimNext && to === 'claimed' ? 'claim' : isRelease ? 'release' : 'move';
    const { receipt, missing, gates, findings } = preview(planning, item, { action: command, state: to });
    return {
      to,
      command,
      evidence: missing.map((key) => ({ key, meaning: describeKey(key, rules) })),
      gates,
      obstacles: findings.flatMap(({ code, message }) =>
        receipt || code === 'evidence-missing' || code === 'approval-required' ? [] : message,
      ),
    };
  });
}
