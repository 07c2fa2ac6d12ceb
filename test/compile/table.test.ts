import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compiled, movesOf, namesIn } from '../support/compile.js';
import { declared } from '../support/samples.js';

const rowsOf = (text) =>
  compiled(text)
    .get('A')
    .members.map(({ name, values }) => [name, ...values]);
const BASE = declared('table: A', 'Key ; Value', 'a ; 1', 'b ; 2');

test('columns take their types, and an empty cell is false, null or an empty list', () => {
  const types = 'columns: { max size: number, PUBLIC: boolean, next: "A[]", parent: A }';
  const text = declared(
    `table: A, key: id, ${types}`,
    'Max Size ; ID ; Public ; Next ; Parent',
    "−1_000.5 ; 'a' ; ✅ Yes ; 'a', 'b' or c ; b",
    '— ; b ; ; - ; ',
    '; ; ; ;',
    '0x10 ; c ; NO ; a<br>b ; N/A',
  );
  assert.equal(rowsOf(text), [
    ['a', -1000.5, true, ['a', 'b', 'c'], 'b'],
    ['b', null, false, [], null],
    ['c', 16, false, ['a', 'b'], null],
  ]);
  assert.equal(
    compiled(text)
      .get('A')
      .columns.map(({ property }) => property),
    ['maxSize', 'public', 'next', 'parent'],
  );
});

test('only a Terminal column is typed without being asked', () => {
  assert.equal(rowsOf(declared('table: A', 'K ; Terminal? ; Paid ; Größe', 'a ; yes ; yes ; 1')), [
    ['a', true, 'yes', '1'],
  ]);
});

test('section rows are no keys, quotation marks are no part of one, and last prose may be left out', () => {
  const text = declared(
    'table: A',
    'Kind ; Size ; Notes',
    '**Fruit** ; ;',
    '"pear" ; 1 ; ripe',
    '**Nuts**',
    '\'"pecan"\' ; 2',
  );
  assert.equal(rowsOf(text), [
    ['pear', '1', 'ripe'],
    ['pecan', '2', ''],
  ]);
  assert.equal(compiled(text).found, []);
  assert.equal(compiled(`${declared('table: A', 'K ; Notes', 'a').trimEnd()}\nA remark.\n`).found, [
    '5 row-ragged',
  ]);
});

test('a lone cell that looks like the keys is one, until `sections` says otherwise', () => {
  const text = (options) => declared(`table: A, ${options}`, 'K ; V', '**Fruit** ;', '**pear** ; 1');
  assert.equal(compiled(text('')).found, ['4 cell-assumed']);
  assert.equal([compiled(text('sections: []')).found, rowsOf(text('sections: []')).length], [[], 2]);
  assert.equal(rowsOf(text('sections: Fruit')), [['pear', '1']]);
  assert.equal(compiled(text('sections: Nuts')).found, ['1 reference-unknown']);
});

test('marks are text only with a warning, and a condition is never a silent yes', () => {
  const rows = [
    'Action ; Guest ; Admin ; Notes',
    'read ; ✅ Allowed ; Yes (own only) ; no',
    'purge ; Not allowed ; ; no',
  ];
  const text = (options) => declared(`table: A, ${options}`, ...rows);
  assert.equal(compiled(text('')).found, ['2 column-untyped']);
  assert.equal(compiled(text('columns: { "*": boolean }')).found, ['4 cell-assumed']);
  assert.equal(compiled(text('columns: { "*": boolean }, prose: own only')).found, []);
  assert.equal(rowsOf(text('columns: { Admin: string, "*": boolean }')), [
    ['read', true, 'Yes (own only)', 'no'],
    ['purge', false, '', 'no'],
  ]);
  assert.equal(rowsOf(declared('table: A, columns: { "*": boolean }', 'K ; P ; Q', 'a ; x ; ')), [
    ['a', true, false],
  ]);
});

test('a footnote on a mark may be a condition too', () => {
  const text = `${declared('table: A, columns: { V: boolean }', 'K ; V', 'a ; ✅[^own]')}[^own]: Own only\n`;
  assert.equal(compiled(text).found, ['4 cell-assumed']);
});

test('a number that loses its last zero is named, unless it is quoted', () => {
  const found = (body) => compiled(`<!-- normark data: D -->\n\`\`\`yaml\n${body}\n\`\`\`\n`).found;
  assert.equal(found('python: [3.9, 3.10]\n1.20: old'), ['3 number-shortened', '4 number-shortened']);
  assert.equal(found('a: ["3.10", 1.0, 100, 3.10.1, v3.10] # 3.10'), []);
});

test('a machine may quote the keys of its table of states', () => {
  const text =
    declared('table: A', 'State', '`"a"`', '`"b"`') +
    declared('machine: M, states: A', 'From ; To', '`"a"` ; `"b"`');
  assert.is(movesOf(compiled(text).get('M')), 'a>b');
});

