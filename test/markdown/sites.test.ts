import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { placeOfRange } from '../../tools/data/source.js';
import { readDocument } from '../../tools/markdown/read.js';
import { spanIn } from '../../tools/markdown/text-runs.js';
import { compiled, namesIn } from '../support/compile.js';

const read = (text, file = 'a.md') => readDocument({ file, text }, 'prose');
const faults = (text, file) => read(text, file).findings.map(({ line, code }) => `${line} ${code}`);
const cell = (source, file) =>
  read(`| h |\n|---|\n| ${source} |\n\n[ref]: b.md#x\n`, file).blocks[0].rows[0].cells[0];
const indented = (text) => text.replace(/^(?=.)/gm, '    ');
const LIST = '<!-- normark list: Letter -->\n- a\n- b\n';

const CELLS = {
  'https://example.com/~ops/__init__.py': ['https://example.com/~ops/__init__.py'],
  'www.example.com/*a*/b\\_c?d=1&amp;e': ['www.example.com/*a*/b_c?d=1&e'],
  'https://a.com/&lt;id&gt; https://a.com/\\<id\\> https://a.com/\\*': [
    'https://a.com/<id> https://a.com/<id> https://a.com/*',
  ],
  'open{: .tag}': ['open'],
  '[open](a.md){ .button target="_blank" } now': ['open now'],
  '`{{< a >}}` `[[b]]`': ['{{< a >}} [[b]]'],
  '{:ok, value} {a=1} file{.min} [[1, 2]] List[[int]] {{ name }}': [
    '{:ok, value} {a=1} file{.min} [[1, 2]] List[[int]] {{ name }}',
  ],
  'open {{< badge "new" >}}': ['open', 'markup'],
  '{% if pro %}open{% endif %}': ['open', 'markup'],
  'open { #id }': ['open', 'markup'],
  '[[Open]] or [[orders\\|Shut]]': ['Open or Shut', 'markup'],
};
const MDX_CELLS = {
  "{'{'}id\\} <code>a</code><br />b {/* why */}": ['{id} a\nb'],
  '<Badge color="red">beta</Badge> `<!-- x -->`': ['beta <!-- x -->'],
  '<del>old</del>': ['old', 'strikethrough'],
  '<Check />': ['', 'markup'],
  '{limits.free} seats': ['seats', 'markup'],
};
for (const [file, cells] of Object.entries({ 'a.md': CELLS, 'a.mdx': MDX_CELLS })) {
  for (const [source, [text, alteration]] of Object.entries(cells)) {
    test(`in ${file}, the cell ${source}`, () =>
      assert.equal([cell(source, file).text, cell(source, file).alteration], [text, alteration]));
  }
}

test('a word is still found where markup was taken out before it', () => {
  assert.equal(spanIn(cell('one{: .a} two'), [4, 7]), { line: 3, column: 13, length: 3 });
});

test('an address ends with its cell in a row that has no spaces', () => {
  for (const file of ['a.md', 'a.mdx']) {
    const { blocks, links } = read(
      '|a|b|c|d|\n|-|-|-|-|\n|https://a.com/b|z|[r]|[x](x.md)|\n\n[r]: /r\n',
      file,
    );
    assert.equal(
      [blocks[0].damage, blocks[0].rows[0].cells.map(({ text }) => text), links.map(({ url }) => url)],
      [undefined, ['https://a.com/b', 'z', 'r', 'x'], ['x.md']],
    );
  }
});

test('a cell keeps where its links lead', () => {
  assert.equal(cell('[A](#a)[] or [`B`][ref]').links, [
    { range: [0, 1], url: '#a' },
    { range: [7, 8], url: 'b.md#x' },
  ]);
});

test('a Mermaid fence is a block, with the way back to the page', () => {
  const [{ type, anchor, source }] = read(
    '# Orders {#flow}\n\n> ```mermaid\n> graph\n>   a:::b\n> :::\n> ```\n',
  ).blocks;
  assert.equal([type, anchor, source.text], ['diagram', 'flow', 'graph\n  a:::b\n:::']);
  assert.equal(placeOfRange(source, [8, 9]), { file: 'a.md', line: 5, column: 5, length: 1 });
});

