import { isMandatory } from '../model/family.js';
import type { Node } from '../model/model.js';
import { type Split, type Submission, standingChildren } from './gates/gate.js';

/** One of the parent's criteria, and the children that claim it. */
export interface CoverageRow {
  readonly criterion: string;
  readonly mandatory: boolean;
  /** The children whose cover counts. */
  readonly covered_by: readonly string[];
  /** Those whose cover does not: it is optional, or they are. */
  readonly supported_by: readonly string[];
}

export function coverageOf(split: Split, submission: Submission): CoverageRow[] {
  const children = standingChildren(split, submission);
  const claims = (child: Node, criterion: string): boolean =>
    child.childOf?.record.covers?.includes(criterion) === true;
  return split.parent.contract.acceptance_criteria.map(({ id, mandatory }) => {
    const counts = (child: Node): boolean => {
      // The parent waits for whichever member is kept, even one that is optional itself.
      const options = child.group?.nodes ?? [child];
      return options.some(isMandatory) && options.every((one) => claims(one, id));
    };
    const isNamed = (child: Node): boolean =>
      submission.proposal.criterion_coverage.some(
        (cover) => cover.criterion_id === id && cover.child_id === child.id,
      );
    return {
      criterion: id,
      mandatory,
      covered_by: children.filter(counts).map((child) => child.id),
      supported_by: children
        .filter((child) => !counts(child) && (claims(child, id) || isNamed(child)))
        .map((child) => child.id),
    };
  });
}
