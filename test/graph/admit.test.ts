import { chmodSync, lstatSync, statSync } from 'node:fs';
import { diffChars } from 'diff';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse, stringify } from 'yaml';
import { graph as api } from '../../tools/index.js';
import { API, draftOf, graphOf, node, PAGE, relation, shop, splitOf } from './samples.js';

const APPLY = 'graph admit graph.json split.json --apply';
const lineOf = (text, words) => text.slice(0, text.indexOf(words)).split('\n').length;

test('admission activates the children, and records their relations and the proposal at the next version', () => {
  const folder = shop();
  const { status, json } = folder.run(APPLY);
  assert.equal([status, json.admitted, json.applied, json.graph_version], [0, true, true, 2]);
  const added = (from, type, fields) =>
    relation(from, type, 'shop', { id: `${from}-${type}-shop`, added_in: 2, ...fields });
  const covering = { mandatory: true, covers: ['works'] };
  assert.equal(JSON.parse(folder.read('graph.json')), {
    ...graphOf([node('shop'), { ...API, added_in: 2 }, { ...PAGE, added_in: 2 }]),
    graph_version: 2,
    relations: [
      added('api', 'CHILD_OF', covering),
      added('page', 'CHILD_OF', covering),
      added('shop', 'INTEGRATES'),
    ],
    admissions: [
      { graph_version: 2, parent: 'shop', proposed_by: 'planner', proposal_hash: json.proposal_hash },
    ],
  });
  assert.equal(folder.run('graph check graph.json').json.artefacts[0], {
    id: 'api-output',
    producers: ['api'],
    consumers: [],
    receivers: [],
    integrators: ['shop'],
  });
});

test('nothing is written without --apply, on a rejection, or on a warning under --strict', () => {
  const costs = [{ factor: 'coordination', rating: 'high' }];
  const folder = shop({
    'wide.json': splitOf([node('api', { owned_scope: ['infra'] })]),
    'costly.json': splitOf([API], { costs }),
  });
  const before = folder.tree();
  const verdicts = ['split.json', 'wide.json --apply', 'costly.json', 'costly.json --apply --strict'].map(
    (rest) => {
      const { status, json } = folder.run(`graph admit graph.json ${rest}`);
      return [status, json.admitted, json.applied];
    },
  );
  assert.equal(verdicts, [
    [0, true, false],
    [1, false, false],
    [0, true, false],
    [1, false, false],
  ]);
  assert.equal(folder.tree(), before);
});

test('every failing gate is reported, each fault at its own line of the proposal', () => {
  const proposal = splitOf([node('api', { owned_scope: ['src/api', 'infra/**'] })], {
    proposed_by: 'visitor',
    budgets: [{ id: 'more', parent: 'all', units: 101 }],
    relations: [relation('api', 'DEPENDS_ON', 'shop')],
    validation_owner: 'api',
  });
  const text = stringify(proposal);
  const { found, json } = shop({ 'split.yaml': text }).run('graph admit graph.json split.yaml');
  const expected = [
    ['visitor', 'authority-missing'],
    ['infra/**', 'scope-outside'],
    ['units: 101', 'budget-exceeded'],
    ['id: api DEPENDS_ON', 'dependency-cycle'],
    ['validation_owner', 'validation-delegated'],
  ];
  assert.equal(
    found,
    expected.map(([words, code]) => `split.yaml:${lineOf(text, words)} ${code}`),
  );
  assert.equal(
    json.gates.map(({ result }) => result),
    ['passed', 'failed', 'failed', 'failed', 'failed', 'passed'],
  );
  assert.is(json.outcome, 'BUDGET_EXHAUSTED');
});

