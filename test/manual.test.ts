import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { KINDS } from '../tools/compile/kinds.js';
import { LAYOUTS } from '../tools/compile/machine/layouts/layouts.js';
import { parseMarkdown } from '../tools/markdown/parse.js';
import { movesOf } from './support/compile.js';
import { REPOSITORY, scratch } from './support/scratch.js';

const read = (path) => readFileSync(`${REPOSITORY}/${path}`, 'utf8');
const examples = (path, language) =>
  parseMarkdown(read(path))
    .children.filter(({ lang }) => lang === language)
    .map(({ value }) => `${value}\n`);

test("the README's example gives the output that it shows", () => {
  const folder = scratch({ 'normark.yaml': '', 'docs/order.md': examples('README.md', 'md')[0] }).generated();
  for (const line of examples('README.md', 'ts')[0].split('\n'))
    assert.ok(folder.read('generated/order.ts').includes(line), line);
  folder.edit('docs/order.md', 'ship  | `shipped`', 'ship  | `shiped`');
  assert.ok(folder.text('check').stdout.startsWith(examples('README.md', 'text')[0]));
});

test("the manual's declarations compile, its cases pass, and every layout gives the same machine", () => {
  const [cases, validate] = examples('docs/fixtures.md', 'yaml');
  const files = {
    'docs/a.md': examples('docs/declarations.md', 'md').join('\n'),
    'fixtures/a.cases.yaml': cases,
    'tickets/a.json': { title: 'a', priority: 'low' },
  };
  const folder = scratch({ ...files, 'normark.yaml': validate }).generated();
  assert.equal(folder.run('check --strict').found, []);
  const definitions = Object.values(folder.run('inspect').json.definitions);
  assert.equal(new Set(definitions.map(({ kind }) => kind)), new Set(KINDS.map(({ name }) => name)));
  const machines = definitions.filter(({ kind }) => kind === 'machine').map(movesOf);
  assert.equal(machines, Array(LAYOUTS.length + 1).fill('draft>review review>draft review>live'));
});

test('the manual names every option of every kind', () => {
  const page = read('docs/declarations.md');
  assert.equal(
    KINDS.flatMap(({ options }) => Object.keys(options.shape)).filter(
      (option) => !page.includes(`\`${option}\``),
    ),
    [],
  );
});

test("this repository's outputs are rebuilt byte for byte, and its work items have 33 moves", () => {
  const pathsIn = (folder) =>
    readdirSync(`${REPOSITORY}/${folder}`, { recursive: true })
      .map((name) => `${folder}/${name}`)
      .filter((path) => /\.\w+$/.test(path));
  const contents = (paths) => Object.fromEntries(paths.sort().map((path) => [path, read(path)]));
  const sources = contents([
    'package.json',
    'README.md',
    'tools/checks/registration.ts',
    ...pathsIn('tools/diagnostics'),
    ...pathsIn('docs'),
  ]);
  const folder = scratch(sources).generated();
  assert.equal(folder.tree(), { ...sources, ...contents(pathsIn('generated')) });
  assert.is(folder.run('inspect WorkItem').json.definitions.WorkItem.transitions.length, 33);
});

test.run();
