import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import * as prettier from 'prettier';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check, generate } from '../../tools/index.js';
import { readDocument } from '../../tools/markdown/read.js';
import { awkwardText, settings } from '../support/random.js';
import { region, tickets } from '../support/samples.js';
import { brief, scratch } from '../support/scratch.js';

const SOURCE = `import { writeFileSync } from 'node:fs';
writeFileSync('ran', '');
export const CODES = [{ code: 'E_1', meaning: 'a | b *c*' }, { code: "E2", retry: true }] as const;
export enum Level {
  /** Shown with \`-v\` */
  Debug = 'debug',
  Info = 'info',
}
export interface Options { /** In seconds */ wait?: number | null }
export const NEXT = { a: { go: 'b' }, b: {} };
export const MADE = CODES.map(({ code }) => code);
`;
const withPage = (page, files) => tickets({ 'src/a.ts': SOURCE, 'docs/page.md': page, ...files });
const bodyOf = (folder) => /-->\n\n([\s\S]*)\n\n<!-- \/normark/.exec(folder.read('docs/page.md'))[1];

const SHOWN = {
  'src/a.ts#CODES':
    '| code | meaning      | retry |\n| ---- | ------------ | ----- |\n| E_1  | a \\| b \\*c\\* |       |\n| E2   |              | true  |',
  'src/a.ts#CODES, as: list, columns: code': '- E_1\n- E2',
  'src/a.ts#Level, as: list': '- `Debug`: `debug`; Shown with `-v`\n- `Info`: `info`',
  'src/a.ts#Options, as: list': '- `wait`: `number | null`; no; In seconds',
  'src/a.ts#MADE, as: code':
    '<!-- prettier-ignore -->\n```ts\nexport const MADE = CODES.map(({ code }) => code);\n```',
  'src/a.ts#NEXT, as: diagram': '```mermaid\nstateDiagram-v2\n  a --> b: go\n```',
  'fenced.txt': '<!-- prettier-ignore -->\n````txt\n```\n<!-- /normark -->\n````',
  Ticket:
    '```mermaid\nstateDiagram-v2\n  [*] --> new\n  new --> triaged: assign\n  triaged --> closed: resolve\n  closed --> [*]\n```',
  'Ticket, as: matrix': [
    '| From → To | `new` | `triaged` | `closed` |',
    '| --------- | ----- | --------- | -------- |',
    '| `new`     |       | ✓         |          |',
    '| `triaged` |       |           | ✓        |',
    '| `closed`  |       |           |          |',
  ].join('\n'),
  agents: '- [page](../generated/context/page.md)\n- [Tickets](../generated/context/tickets.md)',
};
for (const [options, expected] of Object.entries(SHOWN)) {
  test(`shows ${options}, and settles in one run`, async () => {
    const folder = withPage(region(options), { 'fenced.txt': '```\r\n<!-- /normark -->\r\n' });
    assert.equal(brief((await generate({ cwd: folder.root })).diagnostics), []);
    assert.is(bodyOf(folder), expected);
    assert.equal([(await generate({ cwd: folder.root })).written, folder.has('ran')], [[], false]);
  });
}

const REFUSED = {
  'src/gone.ts#A': 'docs/page.md:1 source-missing',
  'src/a.ts#CODS': 'docs/page.md:1 source-missing',
  Tickt: 'docs/page.md:1 source-missing',
  'src/a.ts#MADE': 'src/a.ts:11 source-unreadable',
  '../secret.txt': 'docs/page.md:1 path-outside',
  '/etc/passwd': 'docs/page.md:1 path-outside',
  '.git/config': 'docs/page.md:1 path-outside',
  'docs/page.md': 'docs/page.md:1 region-invalid',
  'TicketState, as: diagram': 'docs/page.md:1 region-invalid',
  'src/a.ts#CODES, columns: [cod]': 'docs/page.md:1 column-missing',
  'src/a.ts #CODES\n': 'docs/page.md:1 value-ambiguous',
  'big.txt': 'docs/page.md:1 limit-exceeded',
};
for (const [options, expected] of Object.entries(REFUSED)) {
  test(`refuses ${options}, and writes nothing`, async () => {
    const page = options.endsWith('\n')
      ? `<!-- normark region: ${options}-->\n<!-- /normark -->\n`
      : region(options);
    const folder = withPage(page, {
      'big.txt': options === 'big.txt' ? 'word '.repeat(500_000) : '',
    });
    folder.git('init', '--quiet');
    const before = folder.tree();
    assert.equal(brief((await generate({ cwd: folder.root })).diagnostics), [expected]);
    assert.equal(folder.tree(), before);
  });
}

test('prose before a mangled second marker is not taken for generated text', () => {
  const page = '<!-- normark region: Ticket -->\n\nMine.\n\n<!-- region: Ticket -->\n<!-- /normark -->\n';
  assert.equal(withPage(page).run('generate').found, ['docs/page.md:1 region-unclosed']);
});

test('half of a surrogate pair is shown as a replacement character, and settles', async () => {
  const page = ['list', 'table'].map((as) => region(`b.ts#A, as: ${as}`)).join('\n');
  for (const stored of [page, Buffer.from(`\ufeff${page}`, 'utf16le')]) {
    const folder = withPage(stored, { 'b.ts': String.raw`export const A = ['a\ud800', '\udc00', '🙂'];` });
    assert.ok((await generate({ cwd: folder.root })).ok);
    assert.match(folder.read('generated/context/page.md'), '- `a\ufffd`\n- `\ufffd`\n- `🙂`');
    assert.equal(brief((await check({ cwd: folder.root })).diagnostics), []);
  }
});

