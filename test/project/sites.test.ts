import { compile } from '@mdx-js/mdx';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { escapeText } from '../../tools/emit/markdown-text.js';
import { toMdx } from '../../tools/emit/mdx-text.js';
import { check, generate } from '../../tools/index.js';
import { readDocument } from '../../tools/markdown/read.js';
import { withinCpuTime } from '../../tools/project/cpu-time.js';
import { awkwardText, settings } from '../support/random.js';
import { brief, scratch } from '../support/scratch.js';

const TABLE = '| Plan | Seats |\n|---|---|\n| `free` | 1 |\n| `team` | 9 |\n';
const found = async ({ root }) => brief((await check({ cwd: root, cache: false })).diagnostics);

async function generated(folder) {
  assert.equal(brief((await generate({ cwd: folder.root, cache: false })).diagnostics), []);
  return folder;
}

test("the MDX compiler accepts a page's regions and its mirror", async () => {
  const region = (body) => `{/* normark ${body} */}\n{/* /normark */}\n`;
  const page = `---\ntitle: A\n---\nimport Tab from './tab.jsx';\n
{/* normark table: Plan */}\n${TABLE}
<Tab src="p.png">\n${region('region: e.ts#E').replace(/^(?=.)/gm, '    ')}</Tab>\n
${region('{ region: e.ts#E, as: list }')}\n${region('region: e.ts')}\n${region('region: agents')}`;
  const folder = await generated(
    scratch({
      'normark.yaml': 'packs: { agents: { include: docs/*.mdx } }',
      'docs/a.mdx': page,
      'docs/{b}.mdx': '---\ntitle: "{b c} <d>"\n---\n',
      'docs/p.png': '',
      'e.ts': "export const E = [{ text: 'No {order id}\\n<b> `{a b}` https://a.com/{x y}' }] as const;\n",
    }),
  );
  const mirror = folder.read('generated/agents/a.mdx');
  for (const text of [folder.read('docs/a.mdx'), mirror]) await compile(text.replace(/^---\n.*?---\n/s, ''));
  assert.match(mirror, "import Tab from '../../docs/tab.jsx';");
  assert.match(mirror, '<Tab src="../../docs/p.png">');
  assert.not.match(mirror, '/* normark');
  assert.equal(await found(folder), []);

  folder.edit('docs/a.mdx', '\\{order', '{order');
  assert.equal(await found(folder), ['docs/a.mdx:17 syntax-invalid']);
});

test("an MDX mirror's loaders, `require` calls and links without an extension still lead somewhere", async () => {
  const folder = await generated(
    scratch({
      'normark.yaml': 'packs: { agents: { include: docs/*.mdx } }',
      'docs/a.mdx':
        "import raw from '!!raw-loader!./x.js';\n\n<img src={require('./p.png').default} />\n\n[B](./b#b)\n",
      'docs/b.mdx': '# B\n',
    }),
  );
  const mirror = folder.read('generated/agents/a.mdx');
  for (const part of ["'!!raw-loader!../../docs/x.js'", "require('../../docs/p.png')", '[B](b.mdx#b)'])
    assert.match(mirror, part);
});

test('any text, with addresses in it, reads back whole from Markdown and from MDX', async () => {
  const parts = fc.oneof(
    awkwardText,
    fc.constantFrom('https://a.com/', ' www.a.com/', '__init__', '~b', '{', '}', ' '),
  );
  const texts = fc
    .array(parts, { maxLength: 5 })
    .map((all) => `a ${all.join('')} z`.replace(/\s*\n\s*/g, '\n').replace(/ +/g, ' '));
  const property = fc.asyncProperty(texts, async (text) => {
    const table = `| h |\n|-|\n| ${escapeText(text)} |\n`;
    for (const [file, page] of Object.entries({ 'a.md': table, 'a.mdx': toMdx(table) })) {
      const [{ rows, damage }] = readDocument({ file, text: page }, 'blocks').blocks;
      assert.equal([rows[0].cells[0].text, damage], [text, undefined]);
    }
    await compile(toMdx(`- ${escapeText(text)}\n`));
  });
  await fc.assert(property, settings(400));
  for (const text of [
    'See https://a.com/~ops/__init__.py.',
    '(https://a.com/_a/*/b)',
    'http://localhost:80/__a__',
  ])
    assert.is(escapeText(text), text);
});

