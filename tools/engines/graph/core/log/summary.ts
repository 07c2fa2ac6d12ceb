import type { GraphAttemptState } from '../../../../../generated/spec/graph-events.js';
import type { GraphState } from '../../../../../generated/spec/graph-nodes.js';
import type { GraphAction } from '../../../../../generated/spec/graph-scheduling.js';
import { compareText } from '../../../../diagnostics/order.js';
import type { Node } from '../model/model.js';
import { totalChargesOf, unitsLeft } from './ledgers.js';
import { isLive } from './lifecycle.js';
import { type NodeResult, progressOf, type State } from './state.js';

/** A state as plain data. Attempts are in the order of their reservation, and all else by id. */
export interface Summary {
  readonly nodes: readonly NodeSummary[];
  readonly attempts: readonly {
    id: string;
    action: GraphAction;
    node: string;
    executor: string;
    state: GraphAttemptState;
    live: boolean;
  }[];
  readonly executors: readonly { id: string; status: string; concurrency: number; live: number }[];
  readonly resources: readonly { id: string; capacity: number; used: number }[];
  /** `spent` and `committed` include the budgets beneath, and `free` is what its own nodes can still reserve. */
  readonly budgets: readonly { id: string; units: number; spent: number; committed: number; free: number }[];
  readonly timers: readonly { id: string; status: string }[];
  readonly inputs: readonly { id: string; version: number }[];
  readonly conditions: readonly string[];
  readonly resolved_conflicts: readonly string[];
  readonly selections: readonly { id: string; node: string }[];
}

export interface NodeSummary {
  readonly id: string;
  readonly state: GraphState;
  readonly failures: number;
  readonly decisions: readonly string[];
  readonly risk_approved: boolean;
  readonly result: ResultSummary | null;
}

interface ResultSummary {
  readonly version: number | undefined;
  readonly freshness: 'FRESH' | 'STALE';
  readonly stale_because?: string | undefined;
  readonly validated: boolean;
  readonly reviewed: boolean;
  readonly accepted: boolean;
  readonly published: boolean;
  /** The nodes' results and the external inputs that it was made from. */
  readonly pins: readonly { id: string; version: number | undefined }[];
}

export function summarise(state: State): Summary {
  return {
    nodes: Array.from(state.model.nodes.values(), (node) => summariseNode(state, node)),
    attempts: Array.from(state.attempts.values(), (one) => ({
      id: one.id,
      action: one.action,
      node: one.node.id,
      executor: one.executor.id,
      state: one.state,
      live: isLive(one),
    })),
    executors: byId(state.executors, ({ status, offer, attempts }) => ({
      status,
      concurrency: offer.concurrency,
      live: attempts.size,
    })),
    resources: byId(state.resources, ({ capacity, used }) => ({ capacity, used })),
    budgets: byId(state.model.budgets, (budget) => {
      const { spent, committed } = totalChargesOf(state, budget);
      return { units: budget.record.units, spent, committed, free: unitsLeft(state, budget).free };
    }),
    timers: byId(state.timers, ({ status }) => ({ status })),
    inputs: byId(state.inputs, ({ version = 0 }) => ({ version })).filter(({ version }) => version > 0),
    conditions: [...state.conditions].sort(compareText),
    resolved_conflicts: Array.from(state.resolved, ({ record }) => record.id).sort(compareText),
    selections: byId(
      Array.from(state.selected, ([{ record }, node]) => [record.id, node] as const),
      ({ id }) => ({ node: id }),
    ),
  };
}

function byId<Value, Fields>(
  entries: Iterable<readonly [string, Value]>,
  describe: (value: Value) => Fields,
): ({ id: string } & Fields)[] {
  return Array.from(entries, ([id, value]) => ({ id, ...describe(value) })).sort((left, right) =>
    compareText(left.id, right.id),
  );
}

function summariseNode(state: State, node: Node): NodeSummary {
  const { state: lifecycle, failures, decisions, isApproved, result } = progressOf(state, node);
  return {
    id: node.id,
    state: lifecycle,
    failures,
    decisions,
    risk_approved: isApproved,
    result: result ? summariseResult(result) : null,
  };
}

function summariseResult(result: NodeResult): ResultSummary {
  return {
    version: result.version,
    freshness: result.staleBecause === undefined ? 'FRESH' : 'STALE',
    stale_because: result.staleBecause,
    validated: result.isValidated,
    reviewed: result.isReviewed,
    accepted: result.isAccepted,
    published: result.isPublished,
    pins: byId(
      Array.from(result.pins, (pin) => [pin.name, pin] as const),
      ({ version }) => ({ version }),
    ),
  };
}
