import type { GraphEventType } from '../../../../../generated/spec/graph-events.js';
import { GRAPH_GUARD_ROWS, type GraphGuard } from '../../../../../generated/spec/graph-structure.js';

export type GuardOutcome = (typeof GRAPH_GUARD_ROWS)[GraphGuard]['outcome'];

export interface Guarded {
  readonly guard: GraphGuard;
  readonly message: string;
  readonly awaits?: GraphEventType | null;
}

export interface NodeOutcome {
  readonly node: string;
  readonly outcome: GuardOutcome;
  readonly guard: GraphGuard;
  readonly message: string;
  /** The outside event that would end the wait, if there is one. */
  readonly awaits: GraphEventType | null;
}

export function outcomeOf(node: string, { guard, message, awaits = null }: Guarded): NodeOutcome {
  return { node, outcome: GRAPH_GUARD_ROWS[guard].outcome, guard, message, awaits };
}
