import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRenames, mermaid, project, refusalOf, rename, table } from './support.js';

const LIST = '<!-- normark list: S -->\n';
const lines = (...rows) => `${rows.join('\n')}\n`;

async function renamedTable(target, newName, ...rows) {
  const head = '<!-- normark table: T -->\n';
  const folder = project({ 'a.md': head + lines(...rows) });
  const { diagnostics } = await rename(folder, target, newName);
  assert.equal(diagnostics, []);
  return folder.read('a.md').slice(head.length);
}

test('a new name is escaped or quoted as each syntax needs', async () => {
  const files = (inCode, bare, plain, single, double) => ({
    'a.md': [
      `${LIST}- \`«a»\`\n- b\n`,
      `<!-- normark { machine: M, states: S, initial: «a→${plain}» } -->`,
      table('From | To', `\`«a→${inCode}»\` | b`, `b | «a→${bare}»`),
    ].join('\n'),
    'fixtures/a.cases.yaml': `cases:\n  - { name: a, machine: M, path: ['«a→${single}»', b, "«a→${double}»"] }\n`,
    'fixtures/b.cases.json': `{ "cases": [{ "name": "a", "machine": "M", "path": ["«\\u0061→${double}»"] }] }`,
  });
  await assertRenames('S.a', 'x|y', files('x\\|y', 'x\\|y', 'x|y', 'x|y', 'x|y'));
  await assertRenames(
    'S.a',
    'it\'s: "x"',
    files('it\'s: "x"', 'it\'s: "x"', '"it\'s: \\"x\\""', 'it\'\'s: "x"', 'it\'s: \\"x\\"'),
  );
  await assertRenames('S.a', 'true', files('true', 'true', '"true"', 'true', 'true'));
  await assertRenames('S.a', '*x*', files('*x*', '\\*x\\*', '"*x*"', '*x*', '*x*'));
});

test('a bare name that would be read as grammar gets backticks', () =>
  assertRenames(
    'M.b',
    'none',
    `<!-- normark machine: M -->\n${table('From | To', 'a | «b→`none`»', 'c | a', 'a | c')}`,
  ));

test('a name that Mermaid cannot spell gets a title, and loses it again', async () => {
  const drawn = (options, id, last) =>
    `<!-- normark { machine: M${options} } -->\n${mermaid(`a --> ${id}`, 'state in {', `  ${id} --> c : b`, '}', `class ${id} hot${last}`)}`;
  await assertRenames(
    'M.b',
    'in-review',
    drawn('', '«b→in_review»', '«→\n  state "in-review" as in_review»'),
  );
  await assertRenames('M.b', 'on hold', drawn('', '«b→s1»', '«→\n  state "on hold" as s1»'));
  await assertRenames(
    'M.b',
    'on hold',
    drawn(', states: [a, «b», c]', '«b→on_hold»', '«→\n  state "on hold" as on_hold»'),
  );
  await assertRenames('M.on hold', 'b', drawn('', '«s1»', '«\n  state "on hold" as s1→»'));
});

test('a title is renamed only where it spells the name, and an id only where it does', async () => {
  const drawn = (title, id) =>
    `<!-- normark machine: M -->\n${mermaid(`state "${title}" as ${id}`, `a --> ${id}`)}`;
  await assertRenames('M.paid', 'sent', drawn('Once paid', '«paid»'));
  await assertRenames('M.paid', 'sent', drawn('«Paid→Sent»', '«paid»'));
  await assertRenames(
    'M.paid',
    'sent',
    `<!-- normark machine: M -->\n${mermaid('«paid» : «Paid→Sent»', 'a --> «paid»', 'a : Paid')}`,
  );
  await assertRenames('M.paid', 'say "x"', drawn('«paid→say #34;x#34;»', 's1'));
  await assertRenames('M.in-review', 'on-hold', drawn('«in-review»', '«in_review→on_hold»'));
  await assertRenames('M.in-review', 'sent', drawn('«in-review»', '«in_review»'));
});

test('a rename never merges a state with a composite state or a choice', async () => {
  const page = `<!-- normark machine: M -->\n${mermaid('state pick <<choice>>', 'a --> pick', 'pick --> b', 'pick --> c')}`;
  assert.match((await refusalOf('M.b', 'pick', page)).join(), 'rename-unsafe');
});

test('an aligned column grows and shrinks, and the others stay as they are', async () => {
  const narrow = ['| Key | Note  |', '| --- | ----- |', '| `a` | x \\| y|', '| b   |       |'];
  const wide = [
    '| Key      | Note  |',
    '| -------- | ----- |',
    '| `待機中` | x \\| y|',
    '| b        |       |',
  ];
  assert.fixture(await renamedTable('T.a', '待機中', ...narrow), lines(...wide));
  assert.fixture(await renamedTable('T.待機中', 'a', ...wide), lines(...narrow));
});

test('right and centred columns, rows without outer pipes, and spare width are kept', async () => {
  const pairs = [
    [
      ['|  Key |', '| ---: |', '|    a |', '| long |'],
      ['|    Key |', '| -----: |', '| longer |', '|   long |'],
    ],
    [
      ['| Key  |', '| :--: |', '|  a   |', '| long |'],
      ['|  Key   |', '| :----: |', '| longer |', '|  long  |'],
    ],
    [
      ['Key  | N', '-----|--', 'a    | 1', 'long | 2'],
      ['Key    | N', '-------|--', 'longer | 1', 'long   | 2'],
    ],
    [
      ['| Key    |', '|-|', '| a      |', '| b      |'],
      ['| Key       |', '|-|', '| longer    |', '| b         |'],
    ],
    [
      ['| Key |', '|---|', '| a |', '| abc |'],
      ['| Key |', '|---|', '| longer |', '| abc |'],
    ],
  ];
  for (const [before, after] of pairs)
    assert.fixture(await renamedTable('T.a', 'longer', ...before), lines(...after));
});

test('a cell with an emoji keeps its place, however its width was counted, and one that overflows is left', async () => {
  const before = ['| Key  |', '| ---- |', '| a    |', '| ⚠️ x |', '| 👩‍👩‍👧 y |', '| too long |'];
  const after = ['| Key    |', '| ------ |', '| longer |', '| ⚠️ x   |', '| 👩‍👩‍👧 y   |', '| too long |'];
  assert.fixture(await renamedTable('T.a', 'longer', ...before), lines(...after));
});

test('line endings, a byte order mark, UTF-16 and a symbolic link are kept', async () => {
  const text = (name, title) =>
    `\ufeff😀\r\n\n> <!-- normark machine: M -->\r\n> \`\`\`mermaid\r\n> stateDiagram-v2\r\n>   a --> ${name}${title}\r\n> \`\`\`\r\n`;
  const encodings = [
    (one) => Buffer.from(one),
    (one) => Buffer.from(one, 'utf16le'),
    (one) => Buffer.from(one, 'utf16le').swap16(),
  ];
  for (const encode of encodings) {
    const folder = project({ 'pages/a.md': encode(text('b', '')) });
    folder.link('docs/a.md', '../pages/a.md');
    assert.equal((await rename(folder, 'M.b', 'c-d')).diagnostics, []);
    assert.equal(readFileSync(folder.at('pages/a.md')), encode(text('c_d', '\r\n>   state "c-d" as c_d')));
  }
});

test.run();
