import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { digest } from '../../tools/project/cache/entries.js';
import { declared, region } from '../support/samples.js';
import { REPOSITORY, scratch } from '../support/scratch.js';

// What a step rests on without reading it, tried with the cache on disk.

/** Checks after each edit. Returns what the last check found, which must not depend on the cache. */
function foundAfter(folder, ...edits) {
  folder.run('check');
  const runs = edits.map((edit) => {
    edit();
    return folder.run('check');
  });
  assert.equal(runs.at(-1).json, folder.run('check --no-cache').json);
  return runs.at(-1).found;
}

const WITHOUT_CODE = { 'normark.yaml': 'generated: false\n' };
const PACK = 'packs: { all: { include: a.md } }\n';

test('a result that JSON would alter is not remembered', () => {
  const table = declared('table: Variable, matches: { env: "*.ts" }', 'Variable ; Default', "MOST ; '5'");
  const folder = scratch({ ...WITHOUT_CODE, 'a.md': table, 'a.ts': 'process.env.MOST ?? 1e999;\n' });
  const edit = () => folder.write('a.md', `${table}More.\n`);
  assert.equal(foundAfter(folder, edit), ['a.md:4 code-drift']);
});

test('a file with `#` in its name is read whichever other languages the project has', () => {
  const matching = (name, source) => `<!-- normark { list: ${name}, matches: "${source}" } -->\n- \`x\`\n`;
  const folder = scratch({
    ...WITHOUT_CODE,
    'a.md': matching('First', 'a#b.ts#NAMES'),
    'b.md': matching('Second', 'b.ts#NAMES'),
    'a#b.ts': "export const NAMES = ['x'];\n",
    'b.ts': "export const NAMES = ['x'];\n",
    'b.json': { names: ['x'] },
  });
  const edit = () => folder.edit('b.md', 'b.ts#NAMES', 'b.json#/names');
  assert.equal(foundAfter(folder, edit), []);
});

test('no anchor is missed in a page that cannot be read, whether or not it is among the documents', () => {
  const folder = scratch({
    ...WITHOUT_CODE,
    'a.md': '<!-- normative -->\n\n[far](notes/far.md#far)\n',
    'notes/far.md': Buffer.from('# F\xe4r\n', 'latin1'),
  });
  const edit = () => folder.write('normark.yaml', 'docs: ["**/*.md"]\n');
  assert.equal(foundAfter(folder, edit), ['notes/far.md:1 encoding-invalid']);
});

test('links are checked again when the configuration has more of their page parsed', () => {
  const folder = scratch({
    ...WITHOUT_CODE,
    'a.md': '<!-- normative -->\n\n[b](b.md#none)\n',
    'b.md': `# B\n\n${'a.'.repeat(200_001)}\n`,
  });
  assert.equal(folder.run('check').found, ['a.md:3 link-broken']);
  const edit = () => folder.write('normark.yaml', 'define: [{ list: Kind, doc: b.md, heading: B }]\n');
  assert.equal(foundAfter(folder, edit), ['b.md:3 limit-exceeded']);
});

test('a page is compiled anew when a symbolic link makes `define` name it', () => {
  const page = `${declared('table: Level', 'Level ; Meaning', 'low ; Little')}# Kinds\n`;
  const folder = scratch({
    'normark.yaml': 'generated: false\ndefine: [{ list: Kind, doc: notes/kinds.md, heading: Kinds }]\n',
    'a.md': `${page}\n- \`x\`\n`,
  });
  assert.equal(
    foundAfter(
      folder,
      () => folder.link('notes/kinds.md', '../a.md'),
      () => folder.write('a.md', page),
    ),
    ['normark.yaml:2 definition-missing'],
  );
});

test('a mirror with other line endings goes out of date with its page', () => {
  const folder = scratch({ 'normark.yaml': PACK, 'a.md': '# A\n\nOne.\n' }).generated();
  folder.write('generated/all/a.md', folder.read('generated/all/a.md').replaceAll('\n', '\r\n'));
  const found = foundAfter(folder, () => folder.edit('a.md', 'One', 'Two'));
  assert.ok(found.includes('generated/all/a.md:5 output-stale'), found.join());
});

test('a region is filled anew when its page moves behind a symbolic link', () => {
  const folder = scratch({ 'normark.yaml': PACK, 'a.md': '# A\n', 'b.md': region('all') }).generated();
  const move = () => {
    folder.write('notes/b.md', folder.read('b.md'));
    folder.remove('b.md');
    folder.link('b.md', 'notes/b.md');
  };
  assert.ok(foundAfter(folder, move).includes('b.md:1 output-stale'));
});

test('a page leaves the project when git comes to ignore it', () => {
  const folder = scratch({ ...WITHOUT_CODE, '.gitignore': '', 'a.md': '# A\n' }).committed();
  folder.write('b.md', '<!-- normative -->\n\n[none](none.md)\n');
  const edit = () => folder.write('.gitignore', 'b.md\n');
  assert.equal(foundAfter(folder, edit), []);
});

test("an edit of the work rules runs the engine's cases again", () => {
  const folder = scratch();
  folder.text('init --preset work');
  const [defaults] = readFileSync(join(REPOSITORY, 'fixtures/work-gates.cases.yaml'), 'utf8').split(
    /^cases:/m,
  );
  const claim = '{ name: a claim, work: [{ number: 1, labels: [] }], steps: [{ do: claim 1 }] }';
  folder.write('fixtures/a.cases.yaml', `${defaults}cases: [${claim}]\n`);
  assert.equal(folder.generated().run('check').found, []);
  const rename = () => {
    for (const [path, text] of Object.entries(folder.tree()))
      if (path.startsWith('docs/')) folder.write(path, text.replaceAll('routine-docs', 'routine-prose'));
    folder.generated();
  };
  assert.match(foundAfter(folder, rename).join(), /^fixtures\/a.cases.yaml:\d+ fixture-/);
});

test('a slow run that writes the cache last does not bring back steps from before a file went', () => {
  const pages = (text) => Object.fromEntries(Array.from('bcdefghijklm', (name) => [`${name}.md`, text]));
  const folder = scratch({
    ...WITHOUT_CODE,
    ...pages('One.\n'),
    'a.md': '<!-- normative -->\n\n![a picture](pictures/a.png)\n',
    'pictures/a.png': '',
  }).generated();
  folder.write('b.md', 'Two.\n');
  const name = digest(JSON.stringify(['project', folder.generated().root, false, 'recent']));
  const entry = join(folder.cache, 'normark', name);
  const ofSlowRun = readFileSync(entry);
  const found = foundAfter(folder, () => {
    folder.remove('pictures/a.png');
    // Enough of a change for the whole cache to be written again.
    for (const [page, text] of Object.entries(pages('Three.\n'))) folder.write(page, text);
    folder.generated();
    writeFileSync(entry, ofSlowRun);
  });
  assert.equal(found, ['a.md:3 link-broken']);
});

test.run();
