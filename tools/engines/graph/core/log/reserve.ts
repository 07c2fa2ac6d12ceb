import type { Candidate } from '../schedule/candidate.js';
import { blankResult, pinSources } from './freshness.js';
import { hold } from './holdings.js';
import { hasTrait, moveNode, workingStateOf } from './lifecycle.js';
import { type Attempt, type Executor, type NodeResult, progressOf } from './state.js';

/** Starts an attempt at an action that is ready. */
export function reserve(candidate: Candidate, id: string, executor: Executor): Attempt {
  const { state, node, action, units } = candidate;
  moveNode(state, node, workingStateOf(state, node));
  const result = hasTrait(action, 'produces')
    ? startResult(candidate, executor)
    : progressOf(state, node).result;
  const attempt: Attempt = {
    id,
    action,
    node,
    executor,
    units,
    result,
    version: state.version,
    state: 'RESERVED',
    wasDispatched: false,
  };
  hold(state, attempt);
  return attempt;
}

function startResult({ state, node }: Candidate, executor: Executor): NodeResult {
  const result = blankResult(node, (progressOf(state, node).result?.version ?? 0) + 1, executor.id);
  pinSources(state, result);
  return result;
}
