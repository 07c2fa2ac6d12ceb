import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { TICKETS, tickets } from '../support/samples.js';
import { REPOSITORY, scratch } from '../support/scratch.js';

const SCHEMAS = ['.normark/config.schema.json', '.normark/cases.schema.json'];
const UNDECLARED = TICKETS.replace(/<!--.*\n/g, '');

test('an empty folder gets an example that passes and is wholly covered, and a second run changes nothing', () => {
  const folder = scratch();
  assert.is(folder.run('init').status, 0);
  assert.equal(folder.generated().run('check --strict').found, []);
  assert.is(folder.run('coverage --min 100').json.coverage.total, 3);
  folder.write(SCHEMAS[0], 'mine');
  const before = folder.tree();
  const { status, json } = folder.run('init');
  assert.equal([status, json.written, json.kept, json.tables, folder.tree()], [0, [], SCHEMAS, [], before]);
});

test('tables that exist get declarations that compile together, and no example', () => {
  const folder = scratch({
    'a.md': '# A\n\n| Flag |\n|---|\n| x |\n',
    'b.md': `${UNDECLARED}\n| Field | Type |\n|---|---|\n| type | string |\n\n| Flag |\n|---|\n| y |\n`,
    'docs/c.md': UNDECLARED,
  });
  const { written, tables } = folder.run('init').json;
  assert.equal(written, ['normark.yaml', ...SCHEMAS]);
  assert.equal(
    tables.map(({ file, kind }) => `${file} ${kind}`),
    [
      'b.md table',
      'b.md machine',
      'docs/c.md table',
      'docs/c.md machine',
      'b.md schema',
      'a.md table',
      'b.md table',
    ],
  );
  folder.write('normark.yaml', `define:\n${tables.map(({ define }) => `  - ${define}\n`).join('')}`);
  assert.is(folder.generated().run('check').json.counts.definitions, 7);
  assert.equal(folder.run('init').json.tables, []);
});

test("half of the example is never written beside a person's file", () => {
  const folder = scratch({ 'docs/example-rules.md': '# Mine\n' });
  assert.equal(folder.run('init').json.written, ['normark.yaml', ...SCHEMAS]);
  assert.is(folder.run('check').status, 0);
});

test('the work preset passes at once, and an edited copy is kept', () => {
  const folder = scratch();
  assert.ok(folder.run('init --preset work').json.written.includes('docs/work-rules/work-states.md'));
  assert.is(parse(folder.read('normark.yaml')).work.rules, 'docs/work-rules');
  assert.equal(folder.generated().run('check --strict').found, []);
  folder.write('docs/work-rules/work-states.md', '# Mine\n');
  assert.equal(folder.run('init --preset work').json.written, []);
  assert.is(folder.read('docs/work-rules/work-states.md'), '# Mine\n');
});

test('a configuration that exists is left alone, with the lines to add', () => {
  const folder = scratch({ 'package.json': { normark: {} }, 'src/a.ts': '' });
  const { advice } = folder.run('init --preset work', { cwd: folder.at('src') }).json;
  assert.equal(
    [advice[0].file, advice[0].lines],
    ['package.json', ['"work": { "rules": "docs/work-rules" }']],
  );
  assert.equal([folder.has('normark.yaml'), folder.has('docs/work-rules')], [false, true]);
});

test('nothing is written under a faulty configuration, or through a link that leaves the project', () => {
  const faulty = scratch({ 'normark.yaml': 'dcos: a.md' });
  assert.equal([faulty.run('init').status, Object.keys(faulty.tree())], [2, ['normark.yaml']]);
  const [folder, outside] = [scratch(), scratch()];
  folder.link('docs', outside.root);
  assert.equal([folder.run('init').found, outside.tree()], [['docs/example-rules.md:1 path-outside'], {}]);
});

