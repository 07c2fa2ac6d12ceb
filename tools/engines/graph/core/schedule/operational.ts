import { count, quote } from '../../../../diagnostics/wording.js';
import { unitsLeft } from '../log/ledgers.js';
import { conflictsOver, suppliersAt } from '../log/predecessors.js';
import { progressOf, type State } from '../log/state.js';
import { inputsOf, readEntries, resourcesOf, riskOf, scopeOf } from '../model/contract.js';
import { lineageOf } from '../model/family.js';
import type { Node } from '../model/model.js';
import { findOutside } from '../model/nesting.js';
import { type Condition, executorLacks, unitsNeeded } from './candidate.js';
import { findReviewBeforePublishing } from './publication.js';

/** A path that the node's outputs would land on, and that it does not own. */
export function findStrayProduction(node: Node): string | undefined {
  const entries = node.contract.production_scope;
  return entries && findOutside(readEntries(entries).scope, scopeOf(node));
}

export function findUnapproved(state: State, node: Node): Node | undefined {
  return lineageOf(node).find((one) => riskOf(one).approval && !progressOf(state, one).isApproved);
}

export const OPERATIONAL_CONDITIONS = {
  'version-stale'({ state, node }) {
    for (const { id, version } of inputsOf(node).filter((input) => input.version !== undefined)) {
      const versions = suppliersAt(state, node, id)?.map(({ record }) => record.version) ?? [
        state.inputs.get(id)?.version,
      ];
      const other = versions.find((current) => current !== version);
      if (other !== undefined)
        return `its contract is for version ${version} of ${quote(id)}, which is at version ${other}`;
    }
    return undefined;
  },
  'executor-unavailable': executorLacks('executor-unavailable'),
  'permission-missing': executorLacks('permission-missing'),
  'scope-incompatible'({ node }) {
    const stray = findStrayProduction(node);
    return stray && `it would produce ${quote(stray)}, which it does not own`;
  },
  'isolation-unavailable': executorLacks('isolation-unavailable'),
  'resource-unavailable'({ state, node }) {
    for (const [name, needed] of resourcesOf(node)) {
      const capacity = state.resources.get(name)?.capacity ?? 0;
      if (capacity < needed)
        return `it needs ${count(needed, 'unit')} of ${quote(name)}, whose capacity is ${capacity}`;
    }
    return undefined;
  },
  'budget-exhausted'(candidate) {
    const [{ budget }, units] = [candidate.node, unitsNeeded(candidate)];
    const { unspent } = unitsLeft(candidate.state, budget);
    return unspent < units
      ? `it costs ${count(units, 'unit')}, and ${quote(budget.record.id)} has ${unspent} left`
      : undefined;
  },
  'conflict-blocking'({ state, node }) {
    const conflict = conflictsOver(state, node).find(({ record }) => record.blocking !== false);
    return conflict && `the conflict ${quote(conflict.record.id)} is not resolved`;
  },
  'risk-unapproved'(candidate) {
    const owed = findUnapproved(candidate.state, candidate.node);
    if (!owed) return executorLacks('risk-unapproved')(candidate);
    return `the ${owed.contract.risk_classification} risk of ${quote(owed.id)} is not approved`;
  },
  'review-pending'({ state, node, action, isStored }) {
    const reviewed = action === 'PUBLISH' && !isStored ? findReviewBeforePublishing(state, node) : undefined;
    return reviewed && `it waits for the review of ${quote(reviewed.id)}`;
  },
} satisfies Record<string, Condition>;
