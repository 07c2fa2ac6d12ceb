import { GRAPH_ACTIVE_FIELD_VALUES } from '../../../../../generated/spec/graph-nodes.js';
import type { GraphNode } from '../../../../../generated/spec/graph-nodes.schemas.js';
import type { Path } from '../../../../data/source.js';
import { quote } from '../../../../diagnostics/wording.js';
import { type Fault, type Faults, fault } from '../fault.js';
import { readEntries } from '../model/contract.js';
import { duplicates } from './references.js';

/** What any contract must get right, however coarse. `at` is the node's path. */
export function* contractFaults({ contract }: GraphNode, at: Path): Faults {
  for (const list of ['acceptance_criteria', 'decisions'] as const) {
    const ids = (contract[list] ?? []).map(({ id }) => id);
    yield* duplicates(ids, 'the id', (index) => [...at, 'contract', list, index, 'id']);
  }
  for (const list of ['owned_scope', 'production_scope'] as const)
    yield* scopeFaults(contract[list], [...at, 'contract', list]);
  for (const [index, invariant] of contract.inherited_invariants.entries())
    if (typeof invariant !== 'string')
      yield* scopeFaults(invariant.forbidden_scope, [
        ...at,
        'contract',
        'inherited_invariants',
        index,
        'forbidden_scope',
      ]);
}

function scopeFaults(entries: readonly string[] | undefined, path: Path): Faults {
  const faults = entries ? readEntries(entries).faults : [];
  return faults.map(({ index, message, help }) => fault('scope-invalid', [...path, index], message, help));
}

/** What a contract owes before its node can be active. */
export function* completenessFaults({ id, goal, contract }: GraphNode, at: Path): Faults {
  const lacks = (what: string, ...path: Path): Fault =>
    fault(
      'contract-incomplete',
      [...at, ...path],
      `${quote(id)} has no ${what}`,
      'fill it in: a node cannot be active without it.',
    );
  if (goal.trim() === '') yield lacks('goal', 'goal');
  for (const field of GRAPH_ACTIVE_FIELD_VALUES)
    if (contract[field].length === 0) yield lacks(quote(field), 'contract', field);
  if (!contract.acceptance_criteria.some(({ mandatory }) => mandatory))
    yield lacks('mandatory criterion', 'contract', 'acceptance_criteria');
  for (const [index, criterion] of contract.acceptance_criteria.entries())
    if (criterion.description.trim() === '')
      yield lacks(`description of ${quote(criterion.id)}`, 'contract', 'acceptance_criteria', index);
  if (contract.publishes && contract.publication_owner === undefined)
    yield lacks('`publication_owner`', 'contract', 'publishes');
}
