import type { Finding } from '../../diagnostics/diagnostic.js';
import type { Item } from '../backlog/item.js';
import type { Planning } from '../plan/planning.js';
import { approve } from './approve.js';
import { claim } from './claim.js';
import { type Decision, refuse } from './conclude.js';
import { readGiven } from './evidence.js';
import { move, release } from './move.js';
import { recover } from './recover.js';
import type { Inspection } from './recovery.js';
import { renew } from './renew.js';
import { objection, type Request, type Scene } from './scene.js';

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
  { evidence, ...request }: Request,
): Decision {
  const reasons = planning.assessments.get(item.id)?.reasons ?? [];
  const scene: Scene = { ...request, planning, item, reasons, given: readGiven(evidence) };
  const doubts = doubtsOf(scene);
  if (doubts.length > 0) return refuse(...doubts);
  switch (act.action) {
    case 'claim':
      return claim(scene);
    case 'renew':
      return renew(scene);
    case 'release':
      return release(scene);
    case 'recover':
      return recover(scene, act);
    case 'approve':
      return approve(scene, act.gate);
    case 'move':
      return move(scene, act.state);
  }
}

/** What the item's holder would be told, in a checkout, if it gave no evidence. */
export function preview(planning: Planning, item: Item, act: Act): Decision {
  const actor = item.claims[0]?.lock.claimed_by ?? 'anyone';
  return decide(planning, item, act, { actor, evidence: [], checkout: { branch: 'any', commit: 'any' } });
}

function doubtsOf(scene: Scene): Finding[] {
  const { planning, item } = scene;
  return [
    ...planning.strays,
    ...item.history.doubts,
    ...item.issue.doubts.map((why) =>
      objection(scene, 'item-uncertain', `is in doubt: ${why}`, 'export it again.'),
    ),
  ];
}
