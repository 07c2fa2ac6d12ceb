import type { Item } from '../backlog/item.js';
import { commentFor, describeAct } from '../receipts/comment.js';
import { type Receipt, stateAfter } from '../receipts/receipt.js';
import type { History } from '../receipts/replay.js';
import { givenIn } from './handover.js';

export interface ItemLog {
  readonly id: string;
  readonly title: string;
  readonly history: readonly LogEntry[];
  /** The comments that the export lacks, in the order to post them. */
  readonly unposted: readonly string[];
}

export interface LogEntry extends Pick<Receipt, 'at' | 'actor' | 'action' | 'gates' | 'evidence'> {
  readonly receipt: string;
  /** After the act. */
  readonly state: string;
  /** To follow the actor's name. */
  readonly summary: string;
  readonly posted: boolean;
}

export function logOf({ id, issue, history }: Item): ItemLog {
  const accepted = inOrder(history);
  const unposted = new Set(history.unposted);
  const entries = accepted.map((receipt) => {
    const { at, actor, action, gates } = receipt;
    const summary = describeAct(receipt, id, (name) => name);
    return {
      receipt: receipt.id,
      at,
      actor,
      action,
      state: stateAfter(receipt),
      gates,
      summary,
      evidence: givenIn(receipt),
      posted: !unposted.has(receipt),
    };
  });
  // A receipt that is refused here may be just the one that another clone lacks.
  const toPost = [...new Set([...accepted, ...unposted])].filter((receipt) => unposted.has(receipt));
  return { id, title: issue.title, history: entries, unposted: toPost.map(commentFor) };
}

/** The chain, with each approval after the last receipt that its owner can have seen. */
function inOrder({ links, approvals }: History): Receipt[] {
  const placeOf = ({ previous, at }: Receipt): number => {
    const index = links.findLastIndex(
      ({ receipt, lastMove }) =>
        receipt.id === previous || (lastMove === previous && Date.parse(receipt.at) < Date.parse(at)),
    );
    return index < 0 && previous !== null ? links.length : index;
  };
  return [
    ...links.map(({ receipt }, place) => ({ receipt, place })),
    ...approvals.map((receipt) => ({ receipt, place: placeOf(receipt) })),
  ]
    .sort((left, right) => left.place - right.place)
    .map(({ receipt }) => receipt);
}
