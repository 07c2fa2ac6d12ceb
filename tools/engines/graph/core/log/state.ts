import type { GraphAttemptState } from '../../../../../generated/spec/graph-events.js';
import type { GraphState } from '../../../../../generated/spec/graph-nodes.js';
import type { GraphAction } from '../../../../../generated/spec/graph-scheduling.js';
import { ZoneIndex } from '../../../scope/zone-index.js';
import type { Budget, Conflict, GraphModel, Group, Node } from '../model/model.js';
import type { EventOf } from '../read/events.js';

/** All that a log has established. Reducers change it in place, since copying it for each event would be quadratic. */
export interface State {
  readonly model: GraphModel;
  /** The graph version by which structure is read. */
  version: number;
  /** The highest version that an event has named, or has implied by working on a node that it added. */
  namedVersion: number;
  /** By each node's index. */
  readonly progress: readonly Progress[];
  /** By each budget's index. */
  readonly ledgers: readonly Ledger[];
  /** Those that have spent, committed and given away more than their units. */
  readonly overdrawn: Set<Budget>;
  /** Charges that the totals of their budget, and of those above it, do not have yet. */
  readonly unsummed: Map<Budget, Charges>;
  readonly executors: Map<string, Executor>;
  readonly attempts: Map<string, Attempt>;
  liveAttempts: number;
  readonly writers: ZoneIndex<Attempt>;
  readonly resources: Map<string, { capacity: number; used: number }>;
  readonly inputs: Map<string, Input>;
  readonly conditions: Set<string>;
  readonly timers: Map<string, Timer>;
  readonly resolved: Set<Conflict>;
  readonly selected: Map<Group, Node>;
}

export interface Progress {
  state: GraphState;
  result?: NodeResult;
  /** Its one live attempt. */
  attempt?: Attempt;
  failures: number;
  /** Live attempts on or beneath it. Those beneath are counted only where a limit may ask. */
  liveAttempts: number;
  /** Children with a live attempt on or beneath them. Exact only if it has more children than may be active. */
  activeChildren: number;
  /** Why only cancellation is left to it. */
  abandoned?: string;
  decisions: readonly string[];
  isApproved: boolean;
}

/** Something that a result can be made from. */
export interface Source {
  readonly name: string;
  readonly version: number | undefined;
  staleBecause?: string;
  readonly consumers: NodeResult[];
}

/** An external input, with no version until the log records one. */
export interface Input extends Source {
  version: number | undefined;
}

export interface NodeResult extends Source {
  readonly node: Node;
  /** The executor that made it, unless the graph came with it. */
  readonly author?: string;
  /** Its author, and the authors of the results beneath its node that went into it. */
  readonly contributors: Set<string>;
  readonly pins: Set<Source>;
  isValidated: boolean;
  isReviewed: boolean;
  isAccepted: boolean;
  isPublished: boolean;
}

export interface Executor {
  readonly id: string;
  offer: EventOf<'EXECUTOR_REGISTERED'>;
  status: 'available' | 'unavailable' | 'lost';
  readonly attempts: Set<Attempt>;
}

export interface Attempt {
  readonly id: string;
  readonly action: GraphAction;
  readonly node: Node;
  readonly executor: Executor;
  readonly units: number;
  /** The graph version at its reservation. */
  readonly version: number;
  /** The result that it makes, or works on. */
  readonly result: NodeResult | undefined;
  state: GraphAttemptState;
  wasDispatched: boolean;
}

export interface Charges {
  spent: number;
  committed: number;
  /** One unit for each live attempt that needs one, but committed none. It binds only new reservations. */
  setAside: number;
}

export function noCharges(): Charges {
  return { spent: 0, committed: 0, setAside: 0 };
}

/** The charges of a budget's own nodes. */
export interface Ledger extends Charges {
  /** With those of all budgets beneath. Read it through `totalChargesOf`. */
  readonly total: Charges;
}

export interface Timer {
  status: 'scheduled' | 'fired' | 'cancelled';
  readonly attempt: Attempt | undefined;
}

export function emptyState(model: GraphModel): State {
  const { nodes, budgets, graph_version: version } = model.graph;
  return {
    model,
    version,
    namedVersion: 0,
    progress: nodes.map(({ lifecycle_state: state }) => ({
      state,
      result: undefined,
      attempt: undefined,
      abandoned: undefined,
      failures: 0,
      liveAttempts: 0,
      activeChildren: 0,
      decisions: [],
      isApproved: false,
    })),
    ledgers: budgets.map(() => ({ ...noCharges(), total: noCharges() })),
    overdrawn: new Set([...model.budgets.values()].filter(({ given, record }) => given > record.units)),
    unsummed: new Map(),
    executors: new Map(),
    attempts: new Map(),
    liveAttempts: 0,
    writers: new ZoneIndex(),
    resources: new Map(),
    inputs: new Map(),
    conditions: new Set(),
    timers: new Map(),
    resolved: new Set(),
    selected: new Map(),
  };
}

export function progressOf(state: State, node: Node): Progress {
  return state.progress[node.index] as Progress;
}

export function ledgerOf(state: State, budget: Budget): Ledger {
  return state.ledgers[budget.index] as Ledger;
}
