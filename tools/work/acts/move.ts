import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { quote, suggest } from '../../diagnostics/wording.js';
import { describeExpiry, describeFork } from '../backlog/claim-faults.js';
import type { Claim } from '../backlog/item.js';
import { isExpired } from '../lease.js';
import { gateName } from '../names.js';
import { isOwner, isSamePerson } from '../people.js';
import { standingTolls, tollsFor } from '../plan/gates.js';
import { findMove, type Move } from '../rules/rules.js';
import { carry } from './carry.js';
import { claim } from './claim.js';
import { conclude, type Decision, type Proposal, refuse } from './conclude.js';
import { forbidMove, notHeld, notTheHolder, unsafeScope, unsoundPayload } from './objections.js';
import type { Scene } from './scene.js';

export function release(scene: Scene): Decision {
  return scene.item.claims.length > 0 ? move(scene, 'queued') : refuse(notHeld(scene));
}

export function move(scene: Scene, typed: string): Decision {
  const { planning, item, actor } = scene;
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
  if (!step) return refuse(forbidMove(scene, from, to));
  if (held) return conclude(scene, moveHeld(scene, step, held));
  return planning.rules.states.get(to)?.isActive
    ? claim(scene, [step])
    : conclude(scene, moveUnheld(scene, step));
}

function moveUnheld(scene: Scene, step: Move): Proposal {
  const { planning, item, reasons } = scene;
  const isGivingUp = planning.rules.states.get(step.to)?.isTerminal && !step.evidence.includes('closeout');
  return {
    action: 'move',
    moves: [step],
    tolls: tollsFor(step, item, reasons, planning),
    objections: isGivingUp ? [] : unsoundPayload(scene),
  };
}

function moveHeld(scene: Scene, step: Move, held: Claim): Proposal {
  const { planning, item, actor, reasons } = scene;
  const isHolder = isSamePerson(actor, held.lock.claimed_by);
  const carried = planning.rules.states.get(step.to)?.isActive ? carry(scene, held) : undefined;
  const [startsWork, endsWork] = [step.evidence.includes('lease'), step.evidence.includes('closeout')];
  return {
    action: step.to === 'queued' ? 'release' : 'move',
    moves: [step],
    held,
    claim: carried && { ...carried.claim, lock: { ...carried.claim.lock, state: step.to } },
    asOwner: !isHolder,
    tolls: [
      ...tollsFor(step, item, reasons, planning),
      ...(carried?.tolls ?? []),
      // An edit of the payload may have voided the approvals that let the item be claimed.
      ...(startsWork ? standingTolls(reasons) : []),
    ],
    objections: [
      ...(isHolder || isOwner(planning.people, actor) ? [] : [notTheHolder(scene, held)]),
      ...(carried || endsWork ? describeFork(item, planning.now) : []),
      ...(startsWork ? objectionsToWork(scene, held) : []),
      ...(startsWork || endsWork ? unsoundPayload(scene) : []),
      ...(carried?.objections ?? []),
    ],
    defaults: { queue_rationale: step.to === 'queued' ? `released by ${actor}` : undefined },
  };
}

function objectionsToWork(scene: Scene, held: Claim): Finding[] {
  const { item, planning } = scene;
  return [
    ...(isExpired(held.lock, planning.now) ? [describeExpiry(item, held, planning.rules)] : []),
    ...unsafeScope(scene),
  ];
}
