import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { scratch } from '../support/scratch.js';
import { examplesIn, retype } from '../support/transcript.js';
import { installPackage, runTypeScript } from '../support/typescript.js';

const examples = (language) =>
  ['graph', 'graph-dispatch', 'graph-cases'].flatMap((page) => examplesIn(`docs/${page}.md`, language));
const [graph, split, cases] = examples('yaml');

function walkThrough() {
  const folder = scratch({ 'graph.yaml': graph, 'split.yaml': split });
  const transcripts = retype(examples('console'), folder);
  return { folder, transcripts };
}

test('the walk-through prints what the manual shows, and its picture', () => {
  const { folder, transcripts } = walkThrough();
  assert.equal(transcripts, examples('console'));
  assert.is(folder.text('graph draw graph.yaml --events log.jsonl').stdout, examples('mermaid')[0]);
});

test("the manual's dispatcher compiles against the package, and sends one of the two writers", () => {
  const { folder } = walkThrough();
  installPackage(folder);
  assert.equal(runTypeScript(folder, examples('ts')[0]), {
    send: 'api-2',
    action: 'EXECUTE',
    node: 'api',
    executor: 'bot',
  });
});

test("the manual's cases pass", () => {
  const filled = cases.replace('GRAPH', JSON.stringify(parse(graph)));
  const folder = scratch({
    'normark.yaml': '',
    'a.md': '# A\n',
    'fixtures/a.cases.yaml': filled,
  }).generated();
  const { found, json } = folder.run('check --strict');
  assert.equal([found, json.counts.cases], [[], 2]);
});

test.run();