const GRAPH = graphOf([node('shop', {}, { goal: 'Café: "yes" # no' })]);
const BLOCK = stringify(GRAPH);
const LAYOUTS = {
  'compact.json': JSON.stringify(GRAPH),
  'tabs.json': `${JSON.stringify(GRAPH, null, '\t')}\n`,
  'windows.json': `\ufeff${JSON.stringify(GRAPH, null, 4)}\n`.replaceAll('\n', '\r\n'),
  'open-list.json': JSON.stringify(GRAPH, null, 2).replace('"relations": []', '"relations": [\n  ]'),
  'no-extension': JSON.stringify(GRAPH, null, 2),
  'json.yaml': JSON.stringify(GRAPH, null, 2),
  'comments.yaml': `# Top\n---\n${BLOCK.replaceAll('\n', ' # why\n\n')}# End\n...\n`,
  'windows.yml': `\ufeff${BLOCK.trimEnd()}`.replaceAll('\n', '\r\n'),
  'flush.yaml': stringify(GRAPH, { indentSeq: false, indent: 4 }),
  'flow.yaml': stringify(GRAPH, { collectionStyle: 'flow' }),
  'commas.yaml': stringify(GRAPH, { collectionStyle: 'flow', trailingComma: true }),
  'padded.yaml': BLOCK.replace('relations: []', 'relations:   [ ]  # none yet'),
  'anchors.yaml': BLOCK.replace('inputs: []', 'inputs: &none []').replace(
    'assumptions: []',
    'assumptions: *none',
  ),
  'literal.yaml':
    stringify({ ...GRAPH, nodes: undefined }) +
    stringify({ nodes: [{ ...GRAPH.nodes[0], goal: undefined }] }).concat(
      '    goal: |-\n      Café: "yes" # no\n',
    ),
};

