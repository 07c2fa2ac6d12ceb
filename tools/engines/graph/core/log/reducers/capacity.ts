import { count, quote } from '../../../../../diagnostics/wording.js';
import { entryOf } from '../../map-entry.js';
import { resourceNamed } from '../holdings.js';
import type { Executor } from '../state.js';
import { step } from './attempts.js';
import { type Reducers, refuse, refuseUnknown } from './reducer.js';

export const CAPACITY_REDUCERS = {
  EXECUTOR_REGISTERED({ executors }, offer) {
    const id = offer.executor;
    const executor = entryOf(
      executors,
      id,
      (): Executor => ({ id, offer, status: 'available', attempts: new Set() }),
    );
    [executor.offer, executor.status] = [offer, 'available'];
    return undefined;
  },
  EXECUTOR_LOST({ executors }, event) {
    const executor = executors.get(event.executor);
    if (!executor) return refuseUnknown('executor', event.executor, executors);
    executor.status = 'lost';
    for (const attempt of executor.attempts) step(attempt, event.type);
    return undefined;
  },
  EXECUTOR_AVAILABILITY_CHANGED({ executors }, event) {
    const executor = executors.get(event.executor);
    if (!executor) return refuseUnknown('executor', event.executor, executors);
    if (executor.status === 'lost')
      return refuse('executor', `${quote(executor.id)} is lost`, 'register it again.');
    executor.status = event.available ? 'available' : 'unavailable';
    return undefined;
  },
  CAPACITY_GRANTED(state, { resource, units }) {
    resourceNamed(state, resource).capacity += units;
    return undefined;
  },
  CAPACITY_RELEASED({ resources }, event) {
    const resource = resources.get(event.resource);
    if (!resource) return refuseUnknown('resource', event.resource, resources);
    const idle = Math.max(0, resource.capacity - resource.used);
    if (event.units > idle)
      return refuse(
        'units',
        `${quote(event.resource)} has only ${count(idle, 'unit')} not in use`,
        'release fewer or, if the capacity is gone anyway, send RESOURCE_CHANGED.',
      );
    resource.capacity -= event.units;
    return undefined;
  },
  RESOURCE_CHANGED(state, { resource, units }) {
    resourceNamed(state, resource).capacity = units;
    return undefined;
  },
} satisfies Partial<Reducers>;
