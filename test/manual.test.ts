import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { KINDS } from '../tools/compile/kinds.js';
import { LAYOUTS } from '../tools/compile/machine/layouts/layouts.js';
import { movesOf } from './support/compile.js';
import { REPOSITORY, scratch } from './support/scratch.js';
import { examplesIn } from './support/transcript.js';

const KIND_PAGES = ['declarations', 'machines', 'machine-diagrams', 'schemas', 'classifiers'].map(
  (name) => `docs/${name}.md`,
);
const read = (path) => readFileSync(`${REPOSITORY}/${path}`, 'utf8');

/** Runs the command of one of the README's transcripts, whose output must start as the README says. */
function replay(command, folder) {
  const [, line, shown] = examplesIn('README.md', 'console')
    .map((transcript) => /^\$ normark (.*)\n([\s\S]*)/.exec(transcript))
    .find(([, typed]) => typed.startsWith(command));
  assert.snapshot(folder.text(line).stdout.slice(0, shown.length), shown);
}

test("the README's example gives the output that it shows", () => {
  const [page] = examplesIn('README.md', 'md');
  const folder = scratch({ 'docs/order.md': page });
  assert.is(folder.run('init').status, 0);
  assert.equal(folder.generated().committed().run('check --strict').found, []);
  for (const line of examplesIn('README.md', 'ts')[0].split('\n'))
    assert.ok(folder.read('generated/order.ts').includes(line), line);

  folder.write('docs/order.md', page.replace('`sent`', '`snet`'));
  replay('check', folder);
  folder.write('docs/order.md', page.replace('any non-terminal', '`open`').replace('yes', 'no'));
  replay('diff', folder);
});

test("the manual's declarations compile, its cases pass, and every layout gives the same machine", () => {
  const [cases, validate] = examplesIn('docs/fixtures.md', 'yaml');
  const files = {
    'docs/a.md': KIND_PAGES.flatMap((page) => examplesIn(page, 'md')).join('\n'),
    'fixtures/a.cases.yaml': cases,
    'tickets/a.json': { title: 'a', priority: 'low' },
  };
  const folder = scratch({ ...files, 'normark.yaml': validate }).generated();
  assert.equal(folder.run('check --strict').found, []);
  const definitions = Object.values(folder.run('inspect').json.definitions);
  assert.equal(new Set(definitions.map(({ kind }) => kind)), new Set(KINDS.map(({ name }) => name)));
  const machines = definitions.filter(({ kind }) => kind === 'machine').map(movesOf);
  assert.equal(machines, Array(LAYOUTS.length + 4).fill('draft>review review>draft review>live'));
});

test('the manual names every option of every kind', () => {
  const page = KIND_PAGES.map(read).join('\n');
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
    ...pathsIn('tools/engines').filter((path) => path.endsWith('/codes.ts')),
    ...pathsIn('docs'),
  ]);
  const folder = scratch(sources).generated();
  assert.equal(folder.tree(), { ...sources, ...contents(pathsIn('generated')) });
  assert.is(folder.run('inspect WorkItem').json.definitions.WorkItem.transitions.length, 33);
});

test("the README's first screen shows what `discover` finds", () => {
  const page = `## Job status

| Status | Meaning |
| --- | --- |
| QUEUED | Waits |
| RUNNING | Runs |
| DONE | Ended |
| FAILED | Broke |

## Settings

| Variable | Default |
| --- | --- |
| JOB_LIMIT | 10 |
| JOB_QUEUE | main |
| JOB_RETRIES | 3 |
`;
  const code = `import os
from enum import Enum

LIMIT = os.getenv("JOB_LIMIT", "20")
QUEUE = os.getenv("JOB_QUEUE", "main")
RETRIES = os.getenv("JOB_RETRIES", "3")

class Status(Enum):
    QUEUED = 1
    RUNNING = 2
    DONE = 3
    FAILED = 4
    LOST = 5
`;
  replay('discover', scratch({ 'docs/jobs.md': page, 'app/jobs.py': code }));
});

test("the README's plan is that of the sample export", () => {
  const path = 'fixtures/sample-issues.json';
  replay('work plan', scratch({ [path]: read(path) }));
});

test('every link in the README and the manual leads somewhere', () => {
  const folder = scratch({ 'normark.yaml': 'packs: { all: { include: [README.md, "docs/*.md"] } }' });
  for (const name of ['README.md', 'LICENSE', 'docs', 'fixtures', 'generated', 'tools'])
    cpSync(`${REPOSITORY}/${name}`, folder.at(name), { recursive: true });
  assert.equal(folder.run('check --only links').found, []);
});

test.run();
