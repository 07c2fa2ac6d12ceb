import { chmodSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { declared, region, TICKETS, tickets } from '../support/samples.js';
import { BIN, scratch } from '../support/scratch.js';

const staged = (folder, options) => folder.run('check --staged', options);
const codes = ({ json }) => [...new Set(json.diagnostics.map(({ code }) => code))];

test('config, documents, sources, fixtures and outputs all come from the index, which is left alone', () => {
  const files = {
    'a.ts': 'export const A = [1];',
    'docs/größe "字".md': region('a.ts#A'),
    'fixtures/a.cases.yaml': 'cases: [{ name: a, machine: Ticket, path: [new] }]',
  };
  const folder = tickets(files).generated();
  folder.git('init', '--quiet');
  assert.equal(codes(staged(folder)), ['config-missing']);
  folder.git('add', '--all');
  for (const path of [...Object.keys(files), 'normark.yaml', 'generated/tickets.ts'])
    folder.write(path, '{ broken');
  folder.remove('docs/tickets.md');
  const before = folder.tree();
  assert.equal([staged(folder).found, staged(folder).json.counts.cases], [[], 1]);
  assert.equal(folder.tree(), before);
});

test('outputs that are fresh on disk and stale in the index fail', () => {
  const folder = tickets().generated().committed();
  folder.edit('docs/tickets.md', 'resolve', 'fix');
  folder.generated().git('add', 'docs');
  assert.equal(codes(staged(folder)), ['output-stale']);
  assert.match(staged(folder).json.diagnostics[0].help, /git add/);
});

test('a remembered pass does not survive a change to the index', () => {
  const folder = tickets().generated().committed();
  assert.equal([staged(folder).status, staged(folder).status], [0, 0]);
  folder.edit('docs/tickets.md', 'resolve', 'fix');
  assert.is(staged(folder).status, 0);
  folder.git('add', 'docs');
  assert.equal(codes(staged(folder)), ['output-stale']);
  folder.remove('.git');
  assert.equal(codes(staged(folder)), ['git-failed']);
});

test('a staged rename or deletion leaves orphans', () => {
  const folder = tickets({ 'docs/a.md': '# A\n' }).generated().committed();
  folder.git('mv', 'docs/tickets.md', 'docs/renamed.md');
  folder.git('rm', '--quiet', '--cached', 'docs/a.md');
  const { found } = staged(folder);
  for (const expected of [
    'generated/tickets.ts:1 output-orphan',
    'generated/renamed.ts:1 output-missing',
    'generated/context/a.md:1 output-orphan',
  ]) {
    assert.ok(found.includes(expected), expected);
  }
});

test('a file that is only intended to be added is not in the commit', () => {
  const folder = tickets().generated().committed();
  folder.write('docs/later.md', '# Later\n');
  folder.git('add', '--intent-to-add', 'docs/later.md');
  assert.equal(staged(folder).found, []);
});

test('symbolic links and submodules in the index give the verdict that the disk gives', () => {
  const folder = tickets({
    'common/a.md': `${declared('table: A', 'K', 'a')}[x](../vendor/README.md)\n`,
    'vendor/README.md': '',
  });
  folder.link('docs/linked', '../common');
  folder.generated().committed().git('rm', '--quiet', '--cached', 'vendor/README.md');
  folder.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},vendor`);
  assert.equal([staged(folder).found, staged(folder).json.counts.definitions], [[], 3]);
});

test('an unmerged index, and a folder with no repository, are named', () => {
  const folder = tickets().committed();
  folder.git('switch', '--quiet', '--create', 'other');
  folder.edit('docs/tickets.md', 'resolve', 'fix');
  folder.committed().git('switch', '--quiet', 'main');
  folder.edit('docs/tickets.md', 'resolve', 'mend');
  folder.committed().exec('git', ['merge', 'other']);
  assert.equal([staged(folder).status, codes(staged(folder))], [1, ['index-unmerged']]);
  assert.equal([staged(tickets()).status, codes(staged(tickets()))], [2, ['git-failed']]);
});

test('a hook in a monorepo package judges `commit -a` and `commit PATH`, in a linked worktree too', () => {
  const main = scratch({
    'packages/a/normark.yaml': '',
    'packages/a/docs/tickets.md': `${TICKETS}\n[up](../../../README.md)\n`,
    'README.md': '',
  });
  main.run('generate', { cwd: main.at('packages/a') });
  main
    .committed()
    .write(
      '.git/hooks/pre-commit',
      `#!/bin/sh\ncd packages/a && exec node "${BIN}" check --staged --strict\n`,
    );
  chmodSync(main.at('.git/hooks/pre-commit'), 0o755);
  const linked = scratch();
  main.git('worktree', 'add', '--quiet', '-b', 'linked', linked.root);
  for (const folder of [main, linked]) {
    const commit = (...args) => folder.exec('git', ['commit', '--message=edit', ...args]);
    folder.edit('packages/a/docs/tickets.md', 'resolve', 'fix');
    assert.match(commit('--all').stderr, /output-stale/);
    folder.run('generate', { cwd: folder.at('packages/a') });
    assert.match(commit('packages/a/docs').stderr, /output-stale/);
    assert.is(commit('--all').status, 0);
  }
});

