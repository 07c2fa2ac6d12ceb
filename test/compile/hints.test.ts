import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compiled } from '../support/compile.js';
import { declared } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const STATES = declared('table: State', 'Name', 'open', 'sent');
const FIELDS = declared('schema: Parcel', 'Field ; Type', 'state ; State');
const data = (language, text) =>
  `<!-- normark { data: D, conforms: Parcel } -->\n\`\`\`${language}\n${text}\n\`\`\`\n`;

const SLIPS = [
  ['snet', 'sent', declared('machine: M, states: State', 'From ; To', 'open ; `open`, **`@`**')],
  ['snet', 'sent', declared('machine: M, states: State', 'From ; To', 'open ; `@`')],
  ['snet', 'sent', declared('machine: M, states: State, terminal: "@"', 'From ; To', 'open ; sent')],
  ['Staet', 'State', declared('machine: M, states: "@"', 'From ; To', 'open ; sent')],
  ['snet', 'sent', declared('table: T, columns: { V: "State[]" }', 'K ; V', 'a ; open, "@"')],
  ['Staet', 'State', declared('table: T, columns: { V: "@[]" }', 'K ; V', 'a ; open')],
  ['strnig', 'string', declared('schema: F', 'Field ; Type', 'a ; `null \\| @[]`')],
  ['colunms', 'columns', declared('table: T, @: {}', 'K', 'a')],
  ['tabel', 'table', declared('@: T', 'K', 'a')],
  ['snet', 'sent', data('json', '{ "state": "@" }')],
  ['staet', 'state', data('json', '{ "@": "open" }')],
];

for (const [wrong, right, block] of SLIPS) {
  test(`the edit for ${wrong} corrects ${block.split('\n')[0]}`, () => {
    const page = (word) => [STATES, FIELDS, block.replace('@', word)].join('\n');
    const lines = page(wrong).split('\n');
    for (const { line, column, length, text } of compiled(page(wrong)).findings.flatMap(
      ({ edits = [] }) => edits,
    ))
      lines[line - 1] =
        lines[line - 1].slice(0, column - 1) + text + lines[line - 1].slice(column - 1 + length);
    assert.is(lines.join('\n'), page(right));
  });
}

test('there is no edit for an alias, or for a name that needs an escape', () => {
  for (const page of [
    declared('machine: M, states: [open, sent], aliases: { done: snet }', 'From ; To', 'open ; done'),
    declared('machine: M, states: [open, "a|bc"]', 'From ; To', 'open ; `a-bc`'),
  ]) {
    const [{ help, edits }] = compiled(page).findings;
    assert.match(help, 'did you mean');
    assert.is(edits, undefined);
  }
});

test('a duplicate, a conflict and a shadowed row point at the other place', () => {
  const relatedText = (page) =>
    compiled(page)
      .findings.flatMap(({ related = [] }) => related)
      .map(({ line, column }) => page.split('\n')[line - 1].slice(column - 1));
  assert.equal(relatedText(declared('table: T', 'K ; V', 'a ; 1', 'a ; 2')), ['a | 1 |']);
  assert.equal(relatedText(declared('table: T', 'K ; V ; v', 'a ; 1 ; 2')), ['V | v |']);
  assert.equal(relatedText('<!-- normark list: T -->\n- a\n\n<!-- normark { list: T } -->\n- b\n'), [
    'T -->',
  ]);
  assert.equal(relatedText(data('yaml', 'a: 1\na: 2')), ['a: 1']);
  assert.equal(relatedText(data('json', '{ "a": 1,\n"a": 2 }')), ['"a": 1,']);
  assert.equal(relatedText(declared('machine: M', 'From ; To ; Allowed', 'a ; b ; yes', 'a ; b ; no')), [
    '| a | b | yes |',
  ]);
  assert.equal(relatedText(declared('machine: M', 'From ; To ; Event', 'a ; b ; go', 'a ; c ; go')), [
    '| a | b | go |',
  ]);
  assert.equal(relatedText(declared('classifier: C', 'In ; Result', '- ; x', 'yes ; y')), ['| - | x |']);
});

test('text, JSON and SARIF show a related place', () => {
  const folder = scratch({
    'package.json': { normark: { docs: ['docs/*.md'] } },
    'docs/roles.md': '<!-- normark table: Role -->\n| Role |\n|-|\n| `admin` |\n| `guest` |\n| `admin` |\n',
  });
  assert.match(folder.text('check').stdout, '\n  see: docs/roles.md:4:4: the first is here\n');
  assert.equal(folder.run('check').json.diagnostics[0].related, [
    { file: 'docs/roles.md', line: 4, column: 4, length: 5, message: 'the first is here' },
  ]);
  assert.equal(JSON.parse(folder.text('check --format sarif').stdout).runs[0].results[0].relatedLocations, [
    {
      id: 0,
      physicalLocation: {
        artifactLocation: { uri: 'docs/roles.md' },
        region: { startLine: 4, startColumn: 4, endColumn: 9 },
      },
      message: { text: 'the first is here' },
    },
  ]);
});

test.run();
