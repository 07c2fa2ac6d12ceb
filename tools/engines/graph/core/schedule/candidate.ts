import { GRAPH_RISK_VALUES } from '../../../../../generated/spec/graph-nodes.js';
import {
  GRAPH_ACTION_ROWS,
  type GraphAction,
  type GraphWait,
} from '../../../../../generated/spec/graph-scheduling.js';
import { quoteAll } from '../../../../diagnostics/wording.js';
import { hasTrait } from '../log/lifecycle.js';
import { type Executor, progressOf, type State } from '../log/state.js';
import type { Node } from '../model/model.js';

interface Request {
  readonly state: State;
  readonly node: Node;
  readonly action: GraphAction;
  readonly units: number;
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

/** One executor must meet them all, so each is asked only of those that met the ones before. */
const REQUIREMENTS: readonly Requirement[] = [
  {
    reason: 'executor-unavailable',
    isMet: ({ status, offer }, { action }) => status === 'available' && offer.actions.includes(action),
    describe: ({ action }) => `it needs an available executor that takes ${action}`,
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
  units: number = GRAPH_ACTION_ROWS[action].units,
): Candidate {
  const request = { state, node, action, units };
  let furthest = 0;
  for (const executor of executors) {
    const unmet = REQUIREMENTS.findIndex(({ isMet }) => !isMet(executor, request));
    if (unmet < 0) return { state, node, action, units, executor, miss: undefined };
    furthest = Math.max(furthest, unmet);
  }
  return { state, node, action, units, executor: undefined, miss: REQUIREMENTS[furthest] };
}

/** The condition that holds when no executor could be found, for this reason. */
export function executorLacks(reason: GraphWait): Condition {
  return (candidate) => (candidate.miss?.reason === reason ? candidate.miss.describe(candidate) : undefined);
}
