import type { ReceiptClaim } from '../../../../../generated/spec/receipts.schemas.js';
import type { Mapping, Path } from '../../../../data/source.js';
import { type Finding, type Place, wholeFile } from '../../../../diagnostics/diagnostic.js';
import type { ScopeEntries } from '../../../scope/scope.js';
import type { Issue } from '../export/issue.js';
import { gateName } from '../names.js';
import { isSoundLock } from '../payload/faults.js';
import { type Payload, payloadHash } from '../payload/payload.js';
import { readPayload } from '../payload/read.js';
import { isTrusted, type People } from '../people.js';
import { type Receipt, stateAfter } from '../receipts/receipt.js';
import type { ChainLink, History } from '../receipts/replay.js';
import type { Rules } from '../rules/rules.js';
import { type Holdup, holdupsOf } from './holdups.js';

export interface Claim extends ReceiptClaim {
  /** Absent for a lock in a payload. */
  readonly link?: ChainLink;
}

/** An issue, with what its payload and its receipts say. */
export interface Item extends ItemStanding {
  readonly id: string;
  readonly issue: Issue;
  readonly payload?: Payload;
  /** Every payload that may be its own: more than one if the issue has several, or the export repeats it. */
  readonly versions: readonly Payload[];
  readonly faults: readonly Finding[];
  readonly history: History;
  readonly holdups: readonly Holdup[];
  /** Neither closed on GitHub nor in a final state. */
  readonly isOpen: boolean;
  readonly isFromStranger: boolean;
}

interface ItemStanding {
  readonly state: string;
  readonly isFinal: boolean;
  /** More than one is a conflict. */
  readonly claims: readonly Claim[];
  /** Scopes that someone may be working in, though no claim on them can be read. */
  readonly suspects: readonly ScopeEntries[];
}

export interface ItemSettings {
  readonly rules: Rules;
  readonly people: People;
  /** The `work.defaults` setting. */
  readonly defaults?: Mapping;
}

export function readItem(id: string, issue: Issue, history: History, settings: ItemSettings): Item {
  const { people, rules, defaults } = settings;
  const { payload, faults, versions: written } = readPayload(id, issue, rules, defaults);
  const versions = issue.copies
    ? [...written, ...issue.copies.flatMap((copy) => readPayload(id, copy, rules, defaults).versions)]
    : written;
  const isFromStranger = people.trusted !== undefined && !isTrusted(people, issue, rules);
  const own = isFromStranger ? undefined : payload;
  const standing = history.tips.length > 0 ? standingOf(history) : standingByLock(own, issue, rules);
  const mayBeHeld = (version: Payload): boolean =>
    history.doubts.length > 0 ||
    (!isFromStranger && (issue.mayLackComments || (version !== payload && version.lock !== undefined)));
  const suspects = standing.suspects.concat(
    history.suspects,
    versions.filter(mayBeHeld).map(({ entries }) => entries),
  );
  const { state, isFinal, claims } = standing;
  const isOpen = issue.status === 'open' && !isFinal;
  return {
    id,
    issue,
    payload,
    versions,
    faults,
    history,
    holdups: holdupsOf(history, rules),
    isOpen,
    isFromStranger,
    state,
    isFinal,
    claims,
    suspects,
  };
}

export function claimsIn({ tips }: History): Claim[] {
  return tips.flatMap((link) => (link.receipt.claim ? { ...link.receipt.claim, link } : []));
}

const READY: ItemStanding = { state: 'ready', isFinal: false, claims: [], suspects: [] };

function standingOf(history: History): ItemStanding {
  const receipt = history.tips[0]?.receipt;
  return receipt
    ? { state: stateAfter(receipt), isFinal: receipt.terminal, claims: claimsIn(history), suspects: [] }
    : READY;
}

function standingByLock(payload: Payload | undefined, issue: Issue, rules: Rules): ItemStanding {
  if (!payload?.lock) return READY;
  if (!isSoundLock(payload, issue, rules)) return { ...READY, suspects: [payload.entries] };
  const { lock, entries } = payload;
  const { isActive, isTerminal = false } = rules.states.get(lock.state) ?? {};
  const claim = { lock, allowed: [...entries.allowed], forbidden: [...entries.forbidden], worktree: null };
  return { state: lock.state, isFinal: isTerminal, claims: isActive ? [claim] : [], suspects: [] };
}

/** A place in the item's payload, or else the issue as a whole. */
export function placeIn({ id, payload }: Item, path?: Path): Place {
  return path && payload ? payload.locate(path) : wholeFile(id);
}

/** The payload, if it has no fault. */
export function soundPayload({ payload, faults }: Item): Payload | undefined {
  return faults.length === 0 ? payload : undefined;
}

/** The approvals of a gate that were given for the payload as it is now, and not only for a blocker. */
export function approvalsOf({ history, payload }: Item, gate: string): Receipt[] {
  return history.approvals.filter(
    ({ gates, evidence, payload_hash: hash }) =>
      gates.includes(gateName(gate)) &&
      hash === payloadHash(payload) &&
      !(gate === 'owner-decision' && evidence.about === 'blocker' && 'settles' in evidence),
  );
}

/** Those of them that were also given since the item last moved. */
export function freshApprovalsOf(item: Item, gate: string): Receipt[] {
  return approvalsOf(item, gate).filter(({ previous }) => previous === lastMoveOf(item));
}

export function lastMoveOf({ history }: Item): string | null {
  return history.tips[0]?.lastMove ?? null;
}

/** Whether its payload may affect other items. A stranger's may not, until an owner accepts it. */
export function isHeard(item: Item): boolean {
  return !item.isFromStranger || approvalsOf(item, 'outside-payload').length > 0;
}