test("the advice suits the repository's own tools", () => {
  const adviceIn = (files) => scratch(files).run('init').json.advice;
  const [hook, exclusion] = adviceIn({
    '.pre-commit-config.yaml': 'repos: []',
    'normark.yaml': 'generated: a.b',
  });
  const excluded = new RegExp(parse(exclusion.lines[0]).exclude);
  assert.equal(
    ['a.b/c.ts', 'axb/c.ts'].map((path) => excluded.test(path)),
    [true, false],
  );
  assert.is(adviceIn({})[0].lines[0], '#!/bin/sh');
  assert.equal(adviceIn({ '.git/hooks/pre-commit': '' })[0].lines, ['normark check --staged || exit 1']);
  assert.is(parse(hook.lines.join('\n'))[0].hooks[0].entry, 'normark check --staged');
  const [husky, biome] = adviceIn({ '.husky/pre-commit': '', 'package.json': {}, 'biome.json': {} });
  assert.equal(husky.lines, ['node_modules/.bin/normark check --staged || exit 1']);
  assert.equal(JSON.parse(`{${biome.lines}}`).files.includes, ['**', '!generated']);
});

test("the editor's schemas accept what normark accepts, and catch slips", () => {
  const folder = tickets();
  folder.run('init');
  const [config, cases] = SCHEMAS.map((path) =>
    new Ajv({ strict: false }).compile(JSON.parse(folder.read(path))),
  );
  const own = (path) => parse(readFileSync(`${REPOSITORY}/${path}`, 'utf8'));
  const define = [{ machine: 'A', doc: 'a.md', heading: 2.1, initial: 'a', goal: ['b', 404] }];
  for (const valid of [null, { packs: null }, { docs: 'a.md', define }, own('package.json').normark])
    assert.ok(config(valid), JSON.stringify(config.errors));
  for (const slip of [
    { doc: 'a' },
    { docs: [1] },
    { severity: { 'state-tarp': 'off' } },
    { define: [{ table: 'A' }] },
  ])
    assert.not.ok(config(slip), JSON.stringify(slip));
  for (const valid of [own('fixtures/work-states.cases.yaml'), { cases: [{ work: 'plan', issues: [] }] }])
    assert.ok(cases(valid), JSON.stringify(cases.errors));
  for (const slip of [{ name: 'a' }, { machine: 'A', paht: [] }, { machine: 'A', path: 'a' }])
    assert.not.ok(cases({ cases: [slip] }), JSON.stringify(slip));
});

test('a proposed name says what the table is about, and a slip in a machine is shown', () => {
  const text = `# Order lifecycle\n\n${UNDECLARED.replace(/^# .*/, '').replace('resolve | `closed`', 'resolve | `closd`')}`;
  const [states, machine] = scratch({ 'a.md': text }).run('init').json.tables;
  assert.equal(
    [states.declaration, machine.declaration, machine.obstacles],
    [
      '<!-- normark table: OrderState -->',
      '<!-- normark { machine: Order, states: OrderState } -->',
      ['`closd` is not a state of Order'],
    ],
  );
});

test('rules outside the default folders are found, and the new configuration reads them', () => {
  const page = 'spec/[v1] tickets.md';
  const folder = scratch({ 'README.md': '# A\n', [page]: UNDECLARED, 'vendor/lib/b.md': UNDECLARED });
  const { written, tables } = folder.run('init').json;
  assert.equal(
    [written, tables.map(({ file }) => file)],
    [
      ['normark.yaml', ...SCHEMAS],
      [page, page],
    ],
  );
  folder.write(page, TICKETS);
  assert.is(folder.generated().run('check').json.counts.definitions, 2);
});

test("in a subfolder, the hook is the repository's, and goes down to the project", () => {
  const folder = scratch({ 'package.json': '{}', '.husky/pre-commit': '', 'apps/shop/README.md': '# A\n' });
  const [{ file, lines }] = folder.committed().run('init', { cwd: folder.at('apps/shop') }).json.advice;
  assert.is(file, '../../.husky/pre-commit');
  assert.equal(lines, [`sh -c 'cd "apps/shop" && ../../node_modules/.bin/normark check --staged' || exit 1`]);
});

test.run();
