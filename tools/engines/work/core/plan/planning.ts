import type { WorkLane } from '../../../../../generated/spec/work-planning.js';
import { groupBy } from '../../../../data/group.js';
import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import { type Backlog, readBacklog, type WorkInputs } from '../backlog/backlog.js';
import type { Item } from '../backlog/item.js';
import { type Relations, relationsOf } from '../backlog/relations.js';
import { listIds } from '../names.js';
import { classify, obstaclesIn, reasonsOf } from './assess.js';
import { waitsOnClaims } from './claim-waits.js';
import { groupKey, type Holds, holdsOf } from './holds.js';
import { Line, type Turn } from './line-up.js';
import type { ItemReason } from './reason.js';
import { serialGroupsIn } from './serial.js';
import { orderSteps, type PlanStep } from './steps.js';
import { type Timetable, timetableOf, turnsInGroups, type WaveConstraints } from './waves.js';

export interface Assessment {
  readonly item: Item;
  readonly reasons: readonly ItemReason[];
  /** Those of the reasons that stop a claim. */
  readonly obstacles: readonly ItemReason[];
  readonly result: string;
  readonly lane: WorkLane;
  readonly isClaimable: boolean;
  readonly after: readonly string[];
}

/** The one judgement of a backlog, from which every command takes its answer. */
export interface Planning extends Backlog, Timetable {
  readonly relations: Relations;
  readonly holds: Holds;
  readonly steps: readonly PlanStep[];
  /** Of the open items, in the order to take them. */
  readonly assessments: ReadonlyMap<string, Assessment>;
}

type Claimability = Pick<Assessment, 'item' | 'reasons' | 'obstacles' | 'isClaimable'> & {
  /** The keys of its serial groups. */
  readonly groups: readonly string[];
  /** The ids of the holders that block it. */
  readonly holders: readonly string[];
};

/** The obstacles that pass by themselves, as other work ends. */
const PASSING: readonly ItemReason['code'][] = [
  'dependency-open',
  'dependency-inherited',
  'child-open',
  'sequenced',
  'claim-collision',
];

export function planningOf(inputs: WorkInputs): Planning {
  const backlog = readBacklog(inputs);
  const [declared, holds] = [relationsOf(backlog), holdsOf(backlog)];
  const onClaims = waitsOnClaims(backlog, declared);
  const relations = onClaims.length > 0 ? relationsOf(backlog, onClaims) : declared;
  const steps = orderSteps(backlog, relations);
  const verdicts = steps.flatMap(({ item }) => (item ? claimabilityOf(item, backlog, relations, holds) : []));
  const constraints = constraintsOf(new Map(verdicts.map((verdict) => [verdict.item.id, verdict])));
  const line = new Line();
  const assessments = assessAll(verdicts, constraints, line, backlog);
  return { ...backlog, ...timetableOf(steps, constraints, line), relations, holds, steps, assessments };
}

function claimabilityOf(item: Item, backlog: Backlog, relations: Relations, holds: Holds): Claimability {
  const reasons = reasonsOf(item, backlog, relations, holds);
  const obstacles = obstaclesIn(reasons, item, backlog.rules);
  return {
    item,
    reasons,
    obstacles,
    isClaimable: obstacles.length === 0 && item.claims.length === 0,
    groups: serialGroupsIn(reasons, backlog.rules).map((group) => groupKey(item.id, group)),
    holders: itemsIn(reasons, 'claim-collision'),
  };
}

function constraintsOf(verdicts: ReadonlyMap<string, Claimability>): WaveConstraints {
  return {
    isClaimable: (id) => verdicts.get(id)?.isClaimable === true,
    isHalted: (id) => verdicts.get(id)?.obstacles.some(({ code }) => !PASSING.includes(code)) === true,
    holdersAgainst: (id) => verdicts.get(id)?.holders ?? [],
    groupsOf: (id) => verdicts.get(id)?.groups ?? [],
  };
}

function itemsIn(reasons: readonly ItemReason[], wanted: ItemReason['code']): string[] {
  return reasons.flatMap(({ code, items = [] }) => (code === wanted ? items : []));
}

function assessAll(
  verdicts: readonly Claimability[],
  constraints: WaveConstraints,
  line: Line,
  { rules }: Backlog,
): Map<string, Assessment> {
  const candidates = verdicts.flatMap(({ item: { id, payload }, isClaimable }) =>
    isClaimable && payload ? { id, scope: payload.scope } : [],
  );
  const turns = line.turnsOf(candidates);
  const [behind, ahead] = [groupBy(turns, ({ second }) => second), groupBy(turns, ({ first }) => first)];
  const inGroups = groupBy(
    turnsInGroups(
      candidates.map(({ id }) => id),
      constraints,
    ),
    ({ second }) => second,
  );
  const assessments = verdicts.map((verdict): [string, Assessment] => {
    const { item, obstacles, isClaimable } = verdict;
    const { id, claims } = item;
    const reasons = verdict.reasons.concat(describeTurns(behind.get(id), ahead.get(id)));
    const { result, lane } = classify(reasons, rules);
    if (lane === 'parallel' && isClaimable) reasons.push(describeFreedom(item));
    const after = claims.length > 0 ? [] : itemsAhead(reasons, behind.get(id), inGroups.get(id));
    return [id, { item, reasons, obstacles, isClaimable, result, lane, after }];
  });
  return new Map(assessments);
}

function itemsAhead(
  reasons: readonly ItemReason[],
  overPaths: readonly Pick<Turn, 'first'>[] = [],
  inGroups: readonly Pick<Turn, 'first'>[] = [],
): string[] {
  const ids = itemsIn(reasons, 'sequenced').concat(overPaths.concat(inGroups).map(({ first }) => first));
  return ids.length > 1 ? [...new Set(ids)] : ids;
}

function describeTurns(behind: readonly Turn[] = [], ahead: readonly Turn[] = []): ItemReason[] {
  if (behind.length > 0)
    return behind.map(({ first, witness }) => ({
      code: 'scope-collision',
      message: `shares ${quote(witness)} with ${first}, which goes first`,
      items: [first],
      witness,
    }));
  const next = ahead[0];
  if (!next) return [];
  const items = ahead.map(({ second }) => second);
  const others = items.length > 1 ? `, and other paths with ${listIds(items.slice(1))}` : '';
  return [
    {
      code: 'scope-collision',
      message: `goes first, and shares ${quote(next.witness)} with ${next.second}${others}`,
      items,
      witness: next.witness,
    },
  ];
}

function describeFreedom({ payload }: Item): ItemReason {
  return { code: 'scope-disjoint', message: `has ${quoteAll(payload?.entries.allowed ?? [])} to itself` };
}
