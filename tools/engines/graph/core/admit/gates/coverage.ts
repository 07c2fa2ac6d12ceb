import { quote, quoteAll } from '../../../../../diagnostics/wording.js';
import { interfaceFaults } from '../../check/interfaces.js';
import { unknownName } from '../../check/references.js';
import { integrationFaults } from '../../check/relations.js';
import { type Faults, fault } from '../../fault.js';
import { isActivated } from '../../model/family.js';
import { inProposal } from '../additions.js';
import { artefactFaults } from '../artefacts.js';
import { coverageOf } from '../matrix.js';
import { onSplit, type Split, type Submission } from './gate.js';

export const coverage = onSplit(function* (split, submission) {
  const { model, parent } = split;
  yield* coverFaults(split, submission);
  yield* artefactFaults(split, submission.state);
  // A new producer can also surprise a consumer that was there before.
  for (const node of model.nodes.values()) {
    if (!isActivated(node)) continue;
    yield* interfaceFaults(model, node);
    yield* integrationFaults(node);
  }
  const { validation_owner: validator = parent.id } = submission.proposal;
  if (validator !== parent.id)
    yield fault(
      'validation-delegated',
      inProposal('validation_owner'),
      `${quote(parent.id)} cannot leave its validation to ${quote(validator)}`,
      'remove this. Children validate their parts, and the parent validates the whole.',
    );
});

function* coverFaults(split: Split, submission: Submission): Faults {
  const rows = coverageOf(split, submission);
  const criteria = rows.map(({ criterion }) => criterion);
  const children = split.children.map(({ id }) => id);
  for (const [index, cover] of submission.proposal.criterion_coverage.entries()) {
    const at = inProposal('criterion_coverage', index);
    if (!criteria.includes(cover.criterion_id))
      yield unknownName(cover.criterion_id, `a criterion of ${quote(split.parent.id)}`, criteria, [
        ...at,
        'criterion_id',
      ]);
    if (!children.includes(cover.child_id))
      yield unknownName(cover.child_id, 'a child in this proposal', children, [...at, 'child_id']);
  }
  for (const { criterion, mandatory, covered_by, supported_by } of rows) {
    if (!mandatory || covered_by.length > 0) continue;
    const help =
      supported_by.length > 0
        ? `${quoteAll(supported_by)} does not count: the cover and its child must both be mandatory, and all of its alternatives must cover it too.`
        : 'name a mandatory child for it, with `mandatory_cover` true.';
    yield {
      ...fault(
        'criterion-uncovered',
        inProposal('criterion_coverage'),
        `nothing covers ${quote(criterion)} of ${quote(split.parent.id)}`,
        help,
      ),
      part: 'key',
    };
  }
}
