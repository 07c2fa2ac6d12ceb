import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse, stringify } from 'yaml';
import { graph as api } from '../../tools/index.js';
import { API, BOT, completed, graphOf, node, numbered, PAGE, relation, shop } from './samples.js';

const proposed = (one) => ({ ...one, lifecycle_state: 'PROPOSED' });
const FAMILY = [relation('api', 'CHILD_OF', 'shop'), relation('shop', 'INTEGRATES', 'shop')];
const familyOf = (child) => graphOf([proposed(node('shop')), proposed(child)], { relations: FAMILY });
const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);

test('only the state changes, whatever the layout', () => {
  const graph = graphOf([proposed(API), proposed(PAGE)]);
  for (const [name, text] of [
    ['a.yaml', `# Top\n${stringify(graph).replaceAll('\n', ' # why\r\n')}`],
    ['b.yaml', stringify(graph, { defaultStringType: 'QUOTE_SINGLE', collectionStyle: 'flow' })],
    ['c.json', JSON.stringify(graph, null, '\t')],
  ]) {
    const folder = shop({ [name]: text });
    assert.equal(folder.run(`graph activate ${name} api`).json.activated, ['api']);
    assert.is(folder.read(name), text.replace('PROPOSED', 'ACTIVE'));
  }
});

test('a state that is merged in is written out, and one that others merge is left alone', async () => {
  const text = `${stringify({ ...graphOf(), nodes: undefined })}nodes:
  - &shop ${JSON.stringify(proposed(node('shop')))}
  - { <<: *shop, id: flow }
  - <<: *shop
    id: block
`;
  const folder = shop({ 'graph.yaml': text });
  const activate = (id) => api.activate({ cwd: folder.root, graph: 'graph.yaml', node: id });
  assert.equal([codesOf(await activate('shop')), folder.read('graph.yaml')], [['write-failed'], text]);
  await activate(['flow', 'block']);
  const { nodes } = parse(folder.read('graph.yaml'), { merge: true });
  assert.equal(
    nodes.map(({ lifecycle_state: state }) => state),
    ['PROPOSED', 'ACTIVE', 'ACTIVE'],
  );
});

test('a node is activated only with a sound contract, and with or after its parent', async () => {
  const pinned = (version) => ({ inputs: [{ id: 'design', version }] });
  const disputed = graphOf([node('shop', pinned(1)), proposed(node('api', pinned(2)))], {
    relations: FAMILY,
  });
  for (const [graph, ids, codes] of [
    [familyOf(API), ['api', 'shop'], []],
    [familyOf(API), 'api', ['node-inactive']],
    [familyOf(API), 'shpo', ['reference-unknown']],
    [familyOf(node('api', { outputs: [] })), ['shop', 'api'], ['contract-incomplete']],
    [familyOf(node('api', { owned_scope: ['infra'] })), ['shop', 'api'], ['scope-outside']],
    [familyOf(node('api', { production_scope: ['dist'] })), ['shop', 'api'], ['scope-outside']],
    [disputed, 'api', ['interface-mismatch']],
    [graphOf([node('shop', {}, { lifecycle_state: 'CANCELLED' })]), 'shop', ['node-inactive']],
  ]) {
    const folder = shop({ 'graph.json': graph });
    const before = folder.read('graph.json');
    const report = await api.activate({ cwd: folder.root, graph: 'graph.json', node: ids });
    assert.equal([codesOf(report), folder.read('graph.json') === before], [codes, codes.length > 0]);
  }
});

test('a successor takes over at a new version, so that the work on the old node still replays', async () => {
  const graph = graphOf([API, proposed(PAGE)], { relations: [relation('page', 'SUPERSEDES', 'api')] });
  const [reservation, ...rest] = completed('a1', 'api');
  const folder = shop({ 'graph.json': graph });
  const options = { cwd: folder.root, graph: 'graph.json', node: 'page' };
  const unversioned = await api.activate({ ...options, events: numbered([BOT, reservation]) });
  assert.equal(codesOf(unversioned), ['log-invalidated']);
  assert.is((await api.activate(options)).graph_version, 2);
  const { ok, state } = await api.replay({
    ...options,
    events: numbered([BOT, { ...reservation, graph_version: 1 }, ...rest]),
  });
  assert.equal([ok, state.nodes.map((one) => one.state)], [true, ['SUPERSEDED', 'ACTIVE']]);
});

test.run();
