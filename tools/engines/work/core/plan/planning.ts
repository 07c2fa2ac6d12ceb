import type { WorkLane } from '../../../../../generated/spec/work-planning.js';
import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import { groupBy } from '../../../group.js';
import { type Backlog, readBacklog, type WorkInputs } from '../backlog/backlog.js';
import type { Item } from '../backlog/item.js';
import { type Relations, relationsOf } from '../backlog/relations.js';
import { listIds } from '../names.js';
import { classify, obstaclesIn, reasonsOf } from './assess.js';
import { waitsOnClaims } from './claim-waits.js';
import { groupKey, type Holds, holdsOf } from './holds.js';
import { lineUp, type Turn } from './line-up.js';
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

type Claimability = Pick<Assessment, 'item' | 'reasons' | 'obstacles' | 'isClaimable'>;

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
  const verdicts = new Map<string, Claimability>();
  for (const { item } of steps) {
    if (!item) continue;
    const reasons = reasonsOf(item, backlog, relations, holds);
    const obstacles = obstaclesIn(reasons, item, backlog.rules);
    verdicts.set(item.id, {
      item,
      reasons,
      obstacles,
      isClaimable: obstacles.length === 0 && item.claims.length === 0,
    });
  }
  const constraints = constraintsOf(verdicts, backlog);
  const assessments = assessAll([...verdicts.values()], constraints, backlog);
  return { ...backlog, ...timetableOf(steps, constraints), relations, holds, steps, assessments };
}

function constraintsOf(verdicts: ReadonlyMap<string, Claimability>, { rules }: Backlog): WaveConstraints {
  const reasons = (id: string): readonly ItemReason[] => verdicts.get(id)?.reasons ?? [];
  return {
    isClaimable: (id) => verdicts.get(id)?.isClaimable === true,
    isHalted: (id) => verdicts.get(id)?.obstacles.some(({ code }) => !PASSING.includes(code)) === true,
    holdersAgainst: (id) => itemsIn(reasons(id), 'claim-collision'),
    groupsOf: (id) => serialGroupsIn(reasons(id), rules).map((group) => groupKey(id, group)),
  };
}

function itemsIn(reasons: readonly ItemReason[], wanted: ItemReason['code']): string[] {
  return reasons.flatMap(({ code, items = [] }) => (code === wanted ? items : []));
}

function assessAll(
  verdicts: readonly Claimability[],
  constraints: WaveConstraints,
  { rules }: Backlog,
): Map<string, Assessment> {
  const candidates = verdicts.flatMap(({ item: { id, payload }, isClaimable }) =>
    isClaimable && payload ? { id, scope: payload.scope } : [],
  );
  const turns = lineUp(candidates);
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
    const reasons = [...verdict.reasons, ...describeTurns(behind.get(id), ahead.get(id))];
    const { result, lane } = classify(reasons, rules);
    if (lane === 'parallel' && isClaimable) reasons.push(describeFreedom(item));
    const earlier = [...(behind.get(id) ?? []), ...(inGroups.get(id) ?? [])].map(({ first }) => first);
    const after = claims.length > 0 ? [] : [...new Set([...itemsIn(reasons, 'sequenced'), ...earlier])];
    return [id, { item, reasons, obstacles, isClaimable, result, lane, after }];
  });
  return new Map(assessments);
}

function describeTurns(behind: readonly Turn[] = [], ahead: readonly Turn[] = []): ItemReason[] {
  if (behind.length > 0)
    return behind.map(({ first, witness }) => ({
      code: 'scope-collision',
      message: `shares ${quote(witness)} with ${first}, which goes first`,
      items: [first],
      witness,
    }));
  const [next] = ahead;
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
