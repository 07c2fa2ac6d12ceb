import type { GraphContract, GraphNode } from '../../../../../generated/spec/graph-nodes.schemas.js';
import type { GRAPH_DEFAULT_POLICY } from '../../../../../generated/spec/graph-structure.js';
import type {
  Graph,
  GraphAlternatives,
  GraphBudget,
  GraphConflict,
  GraphPolicy,
  GraphRelation,
} from '../../../../../generated/spec/graph-structure.schemas.js';
import type { Hierarchy } from '../../../waits/hierarchy.js';

/** A graph with its ids resolved. Only `link.ts` writes to it. */
export interface GraphModel {
  readonly graph: Graph;
  readonly policy: Policy;
  /** In the order of their ids. */
  readonly nodes: ReadonlyMap<string, Node>;
  readonly budgets: ReadonlyMap<string, Budget>;
  readonly hierarchy: Hierarchy;
  /** By artefact. */
  readonly producers: ReadonlyMap<string, readonly Node[]>;
  readonly consumers: ReadonlyMap<string, readonly Node[]>;
  /** Every dependency condition that a contract names. */
  readonly conditions: ReadonlySet<string>;
}

export type Policy = GraphPolicy & Record<keyof typeof GRAPH_DEFAULT_POLICY, number>;

export interface Linked<Record> {
  readonly record: Record;
  /** Its position in its list in the file. */
  readonly index: number;
  /** The first graph version in which it counts. */
  readonly since: number;
}

export interface Node extends Linked<GraphNode> {
  readonly id: string;
  readonly contract: GraphContract;
  readonly budget: Budget;
  parent?: Node;
  childOf?: Link;
  readonly children: Node[];
  /** Those that hold back its work. */
  readonly dependencies: Link[];
  /** Those that hold back only its acceptance. */
  readonly acceptanceDependencies: Link[];
  /** Leads to the node that has taken its place. */
  supersededBy?: Link;
  /** Whether the graph alone shows that it will do no more: it or an ancestor has ended. */
  isRetired: boolean;
  /** Lead to the owners of its integration. */
  readonly integrators: Link[];
  readonly conflicts: Conflict[];
  group?: Group;
  /** The nearest ancestor that binds its descendants in some way, so that a deep tree is not climbed step by step. */
  bindingAncestor?: Node;
  /** The nearest ancestor that the graph leaves `PROPOSED`. */
  proposedAncestor?: Node;
  /** The nearest ancestor whose result needs a review. */
  reviewedAncestor?: Node;
  /** The nearest ancestor of which a limit may ask whether it is at work. */
  limitedAncestor?: Node;
}

/** A relation, as seen from one of its ends. */
export interface Link extends Linked<GraphRelation> {
  readonly target: Node;
}

export interface Budget extends Linked<GraphBudget> {
  parent?: Budget;
  readonly children: Budget[];
  /** The units of all its children, and the last graph version that added one. */
  given: number;
  lastGivenIn: number;
}

export interface Conflict extends Linked<GraphConflict> {
  readonly nodes: readonly Node[];
}

export interface Group extends Linked<GraphAlternatives> {
  readonly nodes: readonly Node[];
}