const WRAPPED = {
  'an admonition': `!!! note "Title"\n${indented(LIST)}- c\n`,
  'a folded one in a tab': `=== "A"\n\n${indented(`???+ tip\n\n${indented(LIST)}`)}\n=== "B"\n\n    - c\n`,
  'one that is named in Chinese': `!!! 注意\n\n${indented(LIST)}`,
  'one in a list': `1. Step\n\n${indented(`!!! note\n\n${indented(LIST)}`)}`,
  'one between lists': `+ c\n\n!!! note\n${indented(LIST)}+ d\n`,
  'a container': `:::note[Title]\n${LIST}:::\n:::tip\n- c\n:::\n`,
  'a block': `/// note | Title\n${LIST}///\n`,
  shortcodes: `{{< tab a >}}\n${LIST}{{< /tab >}}\n{{% tab b %}}\n- c\n{{% /tab %}}\n`,
  'Liquid tags': `{% tab a %}\n${LIST}{% endtab %}\n`,
  'an attribute list': `${LIST}{: .compact }\n`,
  'a MkDocs attribute list': `${LIST}{ .annotate }\n`,
};
for (const [name, text] of Object.entries(WRAPPED)) {
  test(`a list in ${name} has its own items, and no others`, () => {
    const { get, found } = compiled(text);
    assert.equal([found, namesIn(get('Letter'))], [[], ['a', 'b']]);
  });
}

test('markup in the middle of a block is refused', () => {
  assert.equal(compiled(`${LIST}{% if pro %}\n- c\n{% endif %}\n`).found, ['4 table-broken']);
  assert.equal(compiled(`${LIST}        {{< x >}}\n`).found, ['2 table-broken']);
  assert.equal(compiled('<!-- normark table: A -->\n| h |\n|-|\n| a |\n{{< x >}}\n| b |\n').found, [
    '6 table-broken',
  ]);
  assert.equal(compiled('<!-- normark list: A -->\n- [[Open]]\n- b\n').found, ['2 cell-unreadable']);
});

test('rows that markup would add, or that look like markup, are not dropped in silence', () => {
  const table = '<!-- normark table: A -->\nname | note\n-|-\nopen | one\n';
  for (const line of [
    '::: | two',
    '!!! bad | two',
    '=== "a" | two',
    '{% include rows.md %}',
    '--8<-- "rows"',
  ])
    assert.equal(compiled(`${table}${line}\n`).found, ['5 table-broken'], line);
  assert.equal(compiled(`${table}\n{% include more.md %}\n`).found, []);
  assert.equal(compiled(`${LIST}{{< include "items.md" >}}\n`).found, ['4 table-broken']);
  assert.equal(compiled(`${LIST}  {{ size }}\n  more\n`).found, ['3 cell-unreadable']);
});

test('a comment in a form that is not read is a finding, with the form to use', () => {
  const forms = [
    ['{/_ ', ' _/}'],
    ['{/\\* ', ' \\*/}'],
    ['{/**\n * ', '\n */}'],
    ['{\n// ', '\n}'],
    ['/* ', ' */'],
    ['<!– ', ' –>'],
    ['{{</* ', ' */>}}'],
    ['{#- ', ' -#}'],
    ['{% comment %} ', ' {% endcomment %}'],
    ['%% ', ' %%'],
  ];
  for (const [opening, closing] of forms) {
    const text = `${opening}normark table: A${closing}\n`;
    assert.equal(faults(text), ['1 comment-misplaced'], text);
    assert.match(read(text).findings[0].help, '`<!-- normark … -->`');
    assert.is(faults(text, 'a.mdx').length, 1, text);
    assert.equal(faults(`~~~\n${text}~~~\n`), []);
  }
});

test('a heading is found with or without its id', () => {
  for (const heading of ['Letters', 'Letters {#abc}']) {
    const { get } = compiled('# Letters {#abc}\n\n- a\n', [{ list: 'Letter', doc: 'a.md', heading }]);
    assert.equal(namesIn(get('Letter')), ['a']);
  }
});

test('MDX declares in its own comments, and in those of HTML, as Docusaurus allows', () => {
  const forms = [
    '{/* normark { table: A, key: B } */}',
    '{ /** normark table: A\n  key: B **/ }',
    `<Tabs>\n${indented('{/* normark\n  table: A\n  key: B\n*/}')}\n</Tabs>`,
    '# Title {#id}\n\n$x_{a b}$\n\n:::note{title="a b"}\n{/* normark { table: A, key: B } */}\n:::',
    '<!-- normark { table: A, key: B } -->\n\n<Tab />',
    '<br>\n\n<!-- normark { table: A, key: B } -->',
  ];
  for (const form of forms) {
    const { declarations, findings } = read(form, 'a.mdx');
    assert.equal([declarations.map(({ value }) => value), findings], [[{ table: 'A', key: 'B' }], []], form);
  }
});

