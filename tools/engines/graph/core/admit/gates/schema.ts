import { quote } from '../../../../../diagnostics/wording.js';
import { completenessFaults, contractFaults } from '../../check/contracts.js';
import { duplicates } from '../../check/references.js';
import { type Faults, fault } from '../../fault.js';
import { inProposal } from '../additions.js';
import type { Submission } from './gate.js';

export function* schema({ proposal }: Submission): Faults {
  if (proposal.children.length === 0)
    yield fault('field-invalid', inProposal('children'), 'a split needs at least one child', 'add one.');
  for (const [index, { node }] of proposal.children.entries()) {
    const at = inProposal('children', index, 'node');
    if (node.lifecycle_state !== 'PROPOSED')
      yield fault(
        'field-invalid',
        [...at, 'lifecycle_state'],
        `${quote(node.id)} is already ${node.lifecycle_state}`,
        'write PROPOSED: admission activates it.',
      );
    yield* contractFaults(node, at);
    yield* completenessFaults(node, at);
    if (node.added_in !== undefined) yield* stamped(at);
  }
  for (const list of ['budgets', 'relations', 'conflicts', 'alternative_groups'] as const)
    for (const [index, record] of (proposal[list] ?? []).entries())
      if (record.added_in !== undefined) yield* stamped(inProposal(list, index));
  for (const list of ['benefits', 'costs'] as const)
    yield* duplicates(
      (proposal[list] ?? []).map(({ factor }) => factor),
      'the factor',
      (index) => inProposal(list, index, 'factor'),
    );
}

function* stamped(at: readonly (string | number)[]): Faults {
  yield {
    ...fault(
      'field-unknown',
      [...at, 'added_in'],
      'a proposal has no `added_in`',
      'remove it: admission writes it.',
    ),
    part: 'key',
  };
}