const DAMAGE = {
  'an extra cell': [BASE.replace('| 1 |', '| `x|y` |'), '4 row-ragged'],
  'a lost cell': [BASE.replace('| b | 2 |', '| b |'), '5 row-ragged'],
  'prose that touches the table': [`${BASE.trimEnd()}\nA note.\n`, '6 row-ragged'],
  'a blank line': [BASE.replace('| b', '\n| b'), '6 table-broken'],
  'a comment between rows': [BASE.replace('| b', '<!-- why -->\n| b'), '6 table-broken'],
  'an indented row': [BASE.replace('| b', '\n    | b'), '6 table-broken'],
  'a blank line, with no outer pipes': [`${BASE}c | 3\n`, '7 table-broken'],
  'a short row of dashes': [BASE.replace('|---|---|', '|---|'), '2 table-broken'],
  'no row of dashes': [BASE.replace('|---|---|\n', ''), '2 table-broken'],
  'merge markers': [
    BASE.replace('| b | 2 |', '<<<<<<< HEAD\n| b | 2 |\n=======\n| b | 3 |\n>>>>>>> other'),
    '5 table-broken',
  ],
  'a repeated key': [BASE.replace('| b', '| `a`'), '5 key-duplicate'],
  'a blank key': [BASE.replace('| b', '| '), '5 cell-unreadable'],
  'a key that Markdown changes': [BASE.replace('| b', '| __init__'), '5 cell-unreadable'],
  'a struck-out key': [BASE.replace('| b', '| ~~b~~'), '5 cell-unreadable'],
  'a text cell that Markdown changes': [BASE.replace('| 2', '| src/**/a/**/b'), '5 cell-altered'],
  'no rows': [declared('table: A', 'K'), '2 definition-empty'],
  'two headers with one property': [
    declared('table: A', 'K ; Max size ; max-size', 'a ; 1 ; 2'),
    '2 key-duplicate',
  ],
  'an unknown column': [declared('table: A, key: Nope', 'K', 'a'), '1 column-missing'],
  'an unknown type': [declared('table: A, columns: { V: nmber }', 'K ; V', 'a ; 1'), '1 type-unknown'],
  'a value outside its set': [
    declared('table: A, columns: { V: "A[]" }', 'K ; V', 'a ; a, z'),
    '4 reference-unknown',
  ],
  'a flag that is neither': [
    declared('table: A, columns: { V: boolean }', 'K ; V', 'a ; x'),
    '4 cell-unreadable',
  ],
  'one number written twice': [
    declared('table: A, columns: { K: integer }', 'K', '16', '0x10'),
    '5 key-duplicate',
  ],
  'a no among other words': [
    declared('table: A', 'K ; V', 'a ; own', 'b ; team', 'c ; No'),
    '2 column-untyped',
  ],
  'a key that is no number': [declared('table: A, columns: { K: integer }', 'K', '4xx'), '4 cell-unreadable'],
};
for (const [name, [text, expected]] of Object.entries(DAMAGE)) {
  test(`reports ${name}`, () => assert.equal(compiled(text).found, [expected]));
}

test('a number is never guessed', () => {
  for (const written of ['1,000', '1,5', '007', '10 MB', '9007199254740993', '1e999']) {
    assert.equal(
      compiled(declared('table: A, columns: { V: number }', 'K ; V', `a ; ${written}`)).found,
      ['4 cell-unreadable'],
      written,
    );
  }
});

test('a list gives its items, without glosses or the punctuation of a sentence', () => {
  const items = (text) => namesIn(compiled(`<!-- normark list: A -->\n${text}\n`).get('A'));
  assert.equal(items('- `a`: first\n- `b` (second)\n- plain words\n- [x] `c`'), [
    'a',
    'b',
    'plain words',
    'c',
  ]);
  assert.equal(items('1. cost;\n2. risk; and\n3. time.'), ['cost', 'risk', 'time']);
  assert.equal(items('One of `a`, `b` or `c`.'), ['a', 'b', 'c']);
  assert.equal(compiled('<!-- normark list: A -->\n- a\n  - b\n- a\n').found, [
    '3 cell-unreadable',
    '4 key-duplicate',
  ]);
  assert.equal(compiled('<!-- normark list: A -->\nNo spans.\n').found, ['2 definition-empty']);
});

test('data is read at its own lines, and may have to conform', () => {
  const schema = declared('schema: S, optional: none', 'Field ; Type', 'size ; integer');
  const data = (body) =>
    compiled(`${schema}> <!-- normark { data: D, conforms: S } -->\n> \`\`\`yaml\n> ${body}\n> \`\`\`\n`);
  assert.equal(data('size: 3').get('D').value, { size: 3 });
  assert.equal(
    data('size: big').findings.map(({ line, column, code }) => [line, column, code]),
    [[8, 9, 'field-invalid']],
  );
  assert.equal(data('size: [').found, ['8 syntax-invalid']);
});

test.run();
