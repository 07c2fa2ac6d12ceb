import { quoteAll } from '../../../../diagnostics/wording.js';
import { findForbidding } from '../log/lifecycle.js';
import { predecessorsOf, suppliersAt, unacceptedOf, usableResultOf } from '../log/predecessors.js';
import { progressOf } from '../log/state.js';
import { inputsOf } from '../model/contract.js';
import { inheritedBy } from '../model/family.js';
import type { Condition } from './candidate.js';

function waitingFor(what: string, names: readonly string[]): string | undefined {
  return names.length > 0 ? `it waits for ${what} ${quoteAll(names)}` : undefined;
}

export const LOGICAL_CONDITIONS = {
  'predecessor-unaccepted'({ state, node }) {
    const open = unacceptedOf(state, predecessorsOf(state, node));
    return waitingFor('an accepted result of', open.map(({ id }) => id).sort());
  },
  'condition-unmet'({ state, node }) {
    const conditions = inheritedBy(node, ({ contract }) => contract.dependency_conditions);
    return waitingFor(
      'the condition',
      conditions.filter((name) => !state.conditions.has(name)),
    );
  },
  'input-missing'({ state, node }) {
    const missing = inputsOf(node).filter(({ id }) => {
      const suppliers = suppliersAt(state, node, id);
      if (!suppliers) return state.inputs.get(id)?.version === undefined;
      return suppliers.length === 0 || suppliers.some((supplier) => !usableResultOf(state, supplier));
    });
    return waitingFor(
      'the input',
      missing.map(({ id }) => id),
    );
  },
  'decision-open'({ state, node }) {
    const open = inheritedBy(node, (one) =>
      one.contract.decisions?.filter(({ id }) => !progressOf(state, one).decisions.includes(id)),
    );
    return waitingFor(
      'the decision',
      open.map(({ id }) => id),
    );
  },
  'state-forbids': ({ state, node, action }) => findForbidding(state, node, action),
} satisfies Record<string, Condition>;
