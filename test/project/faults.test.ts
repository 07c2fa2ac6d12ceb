import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';

import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { applyPlan } from '../../tools/project/apply.js';
import { planOutputs } from '../../tools/project/plan.js';
import { runInProject } from '../../tools/project/runs/run.js';
import { settings } from '../support/random.js';
import { declared, region, tickets } from '../support/samples.js';
import { BIN, brief, scratch } from '../support/scratch.js';

/** A generated project in which every document and output is about to change. */
function pending() {
  const pages = Array.from({ length: 40 }, (_, n) => [
    `docs/p${n}.md`,
    `${'Mine. '.repeat(800)}\n\n${region('Ticket')}\n${declared(`table: T${n}`, 'K', 'a')}`,
  ]);
  const folder = tickets(Object.fromEntries(pages)).generated();
  folder.edit('docs/tickets.md', 'resolve', 'fix');
  folder.remove('docs/p0.md');
  return folder;
}
const BEFORE = pending().tree();
const AFTER = pending().generated().tree();

function assertWholeThenRepaired(folder) {
  const now = folder.tree();
  for (const path of Object.keys(BEFORE))
    assert.ok([BEFORE[path], AFTER[path]].includes(now[path]), `${path} is half written or lost`);
  assert.equal(folder.generated().tree(), AFTER);
}

/** Kills the process at its nth write or rename; a write gets half of its bytes out first. */
const KILLER = `
  const fs = require('node:fs');
  let left = Number(process.env.KILL_AT);
  for (const name of ['writeFileSync', 'renameSync']) {
    const real = fs[name];
    fs[name] = (path, content, options) => {
      if (--left > 0) return real(path, content, options);
      if (name === 'writeFileSync') real(path, content.slice(0, content.length / 2), options);
      process.kill(process.pid, 'SIGKILL');
    };
  }`;

test('killed at random points, generate loses nothing, and the next run finishes the job', () => {
  const killer = scratch({ 'killer.cjs': KILLER }).at('killer.cjs');
  for (const point of [1, 2, ...fc.sample(fc.noBias(fc.integer({ min: 3, max: 160 })), settings(5))]) {
    const folder = tickets(BEFORE);
    const env = { ...folder.env, KILL_AT: String(point) };
    assert.is(
      folder.exec(process.execPath, ['--require', killer, BIN, 'generate'], { env }).signal,
      'SIGKILL',
    );
    assertWholeThenRepaired(folder);
  }
});

test("a killed run's temporary file is swept, and a person's numbered backup is not", () => {
  const folder = tickets({
    ...BEFORE,
    'docs/.normark-4194303-0.tmp': 'half',
    'docs/p1.md.20260131': 'mine',
  }).generated();
  assert.equal(folder.tree(), { ...AFTER, 'docs/p1.md.20260131': 'mine' });
});

test('a write that fails midway leaves the file as it was', () => {
  const folder = tickets(BEFORE);
  const { status, stdout } = folder.exec('sh', ['-c', `ulimit -f 4; exec node "${BIN}" generate`]);
  assert.is(status, 1);
  assert.match(stdout, /write-failed: docs\/p1\.md could not be written: it is too large/);
  assertWholeThenRepaired(folder);
});

test('init writes all of its files or none', () => {
  const folder = scratch({ 'README.md': '# A\n' });
  const { status, stdout } = folder.exec('sh', ['-c', `ulimit -f 4; exec node "${BIN}" init`]);
  assert.match(stdout, /write-failed: .* it is too large/);
  assert.equal([status, readdirSync(folder.root)], [1, ['README.md']]);
});

test('a deleted working directory is named as the cause', () => {
  const inDeleted = (command) =>
    scratch().exec('sh', ['-c', `mkdir gone; cd gone; rmdir ../gone; exec node "${BIN}" ${command}`]);
  for (const command of ['check', 'init', 'graph check graph.json']) {
    const { status, stderr } = inDeleted(command);
    assert.match(stderr, /^error usage-invalid: the working directory has been deleted\n/);
    assert.is(status, 2);
  }
  assert.is(JSON.parse(inDeleted('generate --format json').stdout).diagnostics[0].code, 'usage-invalid');
});

