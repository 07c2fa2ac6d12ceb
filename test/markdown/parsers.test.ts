import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseMarkdown } from '../../tools/markdown/parse.js';
import { readDocument } from '../../tools/markdown/read.js';
import { awkwardText, markdown, settings } from '../support/random.js';
import { holdToRemark } from '../support/remark.js';

const details = fc.constantFrom('outline', 'blocks', 'prose');
const pagesOf = (fragments) =>
  fc
    .array(fc.tuple(fc.constantFrom(...fragments), fc.constantFrom('\n', '\n\n', '\n\n')), {
      maxLength: 20,
      size: 'max',
    })
    .map((parts) => parts.flat().join(''));

/** A block on which the parsers disagree is refused, which must stay rare. */
function comparePages(file, texts, runs) {
  let refused = 0;
  const property = fc.property(texts, details, fc.constantFrom(1, 16_000), (text, detail, size) => {
    if (!holdToRemark({ file, text }, detail, size)) refused += 1;
  });
  fc.assert(property, settings(runs));
  assert.ok(refused < settings(runs).numRuns / 50, `${refused} pages were refused`);
}

test('the two parsers together read every page as remark alone does', () =>
  comparePages('a.md', markdown, 1500));

test("so they do with a site's markup", () => {
  const blocks = [
    '- 😀 a\n- b',
    '| a |\n|-|\n| [ref] |',
    '<!-- normark list: C -->',
    '[ref]: b.md',
    'Prose',
    '```yaml\n:::\n```',
    ':::',
    '{{< c >}}',
  ];
  const indented = (opening) => (text) => `${opening}\n${text.replace(/^/gm, '    ')}\n`;
  const notes = blocks.map(indented('!!! note "A"'));
  comparePages('a.md', pagesOf([...blocks, ...notes, ...notes.map(indented('=== "B"'))]), 400);
});

test('so they do with any cells, plain or not, in rows of any length', () => {
  const plain = fc.constantFrom('', ' ', 'a', ' Two  words, (1/2). ', ' www.a.com/x ', ' 😀 ');
  const cells = fc.array(fc.oneof(plain, plain, awkwardText), { minLength: 1, maxLength: 4 });
  const edge = fc.constantFrom('|', '|', '');
  const row = fc
    .tuple(edge, cells, edge)
    .map(([left, all, right]) => left + all.join('|').replaceAll('\n', '') + right);
  comparePages(
    'a.md',
    fc.array(row, { maxLength: 4 }).map((rows) => `| h | i |\n|-|-|\n${rows.join('\n')}\n`),
    500,
  );
});

test('so they do in MDX', () => {
  const table = '| a | b |\n|---|---|\n| {"x"} <B>y</B> | [ref] <br /> |';
  const inTab = (text) => `<Tab href="a.md">\n${text.replace(/^/gm, '    ')}\n</Tab>`;
  const blocks = [
    '{/* normark table: A */}',
    '{/* normark region: A */}',
    '{/* /normark */}',
    table,
    '- a\n- `b`',
    '```yaml\na: 1\n```',
    'Prose {1}.',
    '## Two {#id}',
    ':::',
    '[ref]: b.md',
  ];
  comparePages('a.mdx', pagesOf([...blocks, ...blocks.map(inTab), inTab(`${blocks[0]}\n${table}`)]), 300);
});

test("a link's range holds its destination, and nothing else", () => {
  const forms = [
    (label, url) => `[${label}](${url})`,
    (label, url) => `![${label}]( ${url} "t)" )`,
    (label, url) => `[a${label}]: ${url}`,
  ];
  const urls = fc.constantFrom('a.md', '<a b.md>', 'a(b).md', 'a\\).md', 'a].md', 'é😀.md#x');
  const property = fc.property(fc.constantFrom(...forms), awkwardText, urls, (form, label, url) => {
    const text = form(label.replaceAll('\n', ' '), url);
    const { links } = readDocument({ file: 'a.md', text }, 'outline');
    for (const { url, range } of links)
      assert.is(parseMarkdown(`[a](${text.slice(...range)})`).children[0].children[0].url, url);
    if (/^[\w ]*$/.test(label)) assert.is(links.length, 1);
  });
  fc.assert(property, settings(1000));
});

test('a document survives JSON, as the cache needs', () => {
  const property = fc.property(markdown, (text) => {
    const document = readDocument({ file: 'a.md', text }, 'prose');
    assert.equal(JSON.parse(JSON.stringify(document)), document);
  });
  fc.assert(property, settings(300));
});

test.run();
