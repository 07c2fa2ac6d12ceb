import { type Finding, finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote, suggest } from '../../../../diagnostics/wording.js';
import { describeExpiry, describeFork } from '../backlog/claim-faults.js';
import type { Claim } from '../backlog/item.js';
import { isExpired } from '../lease.js';
import { gateName } from '../names.js';
import { isOwner, isSamePerson } from '../people.js';
import { approvalsFor, standingApprovals, waitApprovals } from '../plan/gates.js';
import { findMove, type WorkMove } from '../rules/rules.js';
import { carry } from './carry.js';
import { claim } from './claim.js';
import { type ActProposal, conclude, type Decision, refuse } from './conclude.js';
import type { ActContext } from './context.js';
import { leftOn } from './evidence.js';
import { forbidMove, notHeld, notTheHolder, unsafeScope, unsoundPayload } from './objections.js';

export function release(context: ActContext): Decision {
  return context.item.claims.length > 0 ? move(context, 'queued') : refuse(notHeld(context));
}

export function move(context: ActContext, typed: string): Decision {
  const { planning, item, actor } = context;
  const states = [...planning.rules.states.keys()];
  const to = states.includes(typed) ? typed : states.find((state) => gateName(state) === gateName(typed));
  if (to === undefined)
    return refuse(
      finding('state-unknown', wholeFile(''), `${quote(typed)} is not a state`, suggest(typed, states)),
    );
  // Of two claims from separate clones, an owner acts on the later.
  const held = item.claims.find(({ lock }) => isSamePerson(lock.claimed_by, actor)) ?? item.claims.at(-1);
  const from = held?.lock.state ?? item.state;
  const step = item.isFinal ? undefined : findMove(planning.rules, from, to);
  if (!step) return refuse(forbidMove(context, from, to));
  if (held) return conclude(context, moveHeld(context, step, held));
  return planning.rules.states.get(to)?.isActive
    ? claim(context, [step])
    : conclude(context, moveUnheld(context, step));
}

function moveUnheld(context: ActContext, step: WorkMove): ActProposal {
  const { planning, item, reasons } = context;
  const isGivingUp = planning.rules.states.get(step.to)?.isTerminal && !step.evidence.includes('closeout');
  return {
    action: 'move',
    moves: [step],
    approvals: approvalsFor(step, item, reasons, planning),
    objections: isGivingUp ? [] : unsoundPayload(context),
  };
}

function moveHeld(context: ActContext, step: WorkMove, held: Claim): ActProposal {
  const { planning, item, actor, reasons } = context;
  const isHolder = isSamePerson(actor, held.lock.claimed_by);
  const carried = planning.rules.states.get(step.to)?.isActive ? carry(context, held) : undefined;
  const [startsWork, endsWork] = [step.evidence.includes('lease'), step.evidence.includes('closeout')];
  return {
    ...(step.to === 'queued' ? asRelease(context, isHolder) : { action: 'move' }),
    moves: [step],
    held,
    claim: carried && { ...carried.claim, lock: { ...carried.claim.lock, state: step.to } },
    asOwner: !isHolder,
    approvals: [
      ...approvalsFor(step, item, reasons, planning),
      ...(carried?.approvals ?? []),
      // An edit of the payload may have voided the approvals that let the item be claimed.
      ...(startsWork ? standingApprovals(reasons) : []),
      ...(startsWork || endsWork ? waitApprovals(item, reasons, planning.rules) : []),
    ],
    objections: [
      ...(isHolder || isOwner(planning.people, actor) ? [] : [notTheHolder(context, held)]),
      ...(carried || endsWork ? describeFork(item, planning.now) : []),
      ...(startsWork ? objectionsToWork(context, held) : []),
      ...(startsWork || endsWork ? unsoundPayload(context) : []),
      ...(carried?.objections ?? []),
    ],
    warnings: carried?.warnings,
  };
}

function asRelease(context: ActContext, isHolder: boolean): ActProposal {
  return {
    action: 'release',
    defaults: { queue_rationale: `released by ${context.actor}` },
    records: leftOn(context, isHolder ? context.checkout.branch : undefined),
  };
}

function objectionsToWork(context: ActContext, held: Claim): Finding[] {
  const { item, planning } = context;
  return [
    ...(isExpired(held.lock, planning.now) ? [describeExpiry(item, held, planning.rules)] : []),
    ...unsafeScope(context),
  ];
}
