import { count, quote } from '../../../../diagnostics/wording.js';
import { isAtWork } from '../log/holdings.js';
import { unitsLeft } from '../log/ledgers.js';
import { conflictsOver, openGroupOf } from '../log/predecessors.js';
import { progressOf } from '../log/state.js';
import { resourcesOf, scopeOf } from '../model/contract.js';
import { isWithin, lineageOf } from '../model/family.js';
import type { Node } from '../model/model.js';
import { findShared } from '../model/nesting.js';
import { type Candidate, type Condition, executorLacks, unitsNeeded } from './candidate.js';

function findGroupLimit({ state, action }: Candidate, member: Node): string | undefined {
  const group = openGroupOf(state, member);
  if (!group) return undefined;
  const { id, select, maximum_active: limit = 1 } = group.record;
  if (select === 'BEFORE_WORK' || action === 'PUBLISH')
    return `no alternative of ${quote(id)} is selected yet`;
  const others = group.nodes.filter((other) => other !== member && isAtWork(state, other));
  return others.length >= limit
    ? `${quote(id)} has ${count(others.length, 'alternative')} at work`
    : undefined;
}

export const LIMIT_CONDITIONS = {
  'global-limit'({ state: { model, liveAttempts } }) {
    const limit = model.policy.global_concurrency ?? Number.POSITIVE_INFINITY;
    return liveAttempts >= limit ? `policy allows ${count(limit, 'attempt')} at once` : undefined;
  },
  'executor-busy': executorLacks('executor-busy'),
  'resource-busy'({ state, node }) {
    for (const [name, needed] of resourcesOf(node)) {
      const { capacity = 0, used = 0 } = state.resources.get(name) ?? {};
      if (needed > 0 && needed <= capacity && needed > capacity - used)
        return `it needs ${count(needed, 'unit')} of ${quote(name)}, with ${used} of ${capacity} in use`;
    }
    return undefined;
  },
  'scope-busy'({ state, node }) {
    for (const zone of scopeOf(node).zones) {
      const message = state.writers.findNear(zone, ({ zone: held, values: [holder] }) => {
        const witness = findShared(zone, held);
        return (
          holder && witness && `${holder.action} on ${quote(holder.node.id)} may also write ${quote(witness)}`
        );
      });
      if (message) return message;
    }
    return undefined;
  },
  'conflict-busy'({ state, node }) {
    for (const { record, nodes } of conflictsOver(state, node)) {
      const other = nodes.find((party) => !isWithin(state.model, node, party) && isAtWork(state, party));
      if (other) return `${quote(other.id)} is at work, on the other side of ${quote(record.id)}`;
    }
    return undefined;
  },
  'budget-committed'(candidate) {
    const [{ budget }, units] = [candidate.node, unitsNeeded(candidate)];
    const { unspent, free } = unitsLeft(candidate.state, budget, candidate.isStored);
    return free < units && units <= unspent
      ? `it costs ${count(units, 'unit')}, and other attempts leave ${quote(budget.record.id)} ${free}`
      : undefined;
  },
  'dependency-busy'({ state, node }) {
    const reader = progressOf(state, node).result?.consumers.find(
      (result) => progressOf(state, result.node).attempt?.result === result,
    );
    return reader && `${quote(reader.node.id)} still works from its last result`;
  },
  'alternative-limit': (candidate) =>
    lineageOf(candidate.node)
      .map((member) => findGroupLimit(candidate, member))
      .find(Boolean),
  'children-limit'({ state, node }) {
    const limit = state.model.policy.maximum_active_children_per_node;
    for (
      let child: Node | undefined = node;
      child?.parent && !isAtWork(state, child);
      child = child.limitedAncestor
    )
      if (progressOf(state, child.parent).activeChildren >= limit)
        return `${quote(child.parent.id)} has ${limit} of its children at work`;
    return undefined;
  },
} satisfies Record<string, Condition>;
