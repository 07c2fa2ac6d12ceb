import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { parseMarkdown } from '../../tools/markdown/parse.js';
import { BIN, REPOSITORY, scratch } from '../support/scratch.js';
import { runTypeScript } from '../support/typescript.js';

const blocks = parseMarkdown(readFileSync(`${REPOSITORY}/docs/graph.md`, 'utf8')).children;
const examples = (language) =>
  blocks.filter(({ lang }) => lang === language).map(({ value }) => `${value}\n`);
const [graph, split, cases] = examples('yaml');

function walkThrough() {
  const folder = scratch({ 'graph.yaml': graph, 'split.yaml': split });
  const type = (line) =>
    folder.exec('bash', ['-c', `normark() { node "$0" "$@"; }; ${line.slice(2)}`, BIN]).stdout;
  const transcripts = examples('console').map((shown) =>
    shown
      .match(/^\$ .*\n/gm)
      .map((line) => line + type(line))
      .join(''),
  );
  return { folder, transcripts };
}

test('the walk-through prints what the manual shows, and ends with its picture', () => {
  const { folder, transcripts } = walkThrough();
  assert.equal(transcripts, examples('console'));
  assert.is(folder.text('graph draw graph.yaml --events log.jsonl').stdout, examples('mermaid')[0]);
});

test("the manual's dispatcher compiles against the package, and sends one of the two writers", () => {
  const { folder } = walkThrough();
  for (const name of ['tsx', 'typescript', '@types', 'zod'])
    folder.link(`node_modules/${name}`, `${REPOSITORY}/node_modules/${name}`);
  folder.exec('mkdir', ['node_modules/normark']);
  folder.exec('cp', ['-r', `${REPOSITORY}/dist`, `${REPOSITORY}/package.json`, 'node_modules/normark']);
  assert.equal(runTypeScript(folder, examples('ts')[0]), {
    send: 'a1',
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
