import { GRAPH_RISK_VALUES } from '../../../../../generated/spec/graph-nodes.js';
import {
  GRAPH_ACTION_ROWS,
  type GraphAction,
  type GraphWait,
} from '../../../../../generated/spec/graph-scheduling.js';
import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import { hasTrait } from '../log/lifecycle.js';
import { type Executor, progressOf, type State } from '../log/state.js';
import type { Node } from '../model/model.js';

interface Request {
  readonly state: State;
  readonly node: Node;
  readonly action: GraphAction;
  readonly units: number;
  /** It is already in a log, so the rules that bind only new reservations are left out. */
  readonly isStored: boolean;
}

/** An action on a node, with the executor that would take it, or else what the nearest miss lacks. */
export interface Candidate extends Request {
  readonly executor: Executor | undefined;
  readonly miss: Requirement | undefined;
}

/** Says why the action must wait, if it must. */
export type Condition = (candidate: Candidate) => string | undefined;

interface Requirement {
  readonly reason: GraphWait;
  isMet(executor: Executor, request: Request): boolean;
  describe(request: Request): string;
}

const offersAll = (
  offered: readonly string[] | undefined,
  { action }: Request,
  needed: readonly string[] = [],
): boolean => !hasTrait(action, 'work') || needed.every((name) => offered?.includes(name));

/** The executor that alone may publish. An owner who is not registered, such as a person, leaves that to any. */
function publisherOf({ state, node, action, isStored }: Request): string | undefined {
  const owner = action === 'PUBLISH' && !isStored ? node.contract.publication_owner : undefined;
  return owner !== undefined && state.executors.has(owner) ? owner : undefined;
}

/** One executor must meet them all, so each is asked only of those that met the ones before. */
const REQUIREMENTS: readonly Requirement[] = [
  {
    reason: 'executor-unavailable',
    isMet: ({ status, offer }, { action }) => status === 'available' && offer.actions.includes(action),
    describe: ({ action }) => `it needs an available executor that takes ${action}`,
  },
  {
    reason: 'executor-unavailable',
    isMet: ({ id }, request) => (publisherOf(request) ?? id) === id,
    describe: (request) => `only its owner ${quote(publisherOf(request) ?? '')} may publish it`,
  },
  {
    reason: 'permission-missing',
    isMet: ({ offer }, request) => offersAll(offer.permissions, request, request.node.contract.permissions),
    describe: ({ node }) =>
      `it needs an executor that is allowed ${quoteAll(node.contract.permissions ?? [])}`,
  },
  {
    reason: 'isolation-unavailable',
    isMet: ({ offer }, request) => offersAll(offer.isolation, request, request.node.contract.isolation),
    describe: ({ node }) => `it needs an executor that provides ${quoteAll(node.contract.isolation ?? [])}`,
  },
  {
    reason: 'risk-unapproved',
    isMet: ({ offer: { maximum_risk: limit } }, { node, action }) =>
      limit === undefined ||
      !hasTrait(action, 'work') ||
      GRAPH_RISK_VALUES.indexOf(node.contract.risk_classification) <= GRAPH_RISK_VALUES.indexOf(limit),
    describe: ({ node }) =>
      `it needs an executor that is cleared for ${node.contract.risk_classification} risk`,
  },
  {
    reason: 'risk-unapproved',
    isMet: ({ id }, { state, node, action }) =>
      action !== 'REVIEW' || progressOf(state, node).result?.author !== id,
    describe: () => "it needs a reviewer other than the result's author",
  },
  {
    reason: 'risk-unapproved',
    isMet: ({ id }, { state, node, action, isStored }) =>
      action !== 'REVIEW' || isStored || !progressOf(state, node).result?.contributors.has(id),
    describe: () => 'it needs a reviewer who is the author of no result that went into it',
  },
  {
    reason: 'executor-busy',
    isMet: ({ attempts, offer }) => attempts.size < offer.concurrency,
    describe: () => 'it needs an executor with a free slot',
  },
];

export function candidateFor(
  state: State,
  node: Node,
  action: GraphAction,
  executors: readonly Executor[],
  {
    units = GRAPH_ACTION_ROWS[action].units,
    isStored = false,
  }: Partial<Pick<Request, 'units' | 'isStored'>> = {},
): Candidate {
  const request = { state, node, action, units, isStored };
  let furthest = 0;
  for (const executor of executors) {
    const unmet = REQUIREMENTS.findIndex(({ isMet }) => !isMet(executor, request));
    if (unmet < 0) return { state, node, action, units, isStored, executor, miss: undefined };
    furthest = Math.max(furthest, unmet);
  }
  return { state, node, action, units, isStored, executor: undefined, miss: REQUIREMENTS[furthest] };
}

/** An action that costs anything needs a unit to be free, even if its reservation commits none. */
export function unitsNeeded({ action, units, isStored }: Candidate): number {
  return units === 0 && !isStored ? Math.min(1, GRAPH_ACTION_ROWS[action].units) : units;
}

/** The condition that holds when no executor could be found, for this reason. */
export function executorLacks(reason: GraphWait): Condition {
  return (candidate) => (candidate.miss?.reason === reason ? candidate.miss.describe(candidate) : undefined);
}
