import type { Finding } from '../../../../diagnostics/diagnostic.js';
import type { Item } from '../backlog/item.js';
import type { Planning } from '../plan/planning.js';
import { approve } from './approve.js';
import { claim } from './claim.js';
import { type Decision, refuse } from './conclude.js';
import { type ActContext, type ActRequest, objection } from './context.js';
import { readGiven } from './evidence.js';
import { move, release } from './move.js';
import { recover } from './recover.js';
import type { Inspection } from './recovery.js';
import { renew } from './renew.js';

export type Act =
  | { readonly action: 'claim' | 'renew' | 'release' }
  | { readonly action: 'move'; readonly state: string }
  | { readonly action: 'approve'; readonly gate: string }
  | ({ readonly action: 'recover' } & Inspection);

/** Judges one act. It stores nothing: the caller appends the receipt, if no other has come in between. */
export function decide(
  planning: Planning,
  item: Item,
  act: Act,
  { evidence, ...request }: ActRequest,
): Decision {
  const reasons = planning.assessments.get(item.id)?.reasons ?? [];
  const context: ActContext = { ...request, planning, item, reasons, given: readGiven(evidence) };
  const doubts = doubtsOf(context);
  if (doubts.length > 0) return refuse(...doubts);
  switch (act.action) {
    case 'claim':
      return claim(context);
    case 'renew':
      return renew(context);
    case 'release':
      return release(context);
    case 'recover':
      return recover(context, act);
    case 'approve':
      return approve(context, act.gate);
    case 'move':
      return move(context, act.state);
  }
}

/** What the item's holder would be told, in a checkout, if it gave no evidence. */
export function preview(planning: Planning, item: Item, act: Act): Decision {
  const actor = item.claims[0]?.lock.claimed_by ?? 'anyone';
  return decide(planning, item, act, { actor, evidence: [], checkout: { branch: 'any', commit: 'any' } });
}

function doubtsOf(context: ActContext): Finding[] {
  const { planning, item } = context;
  return [
    ...planning.strays,
    ...item.history.doubts,
    ...item.issue.doubts.map(({ why, remedy }) =>
      objection(context, 'item-uncertain', `is in doubt: ${why}`, `${remedy}.`),
    ),
  ];
}
