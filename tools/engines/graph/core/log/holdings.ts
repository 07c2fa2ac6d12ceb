import { GRAPH_ACTION_ROWS } from '../../../../../generated/spec/graph-scheduling.js';
import { entryOf } from '../map-entry.js';
import { resourcesOf, scopeOf } from '../model/contract.js';
import type { Node } from '../model/model.js';
import { charge } from './ledgers.js';
import { hasTrait } from './lifecycle.js';
import { type Attempt, progressOf, type State } from './state.js';

export function resourceNamed(state: State, name: string): { capacity: number; used: number } {
  return entryOf(state.resources, name, () => ({ capacity: 0, used: 0 }));
}

/** Whether there is a live attempt on or beneath a party to a conflict, an alternative, or one of many siblings. */
export function isAtWork(state: State, node: Node): boolean {
  return progressOf(state, node).liveAttempts > 0;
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

function count(state: State, { node, action, units }: Attempt, sign: 1 | -1, spent = 0): void {
  state.liveAttempts += sign;
  if (hasTrait(action, 'work'))
    for (const [name, needed] of resourcesOf(node)) resourceNamed(state, name).used += sign * needed;
  const setAside = units === 0 && GRAPH_ACTION_ROWS[action].units > 0 ? sign : 0;
  charge(state, node.budget, { committed: sign * units, spent, setAside });
  for (let limited: Node | undefined = node; limited; limited = limited.limitedAncestor) {
    const progress = progressOf(state, limited);
    const wasAtWork = progress.liveAttempts > 0;
    progress.liveAttempts += sign;
    if (limited.parent && wasAtWork !== progress.liveAttempts > 0)
      progressOf(state, limited.parent).activeChildren += sign;
  }
}
