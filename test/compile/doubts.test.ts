import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compiled } from '../support/compile.js';
import { declared } from '../support/samples.js';

const codesOf = (declaration, rows) =>
  compiled(declared(declaration, ...rows)).findings.map(({ code }) => code);

/** For each kind: the warning, the option that settles it, and a table that may be meant in two ways. */
const DOUBTS = {
  schema: [
    ['cell-assumed', 'optional: [a]', 'Field ; Required', 'a ; Yes (create)'],
    ['cell-assumed', 'prose: [since v2]', 'Field ; Required', 'a ; ✅ (since v2)'],
    ['cell-assumed', 'optional: [a]', 'Field ; Type ; Required', 'a ; string (optional) ; yes'],
    ['cell-assumed', 'optional: [a]', 'Field ; Type ; Required ; Description', 'a ; int ; ; Required. An id'],
    ['required-assumed', 'optional: [b]', 'Field ; Type ; Notes', 'a? ; int ;', 'b ; int ; Defaults to 3'],
    ['column-unread', 'prose: ["3 (6 in CI)"]', 'Field ; Default', 'a ; 3 (6 in CI)'],
    ['column-unread', 'prose: [auto-derived]', 'Field ; Default', 'a ; auto-derived'],
    ['column-unread', 'prose: [Values]', 'Field ; Values', "a? ; 'x', 'y' (or your own)"],
    ['column-unread', 'prose: [Values]', 'Field ; Values', 'a? ; letters, digits'],
    ['column-unread', 'prose: [Values]', 'Field ; Type ; Values', "a? ; string ; 'host:port'"],
    ['cell-assumed', 'types: { a: any }', 'Field ; Type', "a? ; 'text' or 'json'"],
    ...['↳ url', "'APP_*'", "'--out <dir>'", "'-v, --verbose'", '...'].map((name) => [
      'cell-assumed',
      'nested: false',
      'Field ; Required',
      `${name} ; no`,
    ]),
  ],
  classifier: [
    ['column-untyped', 'columns: { Allowed: boolean }', 'Admin ; Allowed', 'yes ; Yes', 'no ; No'],
    ['column-untyped', 'columns: { Result: boolean }', 'Role \\ Act ; Read ; Purge', 'guest ; ✅ ; ❌'],
    ['cell-assumed', 'columns: { Min score: number }', 'Min score ; Grade', '90 ; A', 'otherwise ; B'],
    ['cell-assumed', 'columns: { Version: number }', 'Version ; Plan', '< 3.10 ; old', '≥ 3.10 ; new'],
  ],
  table: [
    ['cell-assumed', 'prose: [Action]', 'Action ; Owner', "'read', 'write' ; Ann"],
    ['cell-assumed', 'prose: [Action]', 'Action ; Owner', "'read' (any page) ; Ann"],
    ['column-untyped', 'columns: { "*": boolean }', 'Action ; Admin ; Guest', 'read ; 🟢 ; 🔴'],
    ['column-untyped', 'columns: { "*": boolean }', 'Flag ; Live', 'a ; Enabled', 'b ; Disabled'],
  ],
};

for (const [kind, doubts] of Object.entries(DOUBTS)) {
  for (const [code, option, ...rows] of doubts) {
    test(`${kind}: "${rows.at(-1)}" gets ${code} until ${option} settles it`, () => {
      assert.equal(codesOf(`${kind}: X`, rows), [code]);
      assert.equal(codesOf(`${kind}: X, ${option}`, rows), []);
    });
  }
}

test('what only looks like those gets no warning', () => {
  assert.equal(
    codesOf('schema: X', ['Field ; Default', "'--out' ; 3600 (1 hour)", 'b ; 5 (in seconds)']),
    [],
  );
  assert.equal(codesOf('schema: X', ['Field ; Type', 'a? ; text or null', 'pets[*].age? ; int']), []);
  assert.equal(codesOf('classifier: X', ['Admin ; Verdict', 'yes ; allow', 'no ; deny']), []);
  assert.equal(
    codesOf('table: X', ['Action ; Mode', "Run 'make' ; on", 'Edit (own) ; off', 'Stop ; auto']),
    [],
  );
});

test('a description may end with its label', () => {
  const text = declared(
    'schema: X',
    'Field ; Type ; Description',
    'a ; int ; An id. Required.',
    'b ; int ; A size',
  );
  assert.equal(
    compiled(text)
      .get('X')
      .fields.map(({ required }) => required),
    [true, false],
  );
});

test('on and off are read in a column typed as boolean', () => {
  const text = declared(
    'table: X, columns: { "*": boolean }',
    'Flag ; A ; B',
    'a ; On ; ○',
    'b ; disabled ; ●',
  );
  assert.equal(
    compiled(text)
      .get('X')
      .members.map(({ values }) => values),
    [
      [true, false],
      [false, true],
    ],
  );
});

test('ranges after a label are suggested as its input', () => {
  const text = declared(
    'classifier: X',
    'Tier ; Score ; Action',
    'low ; < 5 ; wait',
    'high ; 5 and older ; act',
  );
  const { help } = compiled(text).findings.find(({ code }) => code === 'cell-assumed');
  assert.match(help, 'inputs: [Score], result: Tier');
});

test.run();
