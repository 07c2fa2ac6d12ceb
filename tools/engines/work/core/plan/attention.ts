import { quote, shellWord } from '../../../../diagnostics/wording.js';
import type { Backlog } from '../backlog/backlog.js';
import type { Holdup } from '../backlog/holdups.js';
import { type Claim, freshApprovalsOf, type Item } from '../backlog/item.js';
import { isExpired } from '../lease.js';
import { commandLine } from '../names.js';
import { pathTo } from '../receipts/replay.js';
import { findMove, type WaitRule } from '../rules/rules.js';

/** Something that waits for a person. */
export interface Attention {
  readonly id: string;
  readonly title: string;
  readonly kind: WaitRule['kind'] | 'failed' | 'reopened' | 'stale';
  /** The words of the question or the blocker, or else what has happened. */
  readonly text: string;
  /** What settles it. A `normark` command also needs `--issues`. */
  readonly command: string;
}

type AttentionDetail = Omit<Attention, 'id' | 'title'>;

/** The approval by which an owner settles each kind of wait while the claim is held. */
const GATE_WHILE_HELD = {
  question: 'owner-decision',
  blocker: 'blocker-override',
  review: 'done',
} as const;

export function gateSettling({ kind, isHeld }: Holdup): string {
  return isHeld ? GATE_WHILE_HELD[kind] : 'owner-decision';
}

export function attentionFor(item: Item, backlog: Backlog): Attention[] {
  if (item.issue.status !== 'open') return [];
  const matters = item.isFinal ? afterTheEnd(item) : whileOpen(item, backlog);
  return matters.map((matter) => ({ id: item.id, title: item.issue.title, ...matter }));
}

function afterTheEnd({ state, issue, history }: Item): AttentionDetail[] {
  const close = `gh issue close ${shellWord(issue.url || String(issue.number))}`;
  const closeUndone = `${close} --reason 'not planned'`;
  if (state === 'failed') {
    const { failure = 'it failed', next_action: next } = history.tips[0]?.receipt.evidence ?? {};
    return [{ kind: 'failed', text: next ? `${failure}\nNext: ${next}` : failure, command: closeUndone }];
  }
  const text = `it is ${quote(state)}, which is final, but was reopened. Open an issue for what is left, and close this one.`;
  return issue.wasReopened
    ? [{ kind: 'reopened', text, command: state === 'done' ? close : closeUndone }]
    : [];
}

function whileOpen(item: Item, backlog: Backlog): AttentionDetail[] {
  if (item.holdups.length + item.claims.length === 0) return [];
  const waits = [
    ...item.holdups.flatMap((holdup) =>
      isWaiting(holdup, item) ? describeHoldup(holdup, item, backlog) : [],
    ),
    ...item.claims.flatMap((claim) => otherWait(claim, item, backlog)),
  ];
  const stale = item.claims.filter(({ lock }) => isExpired(lock, backlog.now));
  // A lease that ends while its holder waits for a person says nothing about the holder.
  const unexplained = stale.filter(({ lock }) => waits.length === 0 || !backlog.rules.waits.has(lock.state));
  return [...waits, ...unexplained.map((claim) => describeStale(claim, item, backlog))];
}

/** The holder needs an override that is still in force, so one that an edit has voided is asked for again. */
function isWaiting({ kind, isHeld, settledBy }: Holdup, item: Item): boolean {
  return kind === 'blocker' && isHeld
    ? freshApprovalsOf(item, GATE_WHILE_HELD.blocker).length === 0
    : !settledBy;
}

function describeHoldup(holdup: Holdup, item: Item, backlog: Backlog): AttentionDetail {
  const { kind, text } = holdup;
  const gate = gateSettling(holdup);
  const command = approval(item, gate, backlog);
  const isForBlocker = kind === 'blocker' && gate === 'owner-decision';
  return { kind, text, command: isForBlocker ? `${command} --evidence about=blocker` : command };
}

/** A review, or a wait that only a payload's lock shows. */
function otherWait({ lock, link }: Claim, item: Item, backlog: Backlog): AttentionDetail[] {
  const wait = backlog.rules.waits.get(lock.state);
  if (!wait || (link && wait.kind !== 'review')) return [];
  const gate = GATE_WHILE_HELD[wait.kind];
  if (freshApprovalsOf(item, gate).length > 0) return [];
  const said = pathTo(link).findLast(({ action }) => action === 'move')?.evidence[wait.evidence];
  const text = said ?? `its lock says ${quote(lock.state)}`;
  return [{ kind: wait.kind, text, command: approval(item, gate, backlog) }];
}

function describeStale({ lock }: Claim, { id }: Item, { rules }: Backlog): AttentionDetail {
  const mayRenew = rules.waits.has(lock.state) ? '. Its holder may still renew it' : '';
  const text = `the lease of ${quote(lock.claimed_by)} expired at ${lock.lease_expires_at}, in ${quote(lock.state)}${mayRenew}`;
  const command = findMove(rules, lock.state, 'queued')
    ? commandLine('recover', id, '--as NAME --prs FILE --worktree DIR')
    : commandLine('move', id, 'done --as', shellWord(lock.claimed_by));
  return { kind: 'stale', text, command };
}

function approval({ id }: Item, gate: string, { people: { owners } }: Backlog): string {
  const [owner = 'OWNER', another] = owners;
  const answer = gate === 'owner-decision' ? ['--evidence answer=TEXT'] : [];
  return commandLine('approve', id, gate, '--as', another ? 'OWNER' : shellWord(owner), ...answer);
}
