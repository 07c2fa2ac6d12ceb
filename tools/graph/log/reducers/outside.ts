import { quote } from '../../../diagnostics/wording.js';
import { inputNamed, invalidate } from '../freshness.js';
import { isLive } from '../lifecycle.js';
import type { State, Timer } from '../state.js';
import { step } from './attempts.js';
import { type Reducers, type Refusal, refuse, refuseUnknown } from './reducer.js';

function endTimer({ timers }: State, id: string, status: Timer['status']): Refusal | undefined {
  const timer = timers.get(id);
  if (!timer) return refuseUnknown('timer', id, timers);
  if (timer.status !== 'scheduled')
    return refuse('timer', `${quote(id)} is already ${timer.status}`, 'schedule it again first.');
  timer.status = status;
  return undefined;
}

/** Inputs, conditions and time: what happens outside the graph. */
export const OUTSIDE_REDUCERS = {
  INPUT_RECORDED(state, { artefact: name, version }) {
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
  CONDITION_RECORDED({ conditions }, { condition, holds }) {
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
