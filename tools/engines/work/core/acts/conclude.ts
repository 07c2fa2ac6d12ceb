import type { ReceiptClaim } from '../../../../../generated/spec/receipts.schemas.js';
import { groupBy } from '../../../../data/group.js';
import type { Finding } from '../../../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import type { Claim } from '../backlog/item.js';
import { writeInstant } from '../lease.js';
import { commandFor } from '../names.js';
import { payloadHash } from '../payload/payload.js';
import type { RequiredApproval } from '../plan/gates.js';
import { COMMENT_LIMIT, commentFor } from '../receipts/comment.js';
import { type Receipt, readReceipt, seal } from '../receipts/receipt.js';
import type { WorkMove } from '../rules/rules.js';
import { type ActContext, objection } from './context.js';
import { describeKey, type OwnEvidence, type SettledEvidence, settleEvidence } from './evidence.js';
import type { RecoveryCheck } from './recovery.js';

/** What an act would do, and all that it has found against itself. */
export interface ActProposal extends OwnEvidence {
  readonly action: Receipt['action'];
  readonly moves?: readonly WorkMove[];
  /** The claim that it acts on. */
  readonly held?: Claim;
  /** The claim that is held afterwards. */
  readonly claim?: ReceiptClaim;
  /** Default: the last receipt of `held`, or else of the item. */
  readonly previous?: string | null;
  readonly asOwner?: boolean;
  readonly approvals?: readonly RequiredApproval[];
  readonly objections?: readonly Finding[];
  /** What the actor should know if the act is taken. */
  readonly warnings?: readonly Finding[];
}

export interface Decision {
  /** Absent if the act is refused. */
  readonly receipt?: Receipt;
  readonly findings: readonly Finding[];
  /** The evidence keys that are still owed. */
  readonly missing: readonly string[];
  /** The approvals that are still owed. */
  readonly gates: readonly string[];
  /** For a recovery. */
  readonly conditions?: readonly RecoveryCheck[];
}

export function refuse(...findings: readonly Finding[]): Decision {
  return { findings, missing: [], gates: [] };
}

/** Refuses with all that is owed at once, or else seals the receipt. */
export function conclude(context: ActContext, proposal: ActProposal): Decision {
  const { moves = [], held, claim, approvals = [], objections = [], warnings = [] } = proposal;
  const settled = settleEvidence(context, moves, claim ?? held, proposal);
  const unapproved = approvals.filter(({ approved }) => !approved);
  const findings = [
    ...objections,
    ...describeEvidence(context, settled),
    ...[...groupBy(unapproved, ({ gate }) => gate)].map(([gate, owed]) =>
      describeUnapproved(context, gate, owed),
    ),
  ];
  if (findings.length > 0) return { findings, missing: settled.missing, gates: gatesOf(unapproved) };
  const receipt = receiptFor(context, proposal, settled);
  const fault = findFault(receipt);
  return fault
    ? refuse(objection(context, 'evidence-invalid', `would get a receipt that ${fault.what}`, fault.help))
    : { findings: warnings, missing: [], gates: [], receipt };
}

function gatesOf(approvals: readonly RequiredApproval[]): string[] {
  return [...new Set(approvals.map(({ gate }) => gate))];
}

function describeEvidence(context: ActContext, { missing, usurped }: SettledEvidence): Finding[] {
  const findings = missing.map((key) => {
    const meaning = describeKey(key, context.planning.rules).replace(/^\p{Lu}(?!\p{Lu})/u, (first) =>
      first.toLowerCase(),
    );
    return objection(
      context,
      'evidence-missing',
      `needs ${quote(key)}: ${meaning}`,
      `add \`--evidence ${key}=TEXT\`.`,
    );
  });
  if (usurped.length === 0) return findings;
  const message = `takes ${quoteAll(usurped)} from the engine, not from its actor`;
  return [...findings, objection(context, 'evidence-invalid', message, 'leave it out.')];
}

function describeUnapproved(
  context: ActContext,
  gate: string,
  approvals: readonly RequiredApproval[],
): Finding {
  const why = [...new Set(approvals.map((approval) => approval.why))].join(' and ');
  const { item, planning } = context;
  const approve = commandFor('approve', item.id, gate, '--as OWNER');
  const isVoid = item.history.approvals.some(({ gates }) => gates.includes(gate));
  const help = [
    planning.people.owners.length > 0
      ? `one of ${quoteAll(planning.people.owners)} runs ${approve}.`
      : `name an owner under \`work.owners\` in normark.yaml, who then runs ${approve}.`,
    ...(isVoid ? ['An earlier approval does not count: it was for another payload, move or holder.'] : []),
  ];
  return objection(
    context,
    'approval-required',
    `${why}, so it needs the approval ${quote(gate)}`,
    help.join(' '),
  );
}

function receiptFor(context: ActContext, proposal: ActProposal, { evidence }: SettledEvidence): Receipt {
  const { planning, item, actor, given } = context;
  const { action, moves = [], held, claim, approvals = [], asOwner = false } = proposal;
  const { previous = (held ? held.link : item.history.tips[0])?.receipt.id ?? null } = proposal;
  const states = [held?.lock.state ?? item.state, ...moves.map(({ to }) => to)];
  return seal({
    repository: item.issue.repository ?? null,
    number: item.issue.number,
    action,
    actor,
    as_owner: asOwner,
    at: writeInstant(planning.now),
    previous,
    states,
    terminal: planning.rules.states.get(states.at(-1) ?? '')?.isTerminal === true,
    claim: claim
      ? { lock: claim.lock, allowed: claim.allowed, forbidden: claim.forbidden, worktree: claim.worktree }
      : null,
    gates: gatesOf(approvals),
    evidence,
    given: [...given.keys()],
    payload_hash: payloadHash(item.payload),
    rules_hash: planning.rules.hash,
  });
}

/** A receipt that could not be posted, or read back, would leave its item in doubt for good. */
function findFault(receipt: Receipt): { what: string; help: string } | undefined {
  if (commentFor(receipt).length >= COMMENT_LIMIT)
    return { what: 'is too long for a comment', help: 'give a link to long output, not the output.' };
  const reading = readReceipt(JSON.stringify(receipt));
  return 'fault' in reading ? { what: reading.fault, help: 'check the times and the evidence.' } : undefined;
}