test('a page that nothing needs is not parsed, until a link asks for its anchors', async () => {
  const folder = scratch({ 'normark.yaml': '', 'deep.md': `${'> '.repeat(200)}a`, 'b.md': '# B\n' });
  folder.write('a.md', '<!-- normative -->\n\n[b](b.md#b)\n[c](b.md#c)\n');
  assert.equal(await found(folder), ['a.md:4 link-broken']);
});

const titlesIn = (folder) => folder.read('generated/agents/llms.txt').match(/(?<=^- \[)[^\]]+/gm);
const packOf = (include, paths, more = {}) =>
  scratch({
    'normark.yaml': { packs: { agents: { include, ...more } } },
    ...Object.fromEntries(paths.map((path) => [path, `# ${path.replace(/[[\]]/g, '')}\n`])),
  });

test('a pattern leaves out what git ignores, even through a link, and a full name does not', async () => {
  const folder = packOf(['*.md', 'own.md'], ['a.md', 'tracked.md']).committed();
  folder.write('.gitignore', 'tracked.md\nown.md\nsecret.md\nlocal/\nmine.md\n');
  folder.link('mine.md', '../elsewhere.md');
  for (const path of ['own.md', 'secret.md', 'local/b.md']) folder.write(path, `# ${path}\n`);
  folder.link('b.md', 'local/b.md');
  assert.equal(titlesIn(await generated(folder)), ['a.md', 'tracked.md', 'own.md']);

  assert.is(folder.run('check').status, 0);
  folder.write('.git/info/exclude', 'new.md\n');
  folder.write('new.md', '');
  assert.is(folder.run('check').status, 0);
  folder.write('.git/info/exclude', '');
  assert.is(folder.run('check').status, 1, 'the cache notices that git no longer ignores it');
});

test('a pattern that meets only ignored or unread files says so', async () => {
  const folder = scratch({
    'normark.yaml': 'docs: [local/*.md, a.rst]',
    '.gitignore': 'local\n',
    'local/a.md': '',
    'a.rst': '',
  });
  const { diagnostics } = await check({ cwd: folder.committed().root, cache: false });
  assert.equal(
    diagnostics.map(({ help }) => help.slice(0, 19)),
    ['git ignores local/a', 'normark reads pages'],
  );
});

test('parentheses are literal, unless they hold a choice', async () => {
  const paths = [
    'app/(shop)/a.md',
    'app/(shop)/(old)/a.md',
    'app/shop/a.md',
    'b (1).md',
    'b (2).md',
    'c.md',
    'd.md',
    'e/[id]/a.md',
  ];
  const folder = packOf(
    ['app/(shop)/**', '!**/(old)', 'b (*).md', '!*(2).md', '(c|x).md', '{e/**/*,d}.md', '!e/[id]/**'],
    paths,
  );
  assert.equal(titlesIn(await generated(folder)), ['app/(shop)/a.md', 'b (1).md', 'c.md', 'd.md']);
});

