import { quote } from '../../../../../diagnostics/wording.js';
import { isExternal } from '../../model/artefacts.js';
import { inputNamed, invalidate } from '../freshness.js';
import { isLive } from '../lifecycle.js';
import type { State, Timer } from '../state.js';
import { step } from './attempts.js';
import { type EventRejection, type Reducers, refuse, refuseUnknown } from './reducer.js';

function endTimer({ timers }: State, id: string, status: Timer['status']): EventRejection | undefined {
  const timer = timers.get(id);
  if (!timer) return refuseUnknown('timer', id, timers);
  if (timer.status !== 'scheduled')
    return refuse('timer', `${quote(id)} is already ${timer.status}`, 'schedule it again first.');
  timer.status = status;
  return undefined;
}

function checkExternal({ model }: State, name: string): EventRejection | undefined {
  if (isExternal(model, name)) return undefined;
  const [producer] = model.producers.get(name) ?? [];
  if (!producer) return refuseUnknown('artefact', name, model.consumers);
  return refuse(
    'artefact',
    `${quote(name)} is an output of ${quote(producer.id)}`,
    "to have it made again, invalidate that node's result.",
  );
}

/** Inputs, conditions and time: what happens outside the graph. */
export const OUTSIDE_REDUCERS = {
  INPUT_RECORDED(state, { artefact: name, version }) {
    const refusal = state.inputs.get(name)?.version === undefined ? checkExternal(state, name) : undefined;
    if (refusal) return refusal;
    const input = inputNamed(state, name);
    input.version ??= version;
    if (version < input.version)
      return refuse(
        'version',
        `${quote(name)} is already at version ${input.version}`,
        'record a return to old content as a new version.',
      );
    if (version === input.version) return undefined;
    invalidate(input, `it is now at version ${version}`);
    state.inputs.set(name, { name, version, consumers: [] });
    return undefined;
  },
  CONDITION_RECORDED({ model, conditions }, { condition, holds }) {
    if (!model.conditions.has(condition)) return refuseUnknown('condition', condition, model.conditions);
    if (holds) conditions.add(condition);
    else conditions.delete(condition);
    return undefined;
  },
  TIMER_SCHEDULED({ timers, attempts, conditions }, event) {
    const attempt = event.attempt === undefined ? undefined : attempts.get(event.attempt);
    if (timers.get(event.timer)?.status === 'scheduled')
      return refuse(
        'timer',
        `${quote(event.timer)} is already scheduled`,
        'cancel it first, or use another id.',
      );
    if (event.attempt !== undefined && !attempt) return refuseUnknown('attempt', event.attempt, attempts);
    if (attempt && !isLive(attempt))
      return refuse(
        'attempt',
        `${quote(attempt.id)} is ${attempt.state}`,
        'set a deadline only for a live attempt.',
      );
    timers.set(event.timer, { status: 'scheduled', attempt });
    conditions.delete(event.timer);
    return undefined;
  },
  TIMER_FIRED(state, { type, timer }) {
    const refusal = endTimer(state, timer, 'fired');
    if (refusal) return refusal;
    const attempt = state.timers.get(timer)?.attempt;
    if (attempt) step(attempt, type);
    state.conditions.add(timer);
    return undefined;
  },
  TIMER_CANCELLED: (state, { timer }) => endTimer(state, timer, 'cancelled'),
} satisfies Partial<Reducers>;
