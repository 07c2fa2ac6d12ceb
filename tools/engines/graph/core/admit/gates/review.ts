import type { GraphProposal, GraphReview } from '../../../../../../generated/spec/graph-admission.schemas.js';
import { quote } from '../../../../../diagnostics/wording.js';
import { type Faults, fault } from '../../fault.js';
import { riskOf } from '../../model/contract.js';
import { hashOf, inProposal } from '../additions.js';
import { onSplit } from './gate.js';

export const review = onSplit(function* ({ model, parent }, { proposal }): Faults {
  const risk = parent.contract.risk_classification;
  const isRequired = model.policy.split_review?.includes(risk) ?? riskOf(parent).splitReview;
  const help = `have someone other than ${quote(proposal.proposed_by)} check that the children cover the parent in meaning, then add "review": { "reviewer": NAME, "proposal_hash": "${hashOf(proposal)}", "outcome": "APPROVED" }.`;
  if (!proposal.review) {
    if (isRequired)
      yield fault(
        'review-required',
        inProposal('parent'),
        `a split of ${quote(parent.id)}, whose risk is ${risk}, needs a review`,
        help,
      );
    return;
  }
  const flaw = findFlaw(proposal.review, proposal);
  if (flaw)
    yield fault(
      isRequired ? 'review-required' : 'review-advisory',
      inProposal('review', flaw[0]),
      flaw[1],
      help,
    );
});

function findFlaw(
  { reviewer, proposal_hash: hash, outcome }: GraphReview,
  proposal: GraphProposal,
): [field: keyof GraphReview, message: string] | undefined {
  const plain = (name: string): string => name.normalize('NFKC').trim().toLowerCase();
  if (plain(reviewer) === plain(proposal.proposed_by))
    return ['reviewer', `${quote(reviewer)} reviewed their own proposal`];
  if (plain(hash) !== hashOf(proposal))
    return ['proposal_hash', 'this review is of another proposal, or of this one before an edit'];
  return outcome === 'APPROVED' ? undefined : ['outcome', `${quote(reviewer)} rejected this split`];
}