for (const [name, text] of Object.entries(LAYOUTS))
  test(`applying to ${name} keeps what was written`, async () => {
    const proposal = splitOf([
      { ...API, goal: 'no\n# 0o7: "x"\u2028 ' },
      { ...PAGE, id: '1.0', goal: 'null' },
    ]);
    const folder = shop({ [name]: text });
    const { graph, diagnostics } = await api.admit({ cwd: folder.root, graph: name, proposal, apply: true });
    assert.equal(diagnostics, []);
    const after = folder.read(name);
    assert.equal(parse(after), (await api.admit({ graph: GRAPH, proposal })).graph);
    assert.equal(parse(after), graph);
    const kept = text.replace(/(graph_version"?: ?)1/, '$12').replace('relations: []', 'relations:');
    assert.not(
      diffChars(kept, after).some(({ removed }) => removed),
      after,
    );
    assert.is(/(?<!\r)\n/.test(after) && after.includes('\r'), false);
  });

test('a last text that keeps its blank lines still has them', async () => {
  const text = BLOCK.replace(/ {4}goal: .*\n/, '').replace(
    'relations:',
    '    goal: |+\n      Sell\n\n\nrelations:',
  );
  const folder = shop({ 'graph.yaml': text });
  await api.admit({ cwd: folder.root, graph: 'graph.yaml', proposal: 'split.json', apply: true });
  const { nodes } = parse(folder.read('graph.yaml'));
  assert.equal([nodes.length, nodes[0].goal], [3, 'Sell\n\n\n']);
});

test('a list that is shared through an anchor is refused, and kept', () => {
  const text = BLOCK.replace('inputs: []', 'inputs: &none []').replace('relations: []', 'relations: *none');
  const folder = shop({ 'graph.yaml': text });
  const { status, found, json } = folder.run('graph admit graph.yaml split.json --apply');
  assert.equal([status, found, json.applied], [1, ['graph.yaml:1 write-failed'], false]);
  assert.is(folder.read('graph.yaml'), text);
});

test('a successor that would skip a review or an approval gets advice', async () => {
  for (const [before, after, codes] of [
    ['HIGH', 'LOW', ['split-advice']],
    ['CRITICAL', 'HIGH', ['split-advice']],
    ['MEDIUM', 'LOW', []],
    ['HIGH', 'HIGH', []],
  ]) {
    const graph = graphOf([node('shop'), node('api', { risk_classification: before })], {
      relations: [relation('api', 'CHILD_OF', 'shop'), relation('shop', 'INTEGRATES', 'shop')],
    });
    const proposal = splitOf([node('next', { risk_classification: after })], {
      relations: [relation('next', 'SUPERSEDES', 'api')],
    });
    const { admitted, diagnostics } = await api.admit({ graph, proposal });
    assert.equal([admitted, diagnostics.map(({ code }) => code)], [true, codes]);
  }
});

test('a linked graph stays a link, and keeps its permissions', () => {
  const folder = shop();
  folder.link('link.json', 'graph.json');
  chmodSync(folder.at('graph.json'), 0o640);
  assert.is(folder.run('graph admit link.json split.json --apply').status, 0);
  assert.ok(lstatSync(folder.at('link.json')).isSymbolicLink());
  assert.is(statSync(folder.at('graph.json')).mode & 0o777, 0o640);
  assert.is(JSON.parse(folder.read('graph.json')).graph_version, 2);
});

test('the draft of a killed run is cleared', () => {
  const folder = shop({ [draftOf('graph.json')]: '{"format"' });
  assert.is(folder.run(APPLY).status, 0);
  assert.equal(Object.keys(folder.tree()), ['graph.json', 'log.jsonl', 'split.json']);
});

test('of racing proposals one is applied; with --revalidate, each that still fits is', async () => {
  const ids = ['a', 'b', 'c', 'd'];
  const splits = ids.map((id) => [
    `${id}.json`,
    splitOf([node(id)], { budgets: [{ id, parent: 'all', units: 30 }] }),
  ]);
  for (const [flags, winners] of [
    ['', 1],
    [' --revalidate', 3],
  ]) {
    const folder = shop(Object.fromEntries(splits));
    const statuses = await Promise.all(
      ids.map((id) => folder.start(`graph admit graph.json ${id}.json --apply${flags}`)),
    );
    const { graph_version, nodes } = JSON.parse(folder.read('graph.json'));
    assert.equal(
      nodes
        .slice(1)
        .map(({ id }) => id)
        .sort(),
      ids.filter((_, index) => statuses[index] === 0),
    );
    assert.equal([graph_version, nodes.length], [1 + winners, 1 + winners]);
  }
});

test('the hash that a rejection gives makes a review count, however the proposal is then laid out', () => {
  const folder = shop({ 'graph.json': graphOf([node('shop', { risk_classification: 'CRITICAL' })]) });
  const { proposal_hash, diagnostics } = folder.run(APPLY).json;
  assert.match(diagnostics[0].help, proposal_hash);
  const review = { reviewer: 'editor', proposal_hash, outcome: 'APPROVED' };
  const input = stringify({ ...splitOf(), review }, { sortMapEntries: true });
  assert.is(folder.run('graph admit graph.json - --apply', { input }).status, 0);
  assert.equal(JSON.parse(folder.read('graph.json')).admissions[0].review, review);
});

test('inputs that cannot work together are refused before anything is read', async () => {
  const folder = shop();
  for (const rest of ['- split.json --apply', 'graph.json - --events -'])
    assert.is(folder.text(`graph admit ${rest}`).status, 2, rest);
  assert.match(folder.text('graph admit split.json graph.json').stdout, 'this is a proposal, not a graph');
  const error = await api
    .admit({ graph: graphOf(), proposal: splitOf(), apply: true })
    .catch((thrown) => thrown);
  assert.instance(error, TypeError);
});

test("a planner's fenced or empty answer is named as such, and an applied proposal only for its ids", () => {
  const folder = shop();
  const refusalOf = (input) => folder.run('graph admit graph.json -', { input }).json.diagnostics[0].message;
  assert.is(
    refusalOf(`\`\`\`json\n${folder.read('split.json')}\n\`\`\`\n`),
    '<stdin> is inside a Markdown fence',
  );
  assert.is(refusalOf('\n'), '<stdin> is empty');
  folder.run('graph admit graph.json split.json --apply');
  const { diagnostics } = folder.run('graph admit graph.json split.json --revalidate').json;
  assert.equal(
    diagnostics.map(({ message }) => message),
    ['the id `api` is already used', 'the id `page` is already used'],
  );
});

test.run();
