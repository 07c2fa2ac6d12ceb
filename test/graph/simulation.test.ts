import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GRAPH_ACTION_VALUES } from '../../generated/spec/graph-scheduling.js';
import { isError } from '../../tools/engines/graph/core/fault.js';
import { answerReplay, answerSchedule } from '../../tools/engines/graph/core/operations.js';
import { readLog } from '../../tools/engines/graph/core/read/events.js';
import { settings } from '../support/random.js';
import { logOf } from './samples.js';
import { World, written } from './world.js';

const seeds = fc.noShrink(fc.noBias(fc.nat()));
const inputsOf = (graph, log) => ({ graph: { value: written(graph) }, log: readLog('log', log) });
const rootOf = ({ graph, events }) => answerReplay(inputsOf(graph, logOf(events))).fields.state.nodes[0];

function reversed(graph) {
  const lists = ['nodes', 'relations', 'budgets'].map((list) => [list, graph[list].toReversed()]);
  return { ...graph, ...Object.fromEntries(lists) };
}

function scheduleOf(graph, log) {
  const { fields, findings } = answerSchedule(inputsOf(graph, log));
  return [fields, findings.map(({ message }) => message)];
}

function checkPrefixes({ checkpoints, events, graph: last }) {
  for (const { graph, length, state } of checkpoints) {
    const log = logOf(events.slice(0, length));
    assert.equal(answerReplay(inputsOf(graph, log)).fields.state, state);
    assert.equal(
      answerReplay(inputsOf(last, log)).findings.filter(isError),
      [],
      'a later admission spoilt the log',
    );
    const resent = log.replace(/.+\n/g, '$&$&');
    assert.equal(scheduleOf(reversed(graph), resent), scheduleOf(graph, log));
  }
}

test('random graphs reach acceptance through every kind of trouble, and each prefix replays to the same state', () => {
  const seen = new Set();
  const property = fc.property(seeds, (seed) => {
    const world = new World(seed, 1_000_000);
    const { waiting } = world.run();
    assert.equal(waiting, []);
    const { state, result } = rootOf(world);
    assert.equal([state, result.freshness], ['ACCEPTED', 'FRESH']);
    checkPrefixes(world);
    for (const { type, action, infeasible } of world.events)
      seen.add(action ?? (infeasible ? 'infeasible' : type));
    for (const one of world.seen) seen.add(one);
    if (world.auditor.mostWriters > 1) seen.add('parallel writers');
  });
  fc.assert(property, settings(12));
  const troubles = ['ACTION_FAILED', 'ATTEMPT_RECOVERED', 'TIMER_FIRED', 'RESULT_INVALIDATED', 'infeasible'];
  const waits = [
    'pin-outdated',
    'held-up',
    'widening',
    ...['INPUT_RECORDED', 'EXECUTOR_REGISTERED', 'RISK_APPROVED', 'CAPACITY_GRANTED'].map(
      (type) => `awaits ${type}`,
    ),
  ];
  assert.equal(
    [...GRAPH_ACTION_VALUES, ...troubles, ...waits, 'parallel writers'].filter((one) => !seen.has(one)),
    [],
  );
});

test('on a short budget nothing is overdrawn, and work that stops says that the budget is why', () => {
  let stopped = 0;
  const property = fc.property(seeds, fc.integer({ min: 10, max: 150 }), (seed, units) => {
    const world = new World(seed, units);
    const { outcomes } = world.run();
    const { state, result } = rootOf(world);
    if (state === 'ACCEPTED' && result.freshness === 'FRESH') return;
    stopped += 1;
    assert.ok(
      outcomes.some(({ outcome }) => outcome === 'BUDGET_EXHAUSTED'),
      JSON.stringify(outcomes),
    );
  });
  fc.assert(property, settings(12));
  assert.ok(stopped > 0);
});

test.run();
