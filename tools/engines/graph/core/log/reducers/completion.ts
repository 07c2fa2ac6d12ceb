import type { GraphAction } from '../../../../../../generated/spec/graph-scheduling.js';
import { quote, quoteAll, suggest } from '../../../../../diagnostics/wording.js';
import type { EventOf } from '../../read/events.js';
import { conflictsLedBy, selectableUnder } from '../../schedule/due.js';
import { invalidate } from '../freshness.js';
import { abandon, hasTrait, moveNode } from '../lifecycle.js';
import { type Attempt, progressOf, type State } from '../state.js';
import { type EventRejection, refuse } from './reducer.js';

type Completion = (
  state: State,
  attempt: Attempt,
  event: EventOf<'ACTION_COMPLETED'>,
) => EventRejection | undefined;

export const complete: Completion = (state, attempt, event) => {
  const { action } = attempt;
  const owed = { passed: hasTrait(action, 'judges'), selected: action === 'SELECT_ALTERNATIVE' };
  for (const field of ['passed', 'selected'] as const) {
    if (owed[field] && event[field] === undefined)
      return refuse('type', `a completed ${action} needs ${quote(field)}`, 'add it.');
    if (!owed[field] && event[field] !== undefined)
      return refuse(
        field,
        `a completed ${action} has no ${quote(field)}`,
        'remove it or, if the action did not succeed, send ACTION_FAILED.',
      );
  }
  return COMPLETIONS[action](state, attempt, event);
};

const produce: Completion = (state, { node, result }, { evidence = [] }) => {
  const missing = node.contract.provenance_requirements.filter((name) => !evidence.includes(name));
  if (missing.length > 0)
    return refuse(
      'evidence',
      `the result of ${quote(node.id)} comes without ${quoteAll(missing)}`,
      'list it under `evidence`.',
    );
  progressOf(state, node).result = result;
  return undefined;
};

function judge(mark: 'isValidated' | 'isReviewed'): Completion {
  return (state, { action, node, result }, { passed }) => {
    if (result && passed) result[mark] = true;
    else if (result) {
      invalidate(result, `it failed ${action}`);
      progressOf(state, node).failures += 1;
    }
    return undefined;
  };
}

const select: Completion = (state, { node }, { selected = '' }) => {
  const options = selectableUnder(state, node);
  const kept = options.find(({ id }) => id === selected);
  if (!kept?.group)
    return refuse(
      'selected',
      `${quote(selected)} cannot be selected`,
      suggest(
        selected,
        options.map(({ id }) => id),
      ),
    );
  state.selected.set(kept.group, kept);
  abandon(
    state,
    kept.group.nodes.filter((member) => member !== kept),
    `${quote(kept.id)} was selected instead`,
  );
  return undefined;
};

function always(effect: (state: State, attempt: Attempt) => void): Completion {
  return (state, attempt) => {
    effect(state, attempt);
    return undefined;
  };
}

const COMPLETIONS: Record<GraphAction, Completion> = {
  EXECUTE: produce,
  INTEGRATE: produce,
  VALIDATE: judge('isValidated'),
  REVIEW: judge('isReviewed'),
  SELECT_ALTERNATIVE: select,
  // Its outcome is an admission, which the graph records.
  PROPOSE_DECOMPOSITION: () => undefined,
  PUBLISH: always((_state, { result }) => {
    if (result) result.isPublished = true;
  }),
  RESOLVE_CONFLICT: always((state, { node, version }) => {
    // A conflict that was admitted while the attempt ran is one that it has not seen.
    for (const conflict of conflictsLedBy(state, node))
      if (conflict.since <= version) state.resolved.add(conflict);
  }),
  REPLAN: always((state, { node }) => {
    progressOf(state, node).failures = 0;
  }),
  CANCEL: always((state, { node }) => moveNode(state, node, 'CANCELLED')),
};
