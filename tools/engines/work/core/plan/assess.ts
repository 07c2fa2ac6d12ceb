import type { WorkLane } from '../../../../../generated/spec/work-planning.js';
import type { Backlog } from '../backlog/backlog.js';
import { approvalsOf, type Item, soundPayload } from '../backlog/item.js';
import type { Relations } from '../backlog/relations.js';
import type { Rules } from '../rules/rules.js';
import { approvalsFor } from './gates.js';
import { type Collision, collisionReason, findCollisions, findRivals, type Holds } from './holds.js';
import { ownerReasons } from './owner-reasons.js';
import type { ItemReason } from './reason.js';
import { riskReasons } from './risk-reasons.js';
import { serialGroupsIn } from './serial.js';
import { waitReasons } from './wait-reasons.js';

/** These stop a claim whichever lane the rules give them. */
const BARS: readonly ItemReason['code'][] = [
  'claim-collision',
  'sequenced',
  'record-uncertain',
  'holdup-open',
  'dependency-disputed',
];

/** Every reason that does not depend on which other items could be claimed. */
export function reasonsOf(item: Item, backlog: Backlog, relations: Relations, holds: Holds): ItemReason[] {
  const risks = riskReasons(item, backlog.rules);
  const collisions = collisionsOf(item, risks, holds, backlog.rules);
  const reasons = risks
    .concat(
      waitReasons(item, backlog, relations),
      ownerReasons(item, backlog, relations),
      collisions.map((collision) => collisionReason(collision, backlog.now)),
    )
    .map((reason) => withApproval(reason, item, backlog.rules));
  return collisions.length > 0 ? reasons : reasons.concat(claimApprovals(item, reasons, backlog));
}

function collisionsOf(item: Item, risks: readonly ItemReason[], holds: Holds, rules: Rules): Collision[] {
  const { id, claims, payload } = item;
  if (holds.scopes.isEmpty) return [];
  if (claims.length > 0) return findRivals(holds, item, rules).conflicts;
  return payload
    ? findCollisions(holds, { id, scope: payload.scope, groups: serialGroupsIn(risks, rules) })
    : [];
}

function withApproval(reason: ItemReason, item: Item, rules: Rules): ItemReason {
  const gate = reason.gate ?? rules.reasons.get(reason.code)?.gate;
  if (gate === undefined) return reason;
  return { ...reason, gate, approved: reason.subject === undefined && approvalsOf(item, gate).length > 0 };
}

function claimApprovals(item: Item, reasons: readonly ItemReason[], backlog: Backlog): ItemReason[] {
  const route =
    item.claims.length === 0 && soundPayload(item) ? backlog.rules.claimRoutes.get(item.state) : undefined;
  return (route ?? [])
    .flatMap((move) => approvalsFor(move, item, reasons, backlog))
    .map(({ gate, why, approved }) => ({
      code: 'claim-gated',
      message: why,
      question: `May ${item.id} be claimed?`,
      gate,
      approved,
    }));
}

/** An approval lifts a reason, but high-risk work stays in view. */
export function classify(reasons: readonly ItemReason[], rules: Rules): Routing {
  return route(
    reasons.filter(({ code, approved }) => !approved || rules.reasons.get(code)?.fact === 'high-risk'),
    rules,
  );
}

interface Routing {
  readonly result: string;
  readonly lane: WorkLane;
}

/** By the codes of the reasons, of which a backlog has few combinations. */
const routings = new WeakMap<Rules, Map<string, Routing>>();

function route(reasons: readonly ItemReason[], rules: Rules): Routing {
  const codes = reasons.map(({ code }) => code);
  const key = codes.join();
  const known = routings.get(rules)?.get(key);
  if (known) return known;
  const result = rules.classify(new Set(codes.flatMap((code) => rules.reasons.get(code)?.fact ?? []))) ?? '';
  // `readRules` has made sure that every set of facts leads to a lane.
  const routing = { result, lane: rules.route(result, codes.includes('claim-collision')) as WorkLane };
  routings.set(rules, (routings.get(rules) ?? new Map<string, Routing>()).set(key, routing));
  return routing;
}

/** The reasons that stand between an item and a claim. With none, an item that nobody holds can be claimed. */
export function obstaclesIn(reasons: readonly ItemReason[], item: Item, rules: Rules): ItemReason[] {
  const standing = reasons.filter(({ approved }) => !approved);
  const isClaimable = (some: readonly ItemReason[]): boolean =>
    rules.lanes.get(route(some, rules).lane)?.isClaimable === true;
  const isBar = ({ code }: ItemReason): boolean =>
    BARS.includes(code) || code === 'claim-gated' || (!soundPayload(item) && code.startsWith('payload-'));
  if (isClaimable(standing)) return standing.filter(isBar);
  const alone = standing.filter((reason) => isBar(reason) || !isClaimable([reason]));
  if (alone.length > 0) return alone;
  return standing.length > 0
    ? standing
    : [{ code: 'scope-disjoint', message: 'is in a lane that the rules let nobody claim from' }];
}
