import { entryOf } from '../map-entry.js';
import { resourcesOf, scopeOf } from '../model/contract.js';
import type { Budget, Node } from '../model/model.js';
import { hasTrait } from './lifecycle.js';
import { type Attempt, ledgerOf, progressOf, type State } from './state.js';

export function resourceNamed(state: State, name: string): { capacity: number; used: number } {
  return entryOf(state.resources, name, () => ({ capacity: 0, used: 0 }));
}

/** Whether there is a live attempt on the node or beneath it. */
export function isAtWork(state: State, node: Node): boolean {
  const { attempt, activeChildren } = progressOf(state, node);
  return attempt !== undefined || activeChildren > 0;
}

export function hold(state: State, attempt: Attempt): void {
  count(state, attempt, 1);
  progressOf(state, attempt.node).attempt = attempt;
  attempt.executor.attempts.add(attempt);
  if (hasTrait(attempt.action, 'writes'))
    for (const zone of scopeOf(attempt.node).zones) state.writers.add(zone, attempt);
}

export function release(state: State, attempt: Attempt, spent: number): void {
  progressOf(state, attempt.node).attempt = undefined;
  attempt.executor.attempts.delete(attempt);
  if (hasTrait(attempt.action, 'writes'))
    for (const zone of scopeOf(attempt.node).zones) state.writers.remove(zone, attempt);
  count(state, attempt, -1, spent);
}

/** Called while the node has no attempt: just before it gets one, or just after it loses it. */
function count(state: State, { node, action, units }: Attempt, sign: 1 | -1, spent = 0): void {
  state.liveAttempts += sign;
  if (hasTrait(action, 'work'))
    for (const [name, needed] of resourcesOf(node)) resourceNamed(state, name).used += sign * needed;
  charge(state, node.budget, sign * units, spent);
  let isChanging = !isAtWork(state, node);
  for (let above = node.parent; above && isChanging; above = above.parent) {
    const progress = progressOf(state, above);
    isChanging = !progress.attempt && progress.activeChildren === (sign > 0 ? 0 : 1);
    progress.activeChildren += sign;
  }
}

function charge(state: State, budget: Budget, committed: number, spent: number): void {
  const own = ledgerOf(state, budget);
  own.committed += committed;
  own.spent += spent;
  for (let above: Budget | undefined = budget; above; above = above.parent) {
    const ledger = ledgerOf(state, above);
    ledger.committedInAll += committed;
    ledger.spentInAll += spent;
  }
}

/** What the budget's own nodes may still take: with nothing in flight, and as things stand. */
export function unitsLeft(state: State, budget: Budget): { unspent: number; free: number } {
  const given = budget.children.reduce(
    (sum, { since, record }) => sum + (since <= state.version ? record.units : 0),
    0,
  );
  const own = ledgerOf(state, budget);
  let unspent = budget.record.units - given - own.spent;
  let free = unspent - own.committed;
  // Units may have been given away after the giver had spent them, since an admission need not see the log.
  for (let above: Budget | undefined = budget; above; above = above.parent) {
    const { spentInAll, committedInAll } = ledgerOf(state, above);
    unspent = Math.min(unspent, above.record.units - spentInAll);
    free = Math.min(free, above.record.units - spentInAll - committedInAll);
  }
  return { unspent: Math.max(0, unspent), free: Math.max(0, free) };
}
