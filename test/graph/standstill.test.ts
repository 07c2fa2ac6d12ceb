import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GRAPH_ACTION_VALUES } from '../../generated/spec/graph-scheduling.js';
import { graph as api } from '../../tools/index.js';
import { API, BOT, completed, graphOf, node, numbered, PAGE, relation, reserved, shop } from './samples.js';

const ABLE = { ...BOT, actions: GRAPH_ACTION_VALUES };
const FAMILY = [relation('api', 'CHILD_OF', 'shop'), relation('shop', 'INTEGRATES', 'shop')];

async function outcomesOf(graph, events = [ABLE]) {
  const { outcomes, proposed, diagnostics } = await api.schedule({ graph, events: numbered(events) });
  assert.equal([proposed, diagnostics], [[], []]);
  return outcomes.map(({ node: id, guard, awaits }) => `${id} ${guard} ${awaits}`);
}

test('a node names the event that it waits for, and so does its parent', async () => {
  for (const [contract, awaits, events] of [
    [{}, 'EXECUTOR_REGISTERED', []],
    [{}, 'EXECUTOR_REGISTERED', [{ ...ABLE, concurrency: 0 }]],
    [{ permissions: ['deploy'] }, 'EXECUTOR_REGISTERED'],
    [{ inputs: ['design'] }, 'INPUT_RECORDED'],
    [
      { inputs: [{ id: 'design', version: 2 }] },
      'INPUT_RECORDED',
      [ABLE, { type: 'INPUT_RECORDED', artefact: 'design', version: 1 }],
    ],
    [{ dependency_conditions: ['thaw'] }, 'CONDITION_RECORDED'],
    [{ dependency_conditions: ['thaw'] }, 'TIMER_FIRED', [ABLE, { type: 'TIMER_SCHEDULED', timer: 'thaw' }]],
    [{ decisions: [{ id: 'look', kind: 'product-behaviour' }] }, 'DECISION_RECORDED'],
    [{ resource_requirements: ['gpu'] }, 'CAPACITY_GRANTED'],
    [{ risk_classification: 'CRITICAL' }, 'RISK_APPROVED'],
  ])
    assert.equal(
      await outcomesOf(graphOf([node('shop'), node('api', contract)], { relations: FAMILY }), events),
      [`api external-wait ${awaits}`, `shop held-up ${awaits}`],
    );
});

test('a wait that no event can end calls for a new plan', async () => {
  const stray = graphOf([node('shop'), node('api', { production_scope: ['dist'] })], { relations: FAMILY });
  const worker = { ...BOT, actions: ['EXECUTE', 'INTEGRATE'] };
  assert.equal(await outcomesOf(stray, [worker]), ['api dead-end null', 'shop held-up null']);
  const { proposed, waiting } = await api.schedule({ graph: stray, events: numbered([ABLE]) });
  assert.equal(proposed, [{ action: 'REPLAN', node: 'api', executor: 'bot' }]);
  assert.is(waiting[0].reasons[0].code, 'scope-incompatible');
  assert.equal(await outcomesOf(graphOf([API], { policy: { global_concurrency: 0 } })), [
    'api dead-end null',
  ]);
});

test('a lost attempt is waited for by its node, by what needs its scope, and by their parent', async () => {
  const graph = graphOf([node('shop'), node('api'), node('page')], {
    relations: [...FAMILY, relation('page', 'CHILD_OF', 'shop')],
  });
  const loss = { type: 'EXECUTOR_LOST', executor: 'bot' };
  assert.equal(await outcomesOf(graph, [ABLE, reserved('a1', 'api'), loss, { ...ABLE, executor: 'spare' }]), [
    'api external-wait ATTEMPT_RECOVERED',
    'page external-wait ATTEMPT_RECOVERED',
    'shop held-up ATTEMPT_RECOVERED',
  ]);
});

test('a result that waits only to be accepted is listed, with what holds it up', async () => {
  const graph = graphOf([API, node('page', { inputs: ['design'] })], {
    relations: [relation('api', 'DEPENDS_ON', 'page', { required_for: 'ACCEPTANCE' })],
  });
  const events = [ABLE, ...completed('1', 'api'), ...completed('2', 'api', 'VALIDATE')];
  assert.equal(await outcomesOf(graph, events), [
    'api held-up INPUT_RECORDED',
    'page external-wait INPUT_RECORDED',
  ]);
  assert.equal((await api.schedule({ graph, events: numbered(events) })).held_back, [
    { node: 'api', message: 'it waits for an accepted result of `page`' },
  ]);
});

test('inactive nodes each have an outcome, and take one line of text together', async () => {
  const graph = graphOf(
    [node('shop', {}, { lifecycle_state: 'PROPOSED' }), API, { ...PAGE, lifecycle_state: 'ACCEPTED' }],
    { relations: FAMILY },
  );
  assert.equal(await outcomesOf(graph), ['api not-activated null', 'shop not-activated null']);
  assert.is(
    shop({ 'graph.json': graph }).text('graph schedule graph.json --events log.jsonl').stdout,
    'Waiting for `normark graph activate`\n  2 nodes: `api`, `shop`\n\n0 proposed, 0 waiting and 2 inactive, at graph version 1.\n',
  );
});

test.run();
