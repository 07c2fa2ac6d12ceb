import * as fs from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findObstacle, rewriteFile } from '../../tools/project/rewrite-file.js';
import { region, tickets } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

function rewriteIn(folder, name = 'docs/a.md') {
  return { path: folder.at(name), name, before: Buffer.from('old'), after: Buffer.from('new') };
}

test('a file keeps its owner, its mode and the link that leads to it', async () => {
  const folder = scratch({ 'real.md': 'old' });
  folder.link('docs/a.md', '../real.md');
  if (process.getuid() === 0) fs.chownSync(folder.at('real.md'), 1234, 5678);
  fs.chmodSync(folder.at('real.md'), 0o750);
  const access = () => ['uid', 'gid', 'mode'].map((field) => fs.statSync(folder.at('real.md'))[field]);
  const before = access();
  assert.is(await rewriteFile(rewriteIn(folder)), undefined);
  assert.equal([folder.tree(), access()], [{ 'real.md': 'new' }, before]);
  assert.ok(fs.lstatSync(folder.at('docs/a.md')).isSymbolicLink());
});

test('a file with the longest possible name is rewritten', async () => {
  const name = `${'é'.repeat(126)}.md`;
  const folder = scratch({ [name]: 'old' });
  await rewriteFile(rewriteIn(folder, name));
  assert.equal(folder.tree(), { [name]: 'new' });
});

for (const [situation, arrange, reason] of [
  ['read-only', ({ at }) => fs.chmodSync(at('docs/a.md'), 0o444), /is read-only/],
  ['linked', ({ at }) => fs.linkSync(at('docs/a.md'), at('b.md')), /hard links/],
  ['edited', ({ write }) => write('docs/a.md', 'typed'), /it changed/],
  ['deleted', ({ remove }) => remove('docs/a.md'), /renamed or deleted/],
  ['renamed', ({ at }) => fs.renameSync(at('docs/a.md'), at('docs/b.md')), /renamed or deleted/],
  ['moved with its folder', ({ at }) => fs.renameSync(at('docs'), at('manual')), /renamed or deleted/],
]) {
  test(`a file that was ${situation} is refused, and nothing is left behind`, async () => {
    const folder = scratch({ 'docs/a.md': 'old' });
    arrange(folder);
    const before = folder.tree();
    assert.match(findObstacle(rewriteIn(folder)).message, reason);
    assert.match((await rewriteFile(rewriteIn(folder))).message, reason);
    assert.equal(folder.tree(), before);
  });
}

test('a change that another run has made is no fault, but a new file replaces none', async () => {
  const folder = scratch({ 'docs/a.md': 'new', 'b.md': 'mine' });
  assert.is(await rewriteFile(rewriteIn(folder)), undefined);
  assert.match(
    (await rewriteFile({ ...rewriteIn(folder, 'b.md'), before: undefined })).message,
    /it changed/,
  );
  assert.is(folder.read('b.md'), 'mine');
});

test('generate names every document that it cannot rewrite, and writes nothing', () => {
  const folder = tickets(
    Object.fromEntries(['a', 'b', 'c'].map((name) => [`docs/${name}.md`, region('Ticket')])),
  );
  fs.chmodSync(folder.at('docs/b.md'), 0o444);
  fs.linkSync(folder.at('docs/c.md'), folder.at('c.txt'));
  const before = folder.tree();
  const { status, found } = folder.run('generate');
  assert.equal([status, found], [1, ['docs/b.md:1 write-failed', 'docs/c.md:1 write-failed']]);
  assert.equal(folder.tree(), before);
});

test.run();
