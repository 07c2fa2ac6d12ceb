import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { validate } from '../../../tools/compile/schema/validate.js';
import { changesOf, modelOf, said } from '../../support/diff.js';
import { settings } from '../../support/random.js';
import { declared } from '../../support/samples.js';

const schema = (options, ...rows) => declared(`schema: ${options}`, 'Field ; Type ; Required', ...rows);
const levels = (...names) => declared('table: Level', 'Level', ...names);

test('a field is breaking when it refuses a value that was valid', () => {
  const before = schema('S', 'a ; string ; yes', 'b ; integer ; no', 'c ; number ; yes', 'gone ; any ; no');
  const after = schema(
    'S',
    'a ; string ; no',
    'b ; number ; yes',
    'c ; integer ; yes',
    'd ; any ; no',
    'e ; any ; yes',
  );
  assert.equal(said(before, after), [
    "! the field 'gone' is removed",
    "the optional field 'd' is added, as 'any'",
    "! the required field 'e' is added, as 'any'",
    "'a' is now optional",
    "! 'b' is now required",
    "'b' changes its type from 'integer' to 'number'",
    "! 'c' changes its type from 'number' to 'integer'",
  ]);
});

test('in an open schema, it is the new field that narrows and the lost one that widens', () => {
  assert.equal(
    said(schema('S, open: true', 'a ; string ; yes'), schema('S, open: true', 'b ; string ; no')),
    [
      "the field 'a' is removed, and takes any value",
      "! the optional field 'b' is added, as 'string', where any value was allowed",
    ],
  );
});

test('a field changes with the table that it names, but not with how its type is written', () => {
  const named = schema('S', 'a ; Level ; yes');
  assert.equal(said(levels('x', 'y') + named, levels('x', 'z') + named).slice(2), [
    "! 'a' no longer takes 'y', and now takes 'z'",
  ]);
  assert.equal(said(levels('x', 'y') + named, levels('y', 'x') + schema('S', 'a ; "y" or "x" ; yes')), []);
  assert.equal(said(schema('S', 'a ; int or null ; yes'), schema('S', 'a ; null or integer ; yes')), []);
});

test('schemas of other names are compared by their structure, even recursive ones', () => {
  const trees = (type) =>
    schema('Tree', 'next ; Tree[] ; yes', 'size ; integer ; no') +
    schema('Twin', 'next ; Twin[] ; yes', `size ; ${type} ; no`);
  const retype = (type) =>
    said(trees(type) + schema('S', 'a ; Tree ; yes'), trees(type) + schema('S', 'a ; Twin ; yes'));
  assert.equal(retype('integer'), []);
  assert.equal(retype('number'), ["'a' changes its type from 'Tree' to 'Twin'"]);
  assert.equal(retype('string'), ["! 'a' changes its type from 'Tree' to 'Twin'"]);
});

test('the verdict agrees with the validator on every kind of value', () => {
  const types = [
    'string',
    'number',
    'integer',
    'datetime',
    'any',
    '"x"',
    '"x" or null',
    'string or null',
    'integer[]',
    '(number or string)[]',
    'number[] or string[]',
    'any[]',
    'u8',
    'number (> 0)',
    '1 or 2',
    'date',
    'object',
    'map(int)',
  ];
  const field = fc.option(fc.tuple(fc.constantFrom(...types), fc.constantFrom('yes', 'no')));
  const version = fc
    .tuple(fc.boolean(), field)
    .map(([open, own]) =>
      schema(`S, open: ${open}`, 'fixed ; null ; no', ...(own ? [`a ; ${own.join(' ; ')}`] : [])),
    );
  const samples = [
    'x',
    'y',
    1,
    1.5,
    '2026-01-01T00:00:00Z',
    null,
    true,
    [],
    [1],
    [1.5],
    ['x'],
    [1, 'x'],
    [null],
    ...[0, -1, 3, 300, '2026-01-01', {}, { k: 1 }, { k: 'x' }],
  ];
  const values = [{}, ...samples.map((a) => ({ a }))].flatMap((value) => [value, { ...value, extra: 1 }]);
  const verdicts = (text) => {
    const model = modelOf(text);
    return values.map((value) => validate(value, model.definitions.get('S'), model).length === 0);
  };
  fc.assert(
    fc.property(version, version, (before, after) => {
      const [changes, old, fresh] = [changesOf(before, after), verdicts(before), verdicts(after)];
      assert.is(
        changes.some(({ breaking }) => breaking),
        old.some((isValid, index) => isValid && !fresh[index]),
      );
      assert.ok(changes.length > 0 || String(old) === String(fresh));
    }),
    settings(300),
  );
});

test('the order in which a description lists the values of an enum is no change', () => {
  const kinds = (cell) => declared('schema: S', 'Field ; Description', `kind ; ${cell}`);
  assert.equal(said(kinds('`x`, `y` or `z`'), kinds('`z`, `y`, or `x`')), []);
  assert.equal(said(kinds('`x`, `y` or `z`'), kinds('`x` or `y`')), ["! 'kind' no longer takes 'z'"]);
});

test('a field that changes to another schema is breaking if that one requires more', () => {
  const page = (type, ...rows) =>
    [
      schema('S', `a ; ${type} ; yes`),
      schema('Old', 'x ; string ; yes', 'y ; string ; no'),
      schema('New', 'x ; string ; yes', ...rows),
    ].join('\n');
  const change = (...rows) => said(page('Old', ...rows), page('New', ...rows));
  const message = "'a' changes its type from 'Old' to 'New'";
  assert.equal(change('y ; string ; no', 'z ; string ; no'), [message]);
  assert.equal(change('y ; string ; yes'), [`! ${message}`]);
  assert.equal(change('y ; string ; no', 'z ; string ; yes'), [`! ${message}`]);
});

test('a changed default is breaking, and an edit is seen in any column', () => {
  const page = (cells) =>
    declared('schema: S, types: { a: integer }', 'Field ; Type ; Default ; Since ; Max', `a ; ${cells}`);
  const edit = (cells) => said(page('count ; 3 ; v1 ; 9'), page(cells));
  assert.equal(edit("count ; '3' ; v1 ; 9"), []);
  assert.equal(edit('count ; 4 ; v1 ; 9'), ["! the default of 'a' changes from '3' to '4'"]);
  assert.equal(edit('size ; 3 ; v1 ; 9'), ["the text under 'Type' for 'a' changes from 'count' to 'size'"]);
  assert.equal(edit('count ; 3 ; v2 ; 9'), ["the text under 'Since' for 'a' changes from 'v1' to 'v2'"]);
  assert.equal(edit('count ; 3 ; v1 ; 8'), [
    "! 'a' changes its type from 'integer (≤ 9)' to 'integer (≤ 8)'",
  ]);
});

test('a field within another is compared under its path', () => {
  const before = schema('S', 'pets[].age ; integer ; yes');
  assert.equal(
    said(before, schema('S', 'pets[].age ; u8 ; yes', 'site ; object ; no', 'site.url ; url ; yes')),
    [
      "the optional field 'site' is added, as 'object'",
      "! 'pets[].age' changes its type from 'integer' to 'integer (0 to 255)'",
    ],
  );
});

test.run();
