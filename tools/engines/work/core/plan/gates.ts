import { quote } from '../../../../diagnostics/wording.js';
import { findEscape } from '../../../scope/compare.js';
import { readScope } from '../../../scope/scope.js';
import type { Backlog } from '../backlog/backlog.js';
import { freshApprovalsOf, type Item } from '../backlog/item.js';
import { replacedIds } from '../backlog/relations.js';
import { gateName } from '../names.js';
import { textsOf } from '../payload/payload.js';
import { isSamePerson } from '../people.js';
import type { Rules, WorkMove } from '../rules/rules.js';
import type { ItemReason } from './reason.js';
import { isHighRisk } from './risk-reasons.js';
import { priorityOf } from './steps.js';

/** An approval that a move needs. `why` continues a sentence that starts with the item. */
export interface RequiredApproval {
  readonly gate: string;
  readonly why: string;
  readonly approved: boolean;
}

type GateCondition = (item: Item, reasons: readonly ItemReason[], backlog: Backlog) => string | undefined;

/** Each says why its gate applies, or nothing. */
const CONDITIONS: ReadonlyMap<string, GateCondition> = new Map<string, GateCondition>([
  ['priority-change', displacesHeldWork],
  ['scope-growth', describeGrowth],
  [
    'blocker-override',
    (item, reasons, { rules }) => describeWait(reasons, rules) ?? describeRequiredActor(item),
  ],
  ['high-risk', (item, _reasons, { rules }) => (isHighRisk(item, rules) ? 'is high risk' : undefined)],
]);

export function approvalsFor(
  move: WorkMove,
  item: Item,
  reasons: readonly ItemReason[],
  backlog: Backlog,
): RequiredApproval[] {
  if (move.gates.length === 0) return [];
  const listed = textsOf(item.payload?.fields.approval_gates).map(gateName);
  const explain = (gate: string): string | undefined => {
    if (gate === 'always') return `would enter ${quote(move.to)}`;
    if (listed.includes(gate)) return `lists ${quote(gate)} in \`approval_gates\``;
    const condition = CONDITIONS.get(gate);
    return condition ? condition(item, reasons, backlog) : `would enter ${quote(move.to)} through a gate`;
  };
  return move.gates.map(gateName).flatMap((written): RequiredApproval[] => {
    const gate = written === 'always' ? gateName(move.to) : written;
    const why = explain(written);
    return why === undefined ? [] : [{ gate, why, approved: freshApprovalsOf(item, gate).length > 0 }];
  });
}

/** The gates of the item itself, whose approvals last as long as its payload. */
export function standingApprovals(reasons: readonly ItemReason[]): RequiredApproval[] {
  return reasons.flatMap(({ code, gate, message, approved = false }) =>
    gate === undefined || code === 'claim-gated' ? [] : { gate, why: message, approved },
  );
}

/** For a move that starts, resumes or finishes work, whatever gates its row has: a blocker may come after the claim. */
export function waitApprovals(item: Item, reasons: readonly ItemReason[], rules: Rules): RequiredApproval[] {
  const [gate, why] = ['blocker-override', describeWait(reasons, rules)];
  return [
    ...(why === undefined ? [] : [{ gate, why, approved: freshApprovalsOf(item, gate).length > 0 }]),
    ...standingApprovals(reasons.filter(({ code }) => code === 'dependency-disputed')),
  ];
}

function describeWait(reasons: readonly ItemReason[], rules: Rules): string | undefined {
  return reasons.find(({ code }) => code === 'sequenced' || rules.reasons.get(code)?.fact === 'blocked')
    ?.message;
}

function describeRequiredActor({ holdups, claims }: Item): string | undefined {
  const actor = holdups.find(({ kind, isHeld }) => kind === 'blocker' && isHeld)?.requiredActor;
  if (actor === undefined || isSamePerson(actor, claims[0]?.lock.claimed_by ?? '')) return undefined;
  return `has a blocker that is for ${quote(actor)} to clear`;
}

export function describeGrowth({ payload, claims }: Item): string | undefined {
  const claim = claims[0];
  const gained = payload && claim && findEscape(payload.scope, readScope(claim).scope);
  return gained === undefined ? undefined : `has gained ${quote(gained)} in its scope since the claim`;
}

function displacesHeldWork(item: Item, reasons: readonly ItemReason[], backlog: Backlog): string | undefined {
  const replacedAll = replacedIds(item, backlog);
  if (replacedAll.length + reasons.length === 0) return undefined;
  const heldAmong = (ids: readonly string[]): Item[] =>
    ids
      .flatMap((id) => backlog.items.get(id) ?? [])
      .filter(({ isOpen, claims }) => isOpen && claims.length > 0);
  const [replaced] = heldAmong(replacedAll);
  if (replaced) return `supersedes ${replaced.id}, which is held`;
  const rivals = heldAmong(
    reasons.flatMap(({ code, items = [] }) => (code === 'claim-collision' ? items : [])),
  );
  const overtaken = rivals.find((rival) => priorityOf(item) < priorityOf(rival));
  return overtaken && `has an earlier priority than ${overtaken.id}, which holds part of its scope`;
}
