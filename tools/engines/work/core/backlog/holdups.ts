import { type Receipt, stateAfter, subjectsIn } from '../receipts/receipt.js';
import { type History, pathTo } from '../receipts/replay.js';
import type { Rules } from '../rules/rules.js';

/** A question or a blocker that a holder has raised, and that no holder has ended by resuming the work. */
export interface Holdup {
  /** The receipt that raised it. An approval settles it under this id. */
  readonly id: string;
  readonly kind: 'question' | 'blocker';
  readonly text: string;
  readonly raisedBy: string;
  readonly requiredActor?: string;
  /** Whether the claim that raised it is still held. */
  readonly isHeld: boolean;
  readonly settledBy?: Receipt;
}

export function holdupsOf({ tips, approvals }: History, rules: Rules): Holdup[] {
  if (tips.length === 0) return [];
  const all = tips.flatMap((tip) => (tip.receipt.terminal ? [] : holdupsOn(pathTo(tip), approvals, rules)));
  return [...new Map(all.map((holdup) => [holdup.id, holdup])).values()];
}

export function approvalSettling(
  { approvals }: Pick<History, 'approvals'>,
  subject: string,
): Receipt | undefined {
  return approvals.findLast((approval) => subjectsIn(approval).includes(subject));
}

function holdupsOn(path: readonly Receipt[], approvals: readonly Receipt[], rules: Rules): Holdup[] {
  return path.flatMap((receipt, index): Holdup[] => {
    const state = waitingStateOf(receipt, index === 0, rules);
    const wait = rules.waits.get(state);
    if (!wait || wait.kind === 'review') return [];
    const since = path.slice(index);
    const end = since.find((later) => stateAfter(later) !== state);
    if (end?.claim) return [];
    return [
      {
        id: receipt.id,
        kind: wait.kind,
        text: receipt.evidence[wait.evidence] ?? 'no receipt has its words',
        raisedBy: receipt.claim?.lock.claimed_by ?? receipt.actor,
        requiredActor: receipt.evidence.required_actor,
        isHeld: end === undefined,
        settledBy: approvalSettling({ approvals }, receipt.id) ?? earlierAnswer(since, approvals),
      },
    ];
  });
}

/** The state that a receipt enters or, for the first one after a payload's lock, the waiting state that it finds. */
function waitingStateOf(receipt: Receipt, isFirst: boolean, { waits }: Rules): string {
  const [before = '', ...entered] = receipt.states;
  return isFirst && waits.has(before) ? before : (entered.at(-1) ?? '');
}

/** An approval from the first release names nothing that it settles, but it does name the receipt that it came after. */
function earlierAnswer(since: readonly Receipt[], approvals: readonly Receipt[]): Receipt | undefined {
  return approvals.findLast(
    ({ gates, previous, evidence }) =>
      gates.includes('owner-decision') && !('settles' in evidence) && since.some(({ id }) => id === previous),
  );
}
