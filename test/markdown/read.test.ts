import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readDocument } from '../../tools/markdown/read.js';

const read = (text) => readDocument({ file: 'a.md', text }, 'prose');
const faults = (text) => read(text).findings.map(({ line, code }) => `${line} ${code}`);
const cell = (source) => read(`| h |\n|---|\n| ${source} |\n\n[^1]: note\n`).blocks[0].rows[0].cells[0];

const CELLS = {
  '**bold** and [linked](x.md)': ['bold and linked'],
  'one<br>two <BR/> three': ['one\ntwo\nthree'],
  '<a name="x"></a> key <!-- why -->': ['key'],
  '`a\\|b` &amp; c\\_d': ['a|b & c_d'],
  '` padded `[^1]': ['padded'],
  _none_: ['none'],
  '**a**, **b**': ['a, b'],
  '2 * 3 * 4': ['2 * 3 * 4'],
  __init__: ['init', 'emphasis'],
  'src/**/a/**/b': ['src//a//b', 'emphasis'],
  '**/test/**': ['/test/', 'emphasis'],
  '*.test.*': ['.test.', 'emphasis'],
  'Array<string>': ['Array', 'tag'],
  '~~old~~': ['old', 'strikethrough'],
  'ze\u200bro': ['ze\u200bro', 'invisible'],
};
for (const [source, [text, alteration]] of Object.entries(CELLS)) {
  test(`the cell ${source}`, () =>
    assert.equal([cell(source).text, cell(source).alteration], [text, alteration]));
}

test('a declaration may be one key, a flow mapping or several lines, in any container', () => {
  const forms = [
    '<!-- normark { table: A, key: B } -->',
    '<!--Normark\ntable: A\nkey: B\n-->',
    '<!-- normark table: A\n     key: B -->',
    '> <!-- normark\n>   table: A\n>   key: B\n> -->',
    '1. text\n\n   <!-- normark: { table: A,\n     key: B } -->',
  ];
  for (const form of forms)
    assert.equal(
      read(form).declarations.map(({ value }) => value),
      [{ table: 'A', key: 'B' }],
      form,
    );
});

test('comments in code are examples', () => {
  const comment = '<!-- normark table: A -->';
  const document = read(`~~~\n${comment}\n~~~\n\n\`${comment}\`\n\n\\${comment}\n`);
  assert.equal([document.declarations, document.findings], [[], []]);
});

test('a comment that was meant for normark is never passed over', () => {
  for (const text of [
    '\n    <!-- normark table: A -->',
    '<pre>\n<!-- normative -->\n</pre>',
    '\n{/* normark table: A */}',
    '\n[//]: # (normark ignore)',
    '\n{# normark ignore #}',
  ])
    assert.equal(faults(text), ['2 comment-misplaced'], text);
  assert.equal(faults('<!-- nomark table: A -->'), ['1 declaration-invalid']);
  assert.equal(faults('Text <!-- normark table: A --> text'), ['1 declaration-invalid']);
  assert.equal(faults('<details>\n<!-- normark table: A -->\n| a |\n|-|'), ['2 declaration-invalid']);
  assert.equal(faults('<!-- normark table: A\n\n| a |\n|-|'), ['1 declaration-invalid']);
  assert.equal(faults('\n<!-- normark\ntable: A\nkey: [\n-->'), ['4 syntax-invalid']);
  assert.match(read('<!-- normark table: A, key: B -->').findings[0].help, /braces/);
  assert.equal(faults('<!-- markdownlint-disable -->\n<!-- normark.yaml has more -->'), []);
});

test('region markers pair only in order and in one container', () => {
  const [open, close] = ['<!-- normark region: a -->\n', '<!-- /normark -->\n'];
  assert.equal(faults(open + open + close), ['1 region-unclosed']);
  assert.equal(faults(`${open}\`\`\`\n${close}`), ['1 region-unclosed']);
  assert.equal(faults(`> ${open}\n${close}`), ['1 region-unclosed', '3 region-invalid']);
});

test("anchors follow GitHub's rules", () => {
  const text = '# A & B\n## A & B\n## `code_x` 2.1?\n## Größe 字\n<a id="Own"></a>\n\nSetext\n---\n';
  assert.equal(read(text).anchors, ['a--b', 'a--b-1', 'code_x-21', 'größe-字', 'setext', 'Own']);
});

test('front matter is faulted only where it could hide corpus_visible', () => {
  assert.equal(faults('---\ntitle: a: b\n---\n'), []);
  assert.equal(faults('---\ntitle: a: b\ncorpus_visible: false\n---\n'), ['2 syntax-invalid']);
  assert.equal(faults('<!-- normative -->\n---\ncorpus_visible: false\n---\n'), ['1 syntax-invalid']);
  assert.equal(faults('---\ncorpus_visible: perhaps\n---\n'), ['2 value-ambiguous']);
  assert.is(read('---\nCorpus-Visible: No\n---\n').corpusVisible.value, false);
});

test('nesting is allowed up to 100 levels', () => {
  assert.equal(faults(`${'> '.repeat(100)}a`), []);
  assert.equal(faults(`\n${'> '.repeat(101)}a`), ['2 limit-exceeded']);
  assert.equal(faults(Array.from({ length: 101 }, (_, depth) => `${'  '.repeat(depth)}- a`).join('\n')), [
    '101 limit-exceeded',
  ]);
  assert.equal(faults(`${'!['.repeat(3000)}a${'](b)'.repeat(3000)}`), ['1 limit-exceeded']);
  assert.equal(faults(`${'**'.repeat(150)}a${'**'.repeat(150)}`), ['1 limit-exceeded']);
  assert.equal(
    faults(`\`\`\`\n${'['.repeat(200)}${']'.repeat(200)}\n\`\`\`\n\n${'[0, 1) '.repeat(200)}]`),
    [],
  );
});

test.run();
