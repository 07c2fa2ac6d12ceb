import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { graph as api } from '../../tools/index.js';
import {
  API,
  BOT,
  completed,
  graphOf,
  logOf,
  node,
  numbered,
  PAGE,
  relation,
  reserved,
  shop,
} from './samples.js';

const graph = graphOf([API, PAGE, node('shop')]);
const EVENTS = [BOT, reserved('a1', 'api')];
const CLEAN = logOf(EVENTS);
const run = (command, log) =>
  shop({ 'graph.json': graph, 'log.jsonl': log }).run(`graph ${command} graph.json --events log.jsonl`);

test('a schedule lists what can start, and every reason for which the rest waits', () => {
  const { json } = run('schedule', CLEAN);
  const reason = {
    code: 'scope-busy',
    stage: 'limit',
    message: 'EXECUTE on `api` may also write `src/api/**`',
  };
  assert.equal(json, {
    version: 1,
    diagnostics: [],
    graph_version: 1,
    next_seq: 3,
    proposed: [{ action: 'EXECUTE', node: 'page', executor: 'bot' }],
    waiting: [{ action: 'EXECUTE', node: 'shop', reasons: [reason] }],
    acceptable: [],
    held_back: [],
    inactive: [],
    outcomes: [],
  });
});

test('a log reads the same however it was saved or piped', () => {
  const { stdout } = run('replay', CLEAN);
  const forms = [
    `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    `\n${CLEAN.replaceAll('\n', ' \n\n\t')}`,
    CLEAN.trimEnd().replace(/[:,]/g, '$& '),
    CLEAN + CLEAN,
  ];
  for (const form of forms) assert.is(run('replay', form).stdout, stdout, form);
  assert.is(
    shop({ 'graph.json': graph }).run('graph replay graph.json --events -', { input: CLEAN }).stdout,
    stdout,
  );
});

test('a bad line is reported where it stands, changes nothing, and stops the schedule', () => {
  const { state } = run('replay', CLEAN).json;
  const line = (event) => JSON.stringify({ seq: 3, ...event });
  const bad = [
    [line(BOT).slice(0, 30), 'syntax-invalid'],
    [line(BOT).replace('{', '{"seq":9,'), 'key-duplicate'],
    [line({ ...BOT, concurrency: -1 }), 'field-invalid'],
    [line({ type: 'executor_lost', executor: 'bot' }), 'field-invalid'],
    [line({ ...BOT, format: 2 }), 'field-invalid'],
    [line({ type: 'ACTION_DISPATCHED' }), 'field-missing'],
    [line(reserved('a2', 'shop')), 'event-refused'],
    [line({ ...reserved('a2', 'page'), seq: 4 }), 'event-refused'],
    ['null', 'field-invalid'],
  ];
  for (const [text, code] of bad) {
    const { status, found, json } = run('replay', `${CLEAN}\n${text}\n`);
    assert.equal([status, found, json.state], [1, [`log.jsonl:4 ${code}`], state], text);
  }
  const { status, json } = run('schedule', CLEAN + line(reserved('a2', 'shop')));
  assert.equal([status, json.proposed], [1, []]);
});

test('a log in another format gets one error, and a missing one is never taken for empty', () => {
  assert.equal(run('replay', JSON.stringify(numbered(EVENTS), null, 2)).found, [
    'log.jsonl:1 syntax-invalid',
  ]);
  assert.equal(shop().run('graph schedule graph.json --events gone.jsonl').found, [
    'gone.jsonl:1 file-unreadable',
  ]);
  assert.is(run('replay', '').json.next_seq, 1);
});

test('a result pins what it was made from, and goes stale with it', async () => {
  const nodes = [node('api', { inputs: ['design'] }), PAGE];
  const chain = graphOf(nodes, { relations: [relation('page', 'DEPENDS_ON', 'api')] });
  const design = (version) => ({ type: 'INPUT_RECORDED', artefact: 'design', version });
  const events = [
    { ...BOT, actions: ['EXECUTE', 'VALIDATE'] },
    design(3),
    ...completed('1', 'api'),
    ...completed('2', 'api', 'VALIDATE'),
    { type: 'RESULT_ACCEPTED', node: 'api' },
    ...completed('3', 'page'),
  ];
  const nodesAfter = async (log) =>
    (await api.replay({ graph: chain, events: numbered(log) })).state.nodes.map(({ state, result }) => [
      state,
      result.freshness,
      result.pins,
    ]);
  const expected = (freshness) => [
    ['ACCEPTED', freshness, [{ id: 'design', version: 3 }]],
    ['ACTIVE', freshness, [{ id: 'api', version: 1 }]],
  ];
  assert.equal(await nodesAfter([...events, design(3)]), expected('FRESH'));
  assert.equal(await nodesAfter([...events, design(4)]), expected('STALE'));
});

test('each guard gives its outcome, and none accepts a node', async () => {
  const nodes = [
    node('costly', { budget_id: 'none' }),
    node('dependant'),
    node('frozen', { dependency_conditions: ['thaw'] }),
    node('impossible', {}, { lifecycle_state: 'INFEASIBLE' }),
    node('unlucky', { budget_id: 'one' }),
  ];
  const guarded = graphOf(nodes, {
    policy: { maximum_failures: 1 },
    budgets: [
      { id: 'all', units: 9 },
      { id: 'none', units: 0 },
      { id: 'one', units: 1 },
    ],
    relations: [relation('dependant', 'DEPENDS_ON', 'impossible')],
  });
  const events = numbered([
    BOT,
    ...completed('1', 'unlucky').slice(0, 3),
    { type: 'ACTION_FAILED', attempt: '1' },
  ]);
  const { outcomes, acceptable, proposed } = await api.schedule({ graph: guarded, events });
  assert.equal(
    outcomes.map(({ node: id, outcome }) => `${id} ${outcome}`),
    [
      'costly BUDGET_EXHAUSTED',
      'dependant REPLAN_REQUIRED',
      'frozen BLOCKED',
      'impossible INFEASIBLE',
      'unlucky REPLAN_REQUIRED',
      'unlucky BUDGET_EXHAUSTED',
    ],
  );
  assert.equal([acceptable, proposed], [[], []]);
});

test('names that objects inherit are ordinary names, and control characters never reach the terminal', () => {
  const ids = ['__proto__', 'constructor', 'red\u001b[31m'];
  const folder = shop({
    'graph.json': graphOf(ids.map((id, index) => node(id, { owned_scope: [`f${index}`] }))),
  });
  const line = 'graph schedule graph.json --events log.jsonl';
  assert.equal(
    folder.run(line).json.proposed.map(({ node: id }) => id),
    ids,
  );
  for (const command of ['schedule', 'replay', 'draw'])
    assert.not.match(folder.text(line.replace('schedule', command)).stdout, '\u001b');
});

test('what follows a refused reservation points back to it', () => {
  const sent = (attempt) => ({ type: 'ACTION_DISPATCHED', attempt });
  const { json } = run('replay', logOf([...EVENTS, reserved('a2', 'shop'), sent('a2'), sent('a3')]));
  assert.equal(
    json.diagnostics.slice(1).map(({ message }) => message),
    ['the reservation of `a2` was refused', 'there is no attempt `a3`'],
  );
});

test.run();
