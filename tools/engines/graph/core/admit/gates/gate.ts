import type { GraphProposal } from '../../../../../../generated/spec/graph-admission.schemas.js';
import type { GraphEvent } from '../../../../../../generated/spec/graph-events.schemas.js';
import type { Fault, Faults } from '../../fault.js';
import { isStanding } from '../../log/lifecycle.js';
import type { State } from '../../log/state.js';
import type { GraphModel, Node } from '../../model/model.js';

export interface Submission {
  readonly proposal: GraphProposal;
  /** The graph as it stands, with its log if one was given. */
  readonly state: State;
  readonly parent: Node;
  /** Made for another graph version, and not to be revalidated. */
  readonly isStale: boolean;
  /** What keeps the extended graph from being linked. */
  readonly damage: readonly Fault[];
  readonly split?: Split;
  /** Those of the log that was given. */
  readonly events: readonly GraphEvent[];
}

/** The graph as it would be after admission. */
export interface Split {
  readonly model: GraphModel;
  readonly parent: Node;
  /** The proposal's, in its order. */
  readonly children: readonly Node[];
}

/** Returns nothing if it has nothing sound to judge. List a new gate in `admit.ts`, and in the table of gates. */
export type Gate = (submission: Submission) => Faults | undefined;

export function onSplit(check: (split: Split, submission: Submission) => Faults): Gate {
  return (submission) => submission.split && check(submission.split, submission);
}

/** The parent's children, old and new, that have not ended. */
export function standingChildren({ parent }: Split, { state }: Submission): Node[] {
  return parent.children.filter((child) => isStanding(child, state));
}
