import type { ReceiptClaim } from '../../../../../generated/spec/receipts.schemas.js';
import { groupBy } from '../../../../data/group.js';
import { type Finding, finding } from '../../../../diagnostics/diagnostic.js';
import { compareText } from '../../../../diagnostics/order.js';
import { quote } from '../../../../diagnostics/wording.js';
import type { Rules } from '../rules/rules.js';
import { type Dossier, invalidReceipt, type Seen } from './gather.js';
import { findIllegality } from './legality.js';
import { isTransfer, type Receipt } from './receipt.js';

/** An accepted receipt. */
export interface ChainLink {
  readonly receipt: Receipt;
  readonly before?: ChainLink;
  /** The latest receipt up to here that was more than a renewal. The approval of a move is tied to it. */
  readonly lastMove: string | null;
}

export interface History {
  /** Each after the one that it follows. */
  readonly links: readonly ChainLink[];
  /** The ends of the chain, more than one if clones wrote apart: first those that hold a claim, then final ones. */
  readonly tips: readonly ChainLink[];
  readonly approvals: readonly Receipt[];
  /** The receipts of the chain that no other follows, even those that were refused. */
  readonly ends: readonly Receipt[];
  /** The receipts that no comment of the export bears out, oldest first. */
  readonly unposted: readonly Receipt[];
  readonly findings: readonly Finding[];
  /** Those findings that leave the item's state unknown. */
  readonly doubts: readonly Finding[];
  /** The claims in receipts that were refused. */
  readonly suspects: readonly ReceiptClaim[];
}

export const NO_HISTORY: History = {
  links: [],
  tips: [],
  approvals: [],
  ends: [],
  unposted: [],
  findings: [],
  doubts: [],
  suspects: [],
};

export function replay(id: string, dossier: Dossier, rules: Rules): History {
  const { seen, posted, ignored } = dossier;
  const damaged = dossier.damaged.filter((one) => !seen.has(one.id ?? ''));
  const all = [...seen.values()].sort((left, right) => compareAge(left.receipt, right.receipt));
  const chain = all.filter(({ receipt }) => receipt.action !== 'approve');
  const approvals = all.flatMap(({ receipt }) => (receipt.action === 'approve' ? receipt : []));
  const { links, faults } = follow(id, chain, approvals, rules);
  const [accepted, followed] = [
    new Set(links.map(({ receipt }) => receipt)),
    new Set(links.map(({ receipt }) => receipt.previous)),
  ];
  const tips = links.filter(({ receipt }) => !followed.has(receipt.id)).sort(compareTips);
  const continued = new Set(chain.map(({ receipt }) => receipt.previous));
  const isFinal = tips[0]?.receipt.terminal === true;
  const doubts = [...damaged.flatMap((one) => (one.isApproval ? [] : one.finding)), ...faults];
  return {
    links,
    tips,
    approvals,
    ends: chain.flatMap(({ receipt }) => (continued.has(receipt.id) ? [] : receipt)),
    unposted: all.flatMap(({ receipt }) => (posted.has(receipt.id) ? [] : receipt)),
    findings: [
      ...damaged.map((one) => one.finding),
      ...faults,
      ...ignored.flatMap((one) => (seen.has(one.id ?? '') ? [] : one.finding)),
    ],
    doubts: isFinal ? [] : doubts.sort((left, right) => compareText(left.message, right.message)),
    suspects: isFinal
      ? []
      : chain.flatMap(({ receipt }) => (accepted.has(receipt) ? [] : (receipt.claim ?? []))),
  };
}

/** From the first receipt of its chain up to the link itself. */
export function pathTo(link: ChainLink | undefined): Receipt[] {
  const path: Receipt[] = [];
  for (let step = link; step; step = step.before) path.push(step.receipt);
  return path.reverse();
}

function follow(
  id: string,
  chain: readonly Seen[],
  approvals: readonly Receipt[],
  rules: Rules,
): { links: ChainLink[]; faults: Finding[] } {
  const successors = groupBy(chain, ({ receipt }) => receipt.previous);
  const present = new Set<string | null>([null, ...chain.map(({ receipt }) => receipt.id)]);
  const faults = chain.filter(({ receipt }) => !present.has(receipt.previous)).map((seen) => gap(id, seen));
  const links: ChainLink[] = [];
  const extend = (previous?: ChainLink): void => {
    for (const seen of successors.get(previous?.receipt.id ?? null) ?? []) {
      const { receipt, place } = seen;
      const illegality = findIllegality(receipt, previous?.receipt, rules);
      const fault = illegality
        ? invalidReceipt(id, place, `(${receipt.id}) ${illegality}`)
        : findUnbacked(id, seen, approvals);
      if (fault) faults.push(fault);
      else links.push(linkOf(receipt, previous));
    }
  };
  extend();
  for (const link of links) extend(link);
  return { links, faults };
}

function linkOf(receipt: Receipt, previous: ChainLink | undefined): ChainLink {
  const isRenewal = receipt.action === 'renew' && !isTransfer(receipt);
  return { receipt, before: previous, lastMove: isRenewal ? (previous?.lastMove ?? null) : receipt.id };
}

function findUnbacked(
  id: string,
  { receipt, place, needsBacking }: Seen,
  approvals: readonly Receipt[],
): Finding | undefined {
  const isApproved = (name: string): boolean =>
    approvals.some(({ gates, payload_hash: hash }) => gates.includes(name) && hash === receipt.payload_hash);
  const gate = needsBacking ? receipt.gates.find((name) => !isApproved(name)) : undefined;
  if (gate === undefined) return undefined;
  const message = `a receipt for ${id} passes the gate ${quote(gate)}, but no owner's approval of it is to be seen`;
  return finding(
    'receipt-invalid',
    place,
    message,
    'an owner posts that approval, or this receipt, from their own account.',
  );
}

function gap(id: string, { receipt, place }: Seen): Finding {
  const message = `a receipt for ${id} (${receipt.id}) follows ${receipt.previous}, which is absent`;
  return finding(
    'receipt-invalid',
    place,
    message,
    'post the absent receipt, or export the issues again with `comments`.',
  );
}

function compareAge(left: Receipt, right: Receipt): number {
  return Date.parse(left.at) - Date.parse(right.at) || compareText(left.id, right.id);
}

function compareTips({ receipt: left }: ChainLink, { receipt: right }: ChainLink): number {
  const claimedAt = ({ claim }: Receipt): number => (claim ? Date.parse(claim.lock.claimed_at) : 0);
  return (
    Number(right.claim !== null) - Number(left.claim !== null) ||
    Number(right.terminal) - Number(left.terminal) ||
    claimedAt(left) - claimedAt(right) ||
    compareAge(right, left)
  );
}
