import { quote } from '../../../../diagnostics/wording.js';
import { stateAfter } from '../receipts/receipt.js';
import type { Rules } from '../rules/rules.js';
import type { Item } from './item.js';

/** GitHub and the receipts disagree on whether an item delivered its result. */
export interface Dispute {
  /** An approval settles it under this name. It changes if either side does. */
  readonly subject: string;
  /** Continues "which …". */
  readonly why: string;
}

export function disputeOver(item: Item, rules: Rules): Dispute | undefined {
  const why = describeDispute(item, rules);
  if (why === undefined) return undefined;
  const { issue, history, state } = item;
  const ends = history.ends.map(({ id }) => id).join(' ') || state;
  return { subject: `#${issue.number} ${issue.status} after ${ends}`, why };
}

function describeDispute(
  { issue, history: { ends }, state, isFinal }: Item,
  rules: Rules,
): string | undefined {
  const finals = [...(isFinal ? [state] : []), ...ends.filter(({ terminal }) => terminal).map(stateAfter)];
  const [isDone, otherEnd] = [finals.includes('done'), finals.find((name) => name !== 'done')];
  if (isDone && otherEnd) return `is both \`done\` and ${quote(otherEnd)} in its receipts`;
  if (isDone) {
    if (issue.status === 'abandoned') return 'is `done`, but was not closed as completed';
    return issue.status === 'open' && issue.wasReopened ? 'is `done`, but was reopened' : undefined;
  }
  if (issue.status !== 'complete') return undefined;
  if (otherEnd) return `was closed as completed, but is ${quote(otherEnd)}`;
  // Merging a pull request closes its issue before the holder can move it to `done`.
  const held = ends.filter(({ claim }) => claim).map(stateAfter);
  const isInReview = held.some((name) => rules.waits.get(name)?.kind === 'review');
  return held[0] && !isInReview ? `was closed as completed, but is still ${quote(held[0])}` : undefined;
}
