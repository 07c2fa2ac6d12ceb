import { quote, quoteAll } from '../../../../../diagnostics/wording.js';
import { vagueEntries } from '../../../../scope/scope.js';
import { budgetFaults, delegationFaults } from '../../check/delegation.js';
import { type Faults, fault } from '../../fault.js';
import { isStanding } from '../../log/lifecycle.js';
import { ledgerOf, type State } from '../../log/state.js';
import { scopeOf } from '../../model/contract.js';
import { isWithin } from '../../model/family.js';
import type { Budget, Node } from '../../model/model.js';
import { findStrayProduction } from '../../schedule/operational.js';
import { onSplit, type Split } from './gate.js';

export const policy = onSplit(function* (split, { state }) {
  yield* fundingFaults(split, state);
  for (const child of split.children) {
    yield* delegationFaults(child);
    yield* exactScopeFaults(child);
    yield* cohesionFaults(child);
  }
});

/** What a budget's own nodes have spent or committed in the log. */
export function unitsUsed(state: State, { record }: Budget): number {
  const before = state.model.budgets.get(record.id);
  return before ? ledgerOf(state, before).spent + ledgerOf(state, before).committed : 0;
}

function* fundingFaults(split: Split, state: State): Faults {
  const { model, parent, children } = split;
  const own = budgetsAtDisposal(split, state);
  const source = `the units that ${quote(parent.id)} has in ${quote(parent.budget.record.id)}`;
  const added = [...model.budgets.values()].filter(({ record }) => !state.model.budgets.has(record.id));
  for (const { record, index } of added.filter((budget) => !own.has(budget)))
    yield fault(
      'budget-exceeded',
      ['budgets', index],
      `${quote(record.id)} is not taken from ${source}`,
      `set its \`parent\` to ${quote(parent.budget.record.id)}.`,
    );
  for (const { id, index, budget } of children)
    if (!own.has(budget) && !added.includes(budget))
      yield fault(
        'budget-exceeded',
        ['nodes', index, 'contract', 'budget_id'],
        `${quote(id)} would spend from ${quote(budget.record.id)}, which is not among ${source}`,
        `name ${quote(parent.budget.record.id)}, or a new budget taken from it.`,
      );
  for (const giver of new Set(added.flatMap((budget) => budget.parent ?? [])))
    yield* budgetFaults(giver, unitsUsed(state, giver));
}

/** The parent's budget and those beneath it, less what was given to nodes elsewhere in the graph. */
function budgetsAtDisposal({ model, parent }: Split, state: State): Set<Budget> {
  const foreign = new Set<Budget>();
  for (const node of model.nodes.values())
    if (!isWithin(model, node, parent) && isStanding(node, state)) foreign.add(node.budget);
  const own = new Set([parent.budget]);
  for (const budget of own) for (const inner of budget.children) if (!foreign.has(inner)) own.add(inner);
  return own;
}

export function* exactScopeFaults(child: Node): Faults {
  const { id, index, contract } = child;
  const at = ['nodes', index, 'contract'];
  for (const entry of vagueEntries(scopeOf(child)))
    yield fault(
      'scope-invalid',
      [...at, 'owned_scope', contract.owned_scope.indexOf(entry)],
      `${quote(entry)} cannot be read exactly`,
      'use only `*`, `?`, `**` as a whole name, `{a,b}` and `[a-c]`.',
    );
  const stray = findStrayProduction(child);
  if (stray !== undefined)
    yield fault(
      'scope-outside',
      [...at, 'production_scope'],
      `${quote(id)} would produce ${quote(stray)}, which it does not own`,
      'keep it inside `owned_scope`.',
    );
}

function* cohesionFaults({ id, index, record: { intermediate, cohesion } }: Node): Faults {
  if (!intermediate) return;
  const denied = Object.entries(cohesion ?? {}).flatMap(([question, answer]) => (answer ? [] : question));
  if (!cohesion)
    yield fault(
      'cohesion-failed',
      ['nodes', index, 'intermediate'],
      `${quote(id)} is intermediate, but has no \`cohesion\``,
      'answer the five questions of the cohesion test.',
    );
  else if (denied.length > 0)
    yield fault(
      'cohesion-failed',
      ['nodes', index, 'cohesion'],
      `${quote(id)} fails the cohesion test: ${quoteAll(denied)}`,
      'group the work by responsibility, not to fit the limit.',
    );
}
