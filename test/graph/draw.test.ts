import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { graph as api } from '../../tools/index.js';
import { parseFlowchart } from '../support/flowchart.js';
import { awkwardText, settings } from '../support/random.js';
import { scratch } from '../support/scratch.js';
import { BOT, completed, graphOf, node, numbered, relation, reserved, shop } from './samples.js';

const decode = (label) => label.replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));

function read(mermaid) {
  const { model, diagnostics } = parseFlowchart(mermaid);
  assert.equal(diagnostics, []);
  const labels = new Map(model.vertices.map(({ id, text }) => [id, text.split('<br>').map(decode)]));
  const edges = model.edges.map(({ start, text, end }) => [
    labels.get(start)[0],
    decode(text),
    labels.get(end)[0],
  ]);
  return { labels: [...labels.values()], edges };
}

test("Mermaid's parser reads back every node and conflict, whatever their text", async () => {
  const keywords = fc.constantFrom(
    'end',
    'click n1 call x()',
    '%%{init: {}}%%',
    '"] --> x["',
    '<br>',
    'fa:fa-car',
    'style',
  );
  const text = fc.oneof(keywords, awkwardText.map((one) => one.replace(/\s+/g, ' ').trim()).filter(Boolean));
  const property = fc.asyncProperty(
    fc.uniqueArray(text, { minLength: 2, maxLength: 2 }),
    text,
    async (ids, goal) => {
      const conflicts = [{ id: goal, type: 'SCOPE', nodes: ids }];
      const { mermaid } = await api.draw({
        graph: graphOf(
          ids.map((id) => node(id, {}, { goal })),
          { conflicts },
        ),
      });
      assert.equal(read(mermaid), {
        labels: ids.toSorted().map((id) => [id, goal, 'ACTIVE']),
        edges: [[ids[0], `conflict ${goal}`, ids[1]]],
      });
    },
  );
  await fc.assert(property, settings(200));
});

test('each kind of relation has its own line, and each node shows what the log has done to it', async () => {
  const nodes = [...'abcde'].map((id) => node(id, { owned_scope: [id === 'a' ? 'src' : `src/${id}`] }));
  const relations = [
    ...[...'bcd'].map((id) => relation(id, 'CHILD_OF', 'a')),
    relation('e', 'CHILD_OF', 'a', { mandatory: false }),
    relation('b', 'INTEGRATES', 'a'),
    relation('b', 'PRODUCES_FOR', 'a'),
    relation('a', 'DEPENDS_ON', 'b'),
    relation('c', 'DEPENDS_ON', 'b', { blocking: false }),
  ];
  const alternative_groups = [{ id: 'way', nodes: ['c', 'd'], select: 'AFTER_ACCEPTANCE' }];
  const events = numbered([
    BOT,
    ...completed('1', 'b'),
    ...completed('2', 'c'),
    { type: 'RESULT_INVALIDATED', node: 'c', cause: 'POLICY' },
    reserved('3', 'd'),
  ]);
  const { labels, edges } = read(
    (await api.draw({ graph: graphOf(nodes, { relations, alternative_groups }), events })).mermaid,
  );
  assert.equal(
    labels.map((label) => label[2]),
    ['ACTIVE', 'ACTIVE, awaits validation', 'ACTIVE, stale', 'ACTIVE, EXECUTE RESERVED', 'ACTIVE'],
  );
  assert.equal(
    edges.map((edge) => edge.filter(Boolean).join(' ')),
    [
      'a b',
      'a c',
      'a d',
      'a optional e',
      'a depends on b',
      'c depends on, not blocking b',
      'b integrates a',
      'b produces for a',
      'c or d',
    ],
  );
});

test('a graph that deadlocks is drawn, and fails; one that cannot be linked is not drawn', () => {
  const circle = [relation('a', 'DEPENDS_ON', 'b'), relation('b', 'DEPENDS_ON', 'a')];
  const draw = (nodes) =>
    shop({ 'graph.json': graphOf(nodes, { relations: circle }) }).run('graph draw graph.json');
  const { status, json } = draw([node('a'), node('b')]);
  assert.equal(
    [status, json.diagnostics[0].code, read(json.mermaid).edges.length],
    [1, 'dependency-cycle', 2],
  );
  assert.is(draw([node('a')]).json.mermaid, null);
});

test('faults go to standard error, so that a redirected picture is still Mermaid', () => {
  const circle = [relation('a', 'DEPENDS_ON', 'b'), relation('b', 'DEPENDS_ON', 'a')];
  const folder = scratch({ 'graph.json': graphOf([node('a'), node('b')], { relations: circle }) });
  const { status, stdout, stderr } = folder.text('graph draw graph.json');
  assert.equal([status, stdout], [1, `${folder.run('graph draw graph.json').json.mermaid}\n`]);
  assert.match(stderr, /dependency-cycle/);
});

test.run();
