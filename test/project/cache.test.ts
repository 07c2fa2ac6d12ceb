import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { region, tickets } from '../support/samples.js';

function warm(files) {
  const folder = tickets({
    'a.ts': 'export const A = [1];',
    'docs/a.md': `${region('a.ts#A')}\n[x](../b.txt)\n`,
    'b.txt': '',
    ...files,
  }).generated();
  assert.equal(folder.run('check --strict').found, []);
  return folder;
}
const entriesOf = (folder) =>
  readdirSync(`${folder.cache}/normark`).map((name) => `${folder.cache}/normark/${name}`);

const CHANGES = {
  'an edit that keeps size and date'(folder) {
    const { atimeMs, mtimeMs } = statSync(folder.at('docs/tickets.md'));
    folder.edit('docs/tickets.md', 'resolve', 'dismiss');
    utimesSync(folder.at('docs/tickets.md'), atimeMs / 1000, mtimeMs / 1000);
  },
  'a new document': (folder) => folder.write('docs/deep/new.md', '# New\n'),
  'a new case file': (folder) => folder.write('fixtures/a.cases.yaml', ''),
  'an edited source': (folder) => folder.edit('a.ts', '1', '2'),
  'an edited output': (folder) => folder.edit('generated/tickets.ts', 'new', 'old'),
  'a new orphan': (folder) => folder.write('generated/old.ts', folder.read('generated/tickets.ts')),
  'a lost link target': (folder) => folder.remove('b.txt'),
  'an edited configuration': (folder) => folder.write('normark.yaml', ''),
};
for (const [name, change] of Object.entries(CHANGES)) {
  test(`a remembered pass does not survive ${name}`, () => {
    const folder = warm();
    change(folder);
    const { status, json } = folder.run('check --strict');
    assert.equal([status, json], [1, folder.run('check --strict --no-cache').json]);
  });
}

test('a pass that was printed in colour is not replayed into a pipe, nor the other way', () => {
  const folder = tickets({
    'docs/b.md': '<!-- normative -->\n\n[x](nowhere.md)\n',
    'terminal.cjs':
      "require('node:fs').Stats.prototype.isCharacterDevice = () => true; process.stdout.isTTY = true;",
  }).generated();
  const terminal = { ...folder.env, NO_COLOR: '', TERM: 'xterm', NODE_OPTIONS: '--require ./terminal.cjs' };
  const isColoured = (env) => folder.text('check', { env }).stdout.includes('\u001b[');
  assert.equal([terminal, folder.env, terminal, folder.env].map(isColoured), [true, false, true, false]);
});

test('an unchanged project is answered without loading the program', () => {
  const folder = warm();
  const loads = (line) =>
    folder.text(line, { env: { ...folder.env, NODE_DEBUG: 'module' } }).stderr.includes('node:vm');
  assert.equal(
    [loads('check'), loads('check'), loads('check --no-cache'), loads('check --no-cache')],
    [true, false, true, true],
  );
});

test('a failure is replayed too, with its exit code, until it is mended', () => {
  const folder = warm();
  folder.edit('docs/tickets.md', '| `triaged` | resolve', '| `traiged` | resolve');
  const run = () => folder.text('check', { env: { ...folder.env, NODE_DEBUG: 'module' } });
  const [first, second] = [run(), run()];
  assert.equal([first.status, second.status, second.stdout], [1, 1, first.stdout]);
  assert.not.match(second.stderr, 'node:vm');
  folder.edit('docs/tickets.md', 'traiged', 'triaged');
  assert.is(run().status, 0);
});

test('a damaged cache changes no verdict', () => {
  const damages = [
    () => '',
    (text) => text.slice(0, text.length / 2),
    (text) => text.replaceAll('resolve', 'dismiss').replace('diagnostics', 'xxx'),
  ];
  for (const damage of damages) {
    const folder = warm();
    for (const path of entriesOf(folder)) writeFileSync(path, damage(readFileSync(path, 'utf8')));
    assert.equal(folder.run('check --strict').found, []);
  }
});

test('a cache that cannot be written is done without, and --no-cache makes none', () => {
  const folder = warm();
  rmSync(folder.cache, { recursive: true });
  folder.run('check --no-cache');
  writeFileSync(folder.cache, 'in the way', { flag: 'wx' });
  assert.equal([folder.run('check').status, folder.run('check').stderr], [0, '']);
});

test('the cache never shows in git status, even from inside the checkout', () => {
  const folder = warm().committed();
  folder.run('check', { env: { ...folder.env, XDG_CACHE_HOME: folder.at('.cache') } });
  assert.equal([folder.has('.cache/normark'), folder.git('status', '--porcelain')], [true, '']);
});

test.run();