test('the index follows `include`, then natural order, below its summary', async () => {
  const ordered = ['z.md', '2.md', '10.md', 'a.md', 'a/b.md', 'B.md'];
  const folder = await generated(packOf(['z.md', '**/*.md'], ordered, { summary: 'How *we*\nship.' }));
  assert.equal(titlesIn(folder), ordered);
  assert.match(folder.read('generated/agents/llms.txt'), /^# agents\n\n> How \\\*we\\\* ship\.\n\nGenerated/);
  folder.remove('generated/outputs.json');
  folder.write('y.md', '');
  await generated(folder);
});

test('a link that leads elsewhere from a symbolic link to its page is reported', async () => {
  const folder = packOf(['docs/a.md'], ['docs/a.md']);
  folder.write(
    'docs/agents.md',
    '# Agents\n\n[own](#agents)\n\n<!-- normark region: agents -->\n<!-- /normark -->\n',
  );
  folder.link('docs/CLAUDE.md', 'agents.md');
  assert.equal(await found(await generated(folder)), []);
  folder.link('AGENTS.md', 'docs/agents.md');
  assert.equal(await found(folder), ['docs/agents.md:7 link-broken']);
});

test('links are followed as a reader follows them', async () => {
  const broken = ['guide/#gone', 'guide/gone/', 'other'];
  const sound = [
    'guide/#setup',
    'guide#setup',
    'b.md#caf%C3%A9',
    'b.md#a%20b',
    'b.md#own-id',
    'b.md#html',
    'b.md#html:~:text=a',
    'api/x.html#y',
    'b.md#made-1',
  ];
  const templated = ['{{site.url}}/a', '$BASE/a', '%7B%7Burl%7D%7D', '@site/a.png'];
  const links = [...broken, ...sound, ...templated].map((url) => `    [text](${url})\n`).join('');
  const folder = await generated(
    scratch({
      'normark.yaml': {
        packs: { agents: { include: 'docs/a.*' } },
        links: { ignore: ['docs/api/**', '**/b.md#made-*'] },
      },
      'docs/a.md': `!!! note\n${links}\n<img src="{{ '/a b' | url }}">\n`,
      'docs/a.mdx': '[sound](other#top) <Card href={url} />\n',
      'docs/other.md': '',
      'docs/guide/README.md': '# Setup\n',
      'docs/b.md': '# Cafe\u0301\n\n<a id="a%20b"></a>\n\n## Two {#own-id}\n\n<h2>HTML</h2>\n',
    }),
  );
  assert.equal(
    await found(folder),
    broken.map((_, index) => `docs/a.md:${index + 2} link-broken`),
  );
  const mirror = folder.read('generated/agents/a.md');
  for (const url of [...templated, "{{ '/a b' | url }}"])
    assert.match(mirror.replace(/[("]/g, '«'), `«${url}`);
  assert.match(mirror, '    [text](../../docs/guide/#setup)');
});

test('`scan` prints the comment that fits the file', () => {
  const { tables } = scratch({ 'a.mdx': `# Plans\n\n${TABLE}`, 'b.md': `# Tiers\n\n${TABLE}` }).run(
    'scan a.mdx b.md',
  ).json;
  assert.match(tables[0].declaration, /^\{\/\* normark table: \w+ \*\/\}$/);
  assert.match(tables[1].declaration, /^<!-- normark table: \w+ -->$/);
});

test('`init` finds every site, though the README has a table too', () => {
  const pages = [
    'README.md',
    'apps/web/content/(a)/b.mdx',
    'site/pages/a.md',
    '.cursor/rules/a.mdc',
    'guides/a.mdx',
  ];
  const others = ['site/README.md', 'lib/NOTES.md', 'vendor/x/docs/a.md', 'out/docs/a.md'];
  const folder = scratch({
    ...Object.fromEntries([...pages, ...others].map((path) => [path, TABLE])),
    'site/mkdocs.yml': 'docs_dir: pages\n',
    '.gitignore': 'out\n',
  }).committed();
  assert.equal(
    folder
      .run('init')
      .json.tables.map(({ file }) => file)
      .sort(),
    pages.toSorted(),
  );
  assert.is(folder.run('check').json.counts.documents, pages.length);
});

test('time spent waiting does not count against a parse, and time spent working does', () => {
  const wait = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  assert.is(withinCpuTime(150, wait), 'timed-out');
  const spin = () => {
    for (;;);
  };
  assert.is(withinCpuTime(20, spin), undefined);
});

test.run();