test('a data file may be shown as rows', () => {
  const folder = withPage(region('ports.yaml, as: list'), {
    'ports.yaml': 'web: 80\nmail: 25\n',
  }).generated();
  assert.is(bodyOf(folder), '- `web`: 80\n- `mail`: 25');
  folder.write('ports.yaml', 'web: [');
  assert.equal(folder.run('generate').found, ['ports.yaml:1 syntax-invalid']);
});

test('a region may show a module that the same run generates', () => {
  const folder = withPage(region('generated/tickets.ts#TICKET_TERMINAL')).generated();
  assert.equal([bodyOf(folder), folder.run('check').status], ['- `closed`', 0]);
});

test("Prettier's formatting is not drift, and a real change still is", async () => {
  const regions = Object.keys(SHOWN).map(region).concat(region('src/a.ts')).join('\n');
  const page = `# Page\n\n${regions}\n* In a list\n    * and deeper\n\n${regions.replace(/^(?=.)/gm, '      ')}\n${regions.replace(/^/gm, '> ')}`;
  for (const options of [{}, { tabWidth: 4, proseWrap: 'always', printWidth: 30 }]) {
    const folder = withPage(page, {
      'fenced.txt': 'a',
      'normark.yaml': 'packs: { agents: { include: docs/tickets.md } }',
    }).generated();
    const generated = folder.read('docs/page.md');
    folder.write('docs/page.md', await prettier.format(generated, { parser: 'markdown', ...options }));
    assert.is.not(folder.read('docs/page.md'), generated);
    assert.equal(folder.run('check').found, []);
    assert.equal(folder.run('generate').json.written, []);
    folder.edit('src/a.ts', 'b *c*', 'b _c_');
    assert.is(folder.run('check').found.length, 6);
  }
});

test('any text stays text in a table and a list', async () => {
  const texts = fc
    .sample(awkwardText, settings(400))
    .filter((text) => text.trim() === text && !/\s\s|\n$/.test(text));
  const rows = JSON.stringify(texts.map((text) => ({ text })));
  const folder = withPage(
    `${region('src/b.ts#ROWS')}\n${region('src/b.ts#ROWS, as: list')}\n${region('src/b.ts#NAMES, as: table')}`,
    {
      'src/b.ts': `export const ROWS = ${rows}; export const NAMES = ${JSON.stringify(texts)};`,
    },
  ).generated();
  const [asTable, asList, asCode] = readDocument(
    { file: 'a.md', text: folder.read('docs/page.md') },
    'prose',
  ).blocks;
  assert.equal(
    asTable.rows.map(({ cells }) => cells.map(({ text }) => text).join('∥')),
    texts,
  );
  assert.equal(
    asList.items.map(({ text }) => text),
    texts,
  );
  assert.equal(
    asCode.rows.map(({ cells }) => cells.map(({ text }) => text).join('∥')),
    texts,
  );
});

test('bytes outside regions never change', async () => {
  const line = fc.constantFrom(
    '',
    'Mine,  *as   typed*  ',
    '\ttab',
    '# Größe 字 🙂',
    '* item',
    '`<!-- /normark -->`',
    '~~~\n<!-- /normark -->\n~~~',
    '| a |\n|-|',
  );
  const ending = fc.constantFrom('\n', '\r\n', '\r\n');
  const prose = fc.array(fc.tuple(line, ending), { maxLength: 5 }).map((lines) => lines.flat().join(''));
  const encoding = fc.constantFrom(['', 'utf8'], ['\ufeff', 'utf8'], ['\ufeff', 'utf16le']);
  const property = fc.asyncProperty(
    fc.array(prose, { minLength: 2, maxLength: 4 }),
    ending,
    encoding,
    async (parts, eol, [mark, label]) => {
      const [open, close] = [`${eol}<!-- normark region: a.ts#A -->`, `<!-- /normark -->${eol}`];
      const pageWith = (content) => Buffer.from(mark + parts.join(open + content + close), label);
      const folder = scratch({
        'normark.yaml': '',
        'a.ts': 'export const A = ["$&"];',
        'a.md': pageWith(`${eol}old${eol}`),
      });
      assert.ok((await generate({ cwd: folder.root })).ok);
      assert.equal(readFileSync(folder.at('a.md')), pageWith(['', '', '- `$&`', '', ''].join(eol)));
      assert.ok((await check({ cwd: folder.root })).ok);
    },
  );
  await fc.assert(property, settings(60));
});

test('a property that is computed is an error only where it would be shown or used', async () => {
  const source = `const made = make();
export const JOBS = [{ id: 'a', run: () => 1, at: made }, { id: 'b', run() {}, at: made, more: { deep: made } }];
export const MIXED = { a: { id: 'a' }, b: make() };
const KEYS = { a: make() };
export const KEYED = [{ [KEYS.a]: 1, id: 'a' }];`;
  const shown = withPage(region('b.ts#JOBS, as: list, columns: ID'), { 'b.ts': source }).generated();
  assert.is(bodyOf(shown), '- a\n- b');
  for (const options of [
    'JOBS',
    'JOBS, columns: at',
    'JOBS, columns: more',
    'MIXED, columns: id',
    'KEYED, columns: id',
  ]) {
    const { diagnostics } = await generate({
      cwd: withPage(region(`b.ts#${options}`), { 'b.ts': source }).root,
    });
    assert.match(diagnostics[0].message, 'is computed', options);
  }
});

test.run();
