import { chmodSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BIN, brief, REPOSITORY, scratch } from '../support/scratch.js';
import { examplesIn, retype } from '../support/transcript.js';
import { project, rename, table } from './support.js';

const filesWith = (name) => ({
  'normark.yaml': '',
  'a.md': `<!-- normark list: S -->\n- open\n- ${name}\n`,
  'b.md': `<!-- normark { machine: M, states: S } -->\n${table('From | To', `open | ${name}`)}`,
  'fixtures/a.cases.yaml': `cases:\n${`  - { name: a, machine: M, path: [open, ${name}] }\n`.repeat(8)}`,
});

/** Kills the process at its nth write or rename; a write gets half of its bytes out first. */
const KILLER = `
  const fs = require('node:fs');
  let left = Number(process.env.KILL_AT);
  for (const name of ['writeFileSync', 'renameSync']) {
    const real = fs[name];
    fs[name] = (path, content, options) => {
      if (!String(path).startsWith(process.cwd() + '/') || --left > 0) return real(path, content, options);
      if (name === 'writeFileSync') real(path, content.slice(0, content.length / 2), options);
      process.kill(process.pid, 'SIGKILL');
    };
  }`;
const killer = scratch({ 'killer.cjs': KILLER }).at('killer.cjs');

function killedAt(point) {
  const folder = scratch(filesWith('paid'));
  const env = { ...folder.env, KILL_AT: String(point) };
  const { signal } = folder.exec(
    process.execPath,
    ['--require', killer, BIN, 'rename', 'M.paid', 'settled'],
    { env },
  );
  assert.is(signal, 'SIGKILL');
  return folder;
}

test("the manual's example gives the output that it shows", () => {
  const [[page], [cases], [code]] = ['md', 'yaml', 'ts'].map((language) =>
    examplesIn('docs/rename.md', language),
  );
  const folder = project({ 'docs/order.md': page, 'fixtures/order.cases.yaml': cases, 'src/ship.ts': code });
  const transcripts = examplesIn('docs/rename.md', 'console');
  assert.equal(retype(transcripts, folder), transcripts);
  assert.equal(folder.generated().run('check --strict').found, []);
});

test('a dry run gives the same JSON, and writes nothing', () => {
  const folder = scratch(filesWith('paid'));
  const { status, json } = folder.run('rename M.paid settled --dry-run');
  assert.equal([status, json.written, folder.tree()], [0, [], filesWith('paid')]);
  assert.equal(json.renamed, [{ definition: 'S', member: 'paid', to: 'settled' }]);
  assert.equal(
    json.files.map(({ uses }) => uses),
    [1, 1, 8],
  );
  const written = ['a.md', 'b.md', 'fixtures/a.cases.yaml'];
  assert.equal(folder.run('rename M.paid settled').json, { ...json, written });
  assert.is(folder.run('rename M.settled open').status, 1);
});

test('killed at any write, a rename stops other commands, and the next run finishes it', async () => {
  for (const point of [1, 2, 4, 5, 7]) {
    const folder = killedAt(point);
    if (point === 4)
      assert.ok(folder.run('generate').found.includes('.normark-rename.json:1 rename-unfinished'));
    assert.equal((await rename(folder, 'M.paid', 'settled')).diagnostics, []);
    assert.equal(folder.tree(), filesWith('settled'));
  }
});

test('another rename first finishes the killed one, and keeps what was edited since', () => {
  const folder = killedAt(4);
  folder.write('b.md', `${folder.read('b.md')}\nMore.\n`);
  assert.is(folder.run('rename M.settled done --dry-run').status, 1);
  const { status, stdout } = folder.text('rename M.settled done');
  assert.is(status, 0);
  assert.match(stdout, 'Finished the interrupted rename of S.paid to `settled`.');
  assert.equal(folder.tree(), { ...filesWith('done'), 'b.md': `${filesWith('done')['b.md']}\nMore.\n` });
});

test('a killed rename that can no longer be checked stays unfinished', async () => {
  const folder = killedAt(4);
  folder.edit('a.md', 'open', 'open\n- sent');
  const before = folder.tree();
  assert.ok(
    brief((await rename(folder, 'M.paid', 'settled')).diagnostics).includes(
      '.normark-rename.json:1 rename-unfinished',
    ),
  );
  assert.equal(folder.tree(), before);
});

test('if the last file cannot be written, the first ones are put back', () => {
  const folder = scratch(filesWith('paid'));
  const { status, stdout } = folder.exec('sh', [
    '-c',
    `ulimit -f 4; exec node "${BIN}" rename M.paid ${'x'.repeat(900)}`,
  ]);
  assert.match(stdout, 'write-failed: fixtures/a.cases.yaml could not be written: it is too large');
  assert.equal([status, folder.tree()], [1, filesWith('paid')]);
  chmodSync(folder.at('b.md'), 0o444);
  assert.equal(
    [folder.run('rename M.paid settled').found, folder.tree()],
    [['b.md:1 write-failed'], filesWith('paid')],
  );
});

test('mentions are listed near their definition in any spelling, and elsewhere only in quotation marks', async () => {
  const folder = project({
    ...filesWith('paid'),
    'c.md':
      'Once Paid, M is unpaid no more.\n\n<!-- normark list: Other -->\n- `paid`\n\n<!-- normark region: S -->\n<!-- /normark -->\n',
    'd.md': 'Invoices are paid late.\nSee `paid`.\n',
    'src/a.ts': "import { S_VALUES } from '../generated/a.js';\nconst label = { PAID: 1 };\n",
    'src/b.py': 'paid = 1\nstate = "paid"\n',
    'node_modules/x/a.ts': "'paid'",
  }).generated();
  const mentionsOf = async (target, name) =>
    (await rename(folder, target, name, { dryRun: true })).plan.mentions.map(
      (one) => `${one.file}:${one.line} ${one.in}`,
    );
  assert.equal(await mentionsOf('S.paid', 'settled'), [
    'c.md:1 prose',
    'd.md:2 prose',
    'src/a.ts:2 code',
    'src/b.py:2 code',
  ]);
  assert.equal(await mentionsOf('S', 'Stage'), ['src/a.ts:1 code']);
});

test("a name in a team's work rules is renamed in the engine's cases, unless the engine needs it", async () => {
  const [cases] = /^[\s\S]*?states: .*\n/.exec(
    readFileSync(`${REPOSITORY}/fixtures/work-gates.cases.yaml`, 'utf8'),
  );
  const folder = scratch({ 'fixtures/work.cases.yaml': cases });
  assert.is(folder.run('init --preset work').status, 0);
  assert.equal(brief((await rename(folder, 'WorkItem.agent-working', 'busy')).diagnostics), [
    ':1 rename-partial',
  ]);
  assert.equal(brief((await rename(folder, 'Evidence.unblocked_by', 'cleared_by')).diagnostics), [
    ':1 rename-partial',
  ]);
  assert.not.match(folder.read('fixtures/work.cases.yaml'), /agent-working|unblocked_by/);
  assert.match(
    (await rename(folder, 'WorkState.queued', 'lined-up')).diagnostics[0].message,
    'the work engine needs',
  );
});

test.run();