test('an MDX comment that cannot work is a finding', () => {
  assert.equal(faults('Text {/* normark table: A */}', 'a.mdx'), ['1 declaration-invalid']);
  assert.equal(faults('{/* nomark table: A */}', 'a.mdx'), ['1 declaration-invalid']);
  assert.equal(faults('{/* normark table: A */ 1}', 'a.mdx'), ['1 comment-misplaced']);
  assert.equal(faults('{/* normark table: A */}\n\n<Tab>\n', 'a.mdx'), ['3 syntax-invalid']);
  assert.match(read('{/* normark region: A */}', 'a.mdx').findings[0].help, '`{/* /normark */}`');
});

test("a region's keys may be quoted", () => {
  for (const body of ['{ "region": "A" }', "'region': A", '{"as":"list","region":"A"}'])
    assert.is(read(`<!-- normark ${body} -->\n<!-- /normark -->\n`).regions[0].value.region, 'A');
});

const TITLES = {
  '+++\ntitle = "A \\u0026 B"\n# comment\n+++\n': 'A & B',
  '---\ntitle: "A \\u0026 B"\n---\n': 'A & B',
  '---\ntitle: A &\n  B\n---\n': 'A & B',
  '---\ntitle: A & B # why\n---\n': 'A & B',
  '---\nglobs: *.ts\ntitle: A & B\n---\n': 'A & B',
  '<div>\n<h1 align="center">\n\n<img src="a.png"> A &amp; <b>B</b>\n\n</h1>\n</div>\n\n# Later\n': 'A & B',
  '<!-- <h1>Old</h1> -->\n\n# A & B {#a}\n': 'A & B',
};
for (const [text, title] of Object.entries(TITLES))
  test(`the title of ${JSON.stringify(text)}`, () => assert.is(read(text).title, title));

test('`corpus_visible` is read or reported, in any front matter', () => {
  assert.is(read('+++\ncorpus_visible = false\n+++\n').corpusVisible.value, false);
  assert.is(read('---\nglobs: *.ts\ncorpus_visible: false\n---\n', 'a.mdc').corpusVisible.value, false);
  assert.equal(faults('+++\ntitle = a\ncorpus_visible = false\n+++\n'), ['2 syntax-invalid']);
  assert.equal(faults('+++\n[params]\ncorpus_visible = false\n+++\n'), ['3 value-ambiguous']);
  assert.equal(faults('---\nextra: { corpus_visible: false }\n---\n'), ['2 value-ambiguous']);
  assert.equal(faults('\n+++\ncorpus_visible = false\n+++\n'), ['1 syntax-invalid']);
  assert.equal(faults('---\ndescription: How to set corpus_visible\n# corpus_visible: false\n---\n'), []);
});

test('a page that asks to stay out of packs in a way that is not read is refused', () => {
  const forms = [
    '---\ncorpus_visible:false\n---\n',
    '---\ncorpus_visible: true\ncorpus-visible: false\n---\n',
    '{\n  "corpus_visible": false\n}\n',
    'title: A\ncorpus_visible: false\n\n# A\n',
    '<!-- corpus_visible: false -->\n',
  ];
  for (const text of forms) assert.equal(faults(text), ['1 syntax-invalid'], text);
  assert.equal(faults('export const meta = { corpus_visible: false };\n', 'a.mdx'), ['1 syntax-invalid']);
  assert.equal(faults('Write `{ corpus_visible: false }`:\n\n~~~\ncorpus_visible: false\n~~~\n'), []);
  assert.is(read('---\nglobs: *.ts\n"corpus_visible": no # mine\n---\n', 'a.mdc').corpusVisible.value, false);
});

test('a paragraph is refused for the number of its marks, and a table or a fence is not', () => {
  const marks = '*a_ '.repeat(300);
  assert.equal(faults(`# A\n\n${`${marks}\n`.repeat(200)}`), ['3 limit-exceeded']);
  assert.equal(faults('www.a_'.repeat(9000)), ['1 limit-exceeded']);
  assert.equal(faults(`<!-- normark list: A -->\n- ${'a, '.repeat(200_001)}`), ['2 limit-exceeded']);
  for (const text of [`|a|\n|-|\n${`|${marks}|\n`.repeat(200)}`, `~~~\n${marks.repeat(200)}\n~~~\n`])
    assert.equal(readDocument({ file: 'a.md', text }, 'outline').findings, []);
});

test.run();