test('a region that would be too large is refused before it is built', () => {
  const numbers = Array.from({ length: 3000 }, (_, n) => n);
  const folder = scratch({
    'normark.yaml': 'generated: false',
    'machine.md': declared('machine: M', 'From ; To', ...numbers.map((n) => `s${n} ; s${n + 1}`)),
    'sparse.json': numbers.map((n) => ({ [`k${n}`]: n })),
    'long.txt': 'word\n'.repeat(300_000),
    'docs/matrix.md': region('M, as: matrix'),
    'docs/many.md': region('long.txt').repeat(500),
    'docs/narrowed.md': region('sparse.json, as: table, columns: k1'),
    'docs/sparse.md': region('sparse.json, as: table'),
  });
  const env = { ...folder.env, NODE_OPTIONS: '--max-old-space-size=256' };
  assert.equal(
    folder.run('generate', { env }).found.filter((found) => found.startsWith('docs/')),
    ['docs/many.md:3 limit-exceeded', 'docs/matrix.md:1 limit-exceeded', 'docs/sparse.md:1 limit-exceeded'],
  );
});

test('several runs at once all succeed, with one result', async () => {
  const folder = tickets(BEFORE);
  assert.equal(await Promise.all([1, 2, 3].map(() => folder.start('generate'))), [0, 0, 0]);
  assert.equal(folder.tree(), AFTER);
});

test('an edit made while generate runs is not overwritten', async () => {
  const folder = tickets({ 'docs/a.md': region('Ticket') });
  const { diagnostics } = await runInProject({ cwd: folder.root }, {}, {}, async ({ project, report }) => {
    const plan = await planOutputs(project, true);
    folder.write('docs/a.md', 'Just typed.');
    return report((await applyPlan(plan, project)).findings);
  });
  assert.equal([brief(diagnostics), folder.read('docs/a.md')], [['docs/a.md:1 write-failed'], 'Just typed.']);
});

test('a closed output pipe changes neither the work nor the exit code', async () => {
  const folder = tickets(BEFORE);
  for (const [command, expected] of [
    ['check', 1],
    ['generate', 0],
  ]) {
    const child = spawn(process.execPath, [BIN, command], { cwd: folder.root, env: folder.env });
    child.stdout.destroy();
    let errors = '';
    child.stderr.on('data', (chunk) => (errors += chunk));
    assert.equal([await new Promise((resolve) => child.on('close', resolve)), errors], [expected, '']);
  }
  assert.equal(folder.tree(), AFTER);
});

const OVERSIZE = {
  'docs/a.md': [
    'word '.repeat(420_000),
    `|a|b|\n|-|-|\n${'|a|b|\n'.repeat(300_000)}`,
    `${'- '.repeat(20_000)}a`,
    `${'>'.repeat(50_000)} a`,
  ],
  'fixtures/a.cases.json': [`"${'a'.repeat(21 * 2 ** 20)}"`, '['.repeat(1_000_000)],
  'fixtures/a.cases.yaml': [
    '- '.repeat(100_000),
    '- a\n'.repeat(1_000_000),
    Array.from({ length: 30 }, (_, n) => `k${n}: &k${n} [${Array(9).fill(n ? `*k${n - 1}` : 'x')}]`).join(
      '\n',
    ),
  ],
  'a.ts': [`export const A = [${'1,'.repeat(8_000_000)}];`, `// ${'a'.repeat(21 * 2 ** 20)}`],
};
for (const [path, contents] of Object.entries(OVERSIZE)) {
  test(`${path} past a limit is refused within a 1 GB heap`, () => {
    for (const content of contents) {
      const folder = tickets({
        'a.ts': 'export const A = 1;',
        'docs/b.md': region('a.ts#A'),
        [path]: content,
      });
      const { status, found } = folder.run('check', {
        env: { ...folder.env, NODE_OPTIONS: '--max-old-space-size=1024' },
      });
      assert.equal([status, found.includes(`${path}:1 limit-exceeded`)], [1, true]);
    }
  });
}

test.run();
