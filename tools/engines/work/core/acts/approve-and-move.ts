import { finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import type { Item } from '../backlog/item.js';
import { evidenceKey } from '../names.js';
import { type Planning, planningOf } from '../plan/planning.js';
import { COMMENT_LIMIT, commentForAll } from '../receipts/comment.js';
import { storedFormOf } from '../receipts/gather.js';
import type { Receipt } from '../receipts/receipt.js';
import { type Decision, refuse } from './conclude.js';
import type { ActRequest } from './context.js';
import { decide } from './decide.js';

/** Two acts, neither taken without the other. The evidence is the move's; `answer` and `about` also the approval's. */
export function approveAndMove(
  planning: Planning,
  item: Item,
  { gate, state }: { readonly gate: string; readonly state: string },
  request: ActRequest,
): Decision & { readonly approval?: Receipt } {
  const answers = request.evidence.filter(([key]) => ['answer', 'about'].includes(evidenceKey(key)));
  const approved = decide(planning, item, { action: 'approve', gate }, { ...request, evidence: answers });
  const approval = approved.receipt;
  if (!approval) return approved;
  const after = planningOf({ ...planning, receipts: [...planning.receipts, storedFormOf(approval)] });
  const moved = decide(after, after.items.get(item.id) ?? item, { action: 'move', state }, request);
  if (!moved.receipt) return moved;
  if (commentForAll([approval, moved.receipt]).length < COMMENT_LIMIT) return { ...moved, approval };
  const message = `${item.id} would get two receipts that are too long for one comment`;
  return refuse(finding('evidence-invalid', wholeFile(''), message, 'approve and move in two commands.'));
}
