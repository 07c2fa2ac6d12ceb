import type { GraphContract } from '../../../../../generated/spec/graph-nodes.schemas.js';
import { count, quote, quoteAll } from '../../../../diagnostics/wording.js';
import { canonicalJson } from '../../../canonical-json.js';
import { findOverlap } from '../../../scope/compare.js';
import { type Faults, fault } from '../fault.js';
import { readEntries, scopeOf } from '../model/contract.js';
import type { Budget, Node } from '../model/model.js';
import { findOutside } from '../model/nesting.js';

/** A child has no more freedom than its parent. */
export function* delegationFaults(child: Node): Faults {
  if (!child.parent) return;
  yield* scopeFaults(child, child.parent);
  yield* invariantFaults(child);
  yield* inheritanceFaults(child, child.parent);
}

function* scopeFaults(child: Node, parent: Node): Faults {
  if (findOutside(scopeOf(child), scopeOf(parent)) === undefined) return;
  for (const [position, entry] of child.contract.owned_scope.entries()) {
    const outside = findOutside(readEntries([entry]).scope, scopeOf(parent));
    if (outside !== undefined)
      yield fault(
        'scope-outside',
        ['nodes', child.index, 'contract', 'owned_scope', position],
        `${quote(child.id)} would own ${quote(outside)}, which its parent ${quote(parent.id)} does not`,
        `narrow it to the parent's scope: ${quoteAll(parent.contract.owned_scope)}.`,
      );
  }
}

function* invariantFaults(child: Node): Faults {
  const { id, index, contract } = child;
  const at = ['nodes', index, 'contract'];
  for (const invariant of contract.inherited_invariants) {
    if (typeof invariant === 'string') continue;
    const overlap = findOverlap(scopeOf(child), readEntries(invariant.forbidden_scope).scope);
    if (overlap)
      yield fault(
        'invariant-violated',
        [...at, 'owned_scope', contract.owned_scope.indexOf(overlap.entries[0])],
        `${quote(id)} would own ${quote(overlap.witness)}, which ${quote(invariant.id)} protects`,
        'narrow the scope.',
      );
  }
}

function* inheritanceFaults({ id, index, contract }: Node, parent: Node): Faults {
  const at = ['nodes', index, 'contract'];
  for (const [position, kind] of contract.decision_authority.entries())
    if (!parent.contract.decision_authority.includes(kind))
      yield fault(
        'authority-missing',
        [...at, 'decision_authority', position],
        `${quote(parent.id)} cannot delegate ${quote(kind)}, which it does not hold`,
        'remove it.',
      );
  for (const list of ['inherited_constraints', 'inherited_invariants'] as const)
    for (const name of droppedFrom(parent.contract[list], contract[list]))
      yield fault(
        'contract-incomplete',
        [...at, list],
        `${quote(id)} drops ${quote(name)}, which binds its parent`,
        `copy it from ${quote(parent.id)}, unchanged.`,
      );
}

function droppedFrom(
  owed: GraphContract['inherited_invariants'],
  kept: GraphContract['inherited_invariants'],
): string[] {
  const texts = new Set(kept.map(canonicalJson));
  return owed
    .filter((one) => !texts.has(canonicalJson(one)))
    .map((one) => (typeof one === 'string' ? one : one.id));
}

/** `used` is what the budget's own nodes have already taken. */
export function* budgetFaults({ record, children }: Budget, used = 0): Faults {
  let left = record.units - used;
  for (const child of children) {
    if (child.record.units > left) {
      const message = `${quote(child.record.id)} takes ${count(child.record.units, 'unit')}, but ${quote(record.id)} has ${left} left of ${record.units}`;
      const help = 'lower this budget, or another with the same parent.';
      yield {
        ...fault('budget-exceeded', ['budgets', child.index, 'units'], message, help),
        guard: 'budget-limit',
      };
      return;
    }
    left -= child.record.units;
  }
}