test('the number of git calls does not grow with the project', () => {
  const callsFor = (count) => {
    const pages = Array.from({ length: count }, (_, n) => [
      [`docs/p${n}.md`, `${region(`s${n}.ts#A`)}\n[x](../notes/n${n}.md#n)\n`],
      [`s${n}.ts`, `export const A = [${n}];`],
      [`notes/n${n}.md`, `# N\n${n}`],
    ]);
    const folder = tickets(Object.fromEntries(pages.flat())).generated().committed();
    assert.is(staged(folder, { env: { ...folder.env, GIT_TRACE: folder.at('trace') } }).status, 0);
    return folder.read('trace').match(/built-in: git/g).length;
  };
  assert.is(callsFor(12), callsFor(2));
});

test('one git process reads every imported file, however deep the imports go', () => {
  const files = { 'a.md': region('s0.ts#A'), 's30.ts': 'export const A = [1];' };
  for (let n = 0; n < 30; n += 1) files[`s${n}.ts`] = `export { A } from './s${n + 1}';`;
  const folder = tickets(files).generated().committed();
  assert.is(staged(folder, { env: { ...folder.env, GIT_TRACE: folder.at('trace') } }).status, 0);
  assert.is(folder.read('trace').match(/built-in: git cat-file/g).length, 1);
});

test('a file over its limit is refused, and those after it are still read whole', () => {
  const folder = tickets({ 'docs/a.md': 'word '.repeat(5_000_000), 'docs/b.md': '' }).committed();
  assert.equal(staged(folder).found, ['docs/a.md:1 limit-exceeded']);
  assert.equal(staged(folder).json.counts, folder.run('check').json.counts);
});

test('a file whose content the repository has lost is named', () => {
  const folder = tickets().generated().committed();
  const object = folder.git('rev-parse', ':docs/tickets.md').trim();
  folder.remove(`.git/objects/${object.slice(0, 2)}/${object.slice(2)}`);
  assert.match(staged(folder).json.diagnostics[0].message, 'git cannot read docs/tickets.md');
});

/** As macOS may: a name is listed decomposed, and either spelling opens the file. */
const DECOMPOSING_DISK = `
const fs = require('node:fs');
const { readdirSync, realpathSync: { native } } = fs;
fs.readdirSync = (folder, options) =>
  readdirSync(folder, options).map((one) => (one.name ? Object.assign(one, { name: one.name.normalize('NFD') }) : one));
fs.realpathSync.native = (path) => native(path.normalize()).normalize('NFD');`;

test('where the disk lists decomposed names, they are read as git stores them', () => {
  const folder = scratch({
    'é/normark.yaml': 'packs: { all: { include: ["*.md"] } }',
    'é/café.md': declared('table: A', 'K', 'a'),
    '.gitignore': 'privé.md\n',
    'é/privé.md': '',
    'disk.cjs': DECOMPOSING_DISK,
  }).committed();
  const env = { ...folder.env, NODE_OPTIONS: `--require ${folder.at('disk.cjs')}` };
  const options = { cwd: folder.at('é'), env };
  const { written } = folder.run('generate', options).json;
  assert.equal(
    written.filter((path) => path.endsWith('.md')),
    ['generated/all/café.md'],
  );
  folder.committed();
  assert.equal([folder.run('check', options).found, staged(folder, options).found], [[], []]);
});

test('where the two spellings are two files, each keeps its name', () => {
  const names = ['café.md', 'thé.md'].map((name) => name.normalize('NFD'));
  const folder = tickets(Object.fromEntries([...names, 'café.md'].map((name) => [`docs/${name}`, '# A\n'])));
  const { found, json } = staged(folder.generated().committed());
  assert.equal([found, json.counts.documents], [[], 4]);
});

test.run();
