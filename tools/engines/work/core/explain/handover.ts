import { approvalsOf, type Item } from '../backlog/item.js';
import { type Receipt, stateAfter, subjectsIn } from '../receipts/receipt.js';
import type { Rules } from '../rules/rules.js';

/** What earlier holders and the owners have left for whoever takes the work over. */
export interface Handover {
  /** The latest receipts that say something, oldest first. */
  readonly notes: readonly Note[];
  /** What owners wrote with the approvals that still count. */
  readonly answers: readonly OwnerAnswer[];
  /** The branches of claims that were released or recovered, the latest first. */
  readonly branches: readonly { readonly branch: string; readonly holder: string }[];
}

interface Note {
  readonly at: string;
  readonly actor: string;
  readonly state: string;
  readonly evidence: Readonly<Record<string, string>>;
}

interface OwnerAnswer extends Omit<Note, 'state'> {
  readonly gate: string;
  /** The words of the questions and blockers that it settles. */
  readonly settles: readonly string[];
}

const MOST_NOTES = 6;

export function handoverOf(item: Item, rules: Rules): Handover {
  const notes = item.history.links
    .filter(({ receipt }) => receipt.given.length > 0)
    .map(({ receipt }) => ({
      at: receipt.at,
      actor: receipt.actor,
      state: stateAfter(receipt),
      evidence: givenIn(receipt),
    }));
  return { notes: notes.slice(-MOST_NOTES), answers: answersOf(item, rules), branches: branchesOf(item) };
}

export function givenIn({ evidence, given }: Receipt): Record<string, string> {
  return Object.fromEntries(Object.entries(evidence).filter(([key]) => given.includes(key)));
}

function answersOf(item: Item, { waits }: Rules): OwnerAnswer[] {
  const { approvals, links } = item.history;
  return approvals.flatMap((approval): OwnerAnswer[] => {
    const [
      {
        at,
        actor,
        given,
        gates: [gate = ''],
      },
      subjects,
    ] = [approval, subjectsIn(approval)];
    const settles = links.flatMap(({ receipt }) =>
      subjects.includes(receipt.id)
        ? (receipt.evidence[waits.get(stateAfter(receipt))?.evidence ?? ''] ?? [])
        : [],
    );
    const counts =
      subjects.length > 0 ||
      item.holdups.some(({ settledBy }) => settledBy === approval) ||
      approvalsOf(item, gate).includes(approval);
    return counts && given.length + settles.length > 0
      ? [{ at, actor, gate, settles, evidence: givenIn(approval) }]
      : [];
  });
}

function branchesOf({ history }: Item): Handover['branches'] {
  const left = history.links.toReversed().flatMap(({ receipt, before }) => {
    const lock = before?.receipt.claim?.lock;
    if (receipt.action !== 'release' && receipt.action !== 'recover') return [];
    const holder = lock?.claimed_by ?? receipt.actor;
    return [receipt.evidence.branch, lock?.branch].flatMap((branch) =>
      branch && branch !== 'HEAD' ? { branch, holder } : [],
    );
  });
  return left.filter(({ branch }, index) => left.findIndex((one) => one.branch === branch) === index);
}
