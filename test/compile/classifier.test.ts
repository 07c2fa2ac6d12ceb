import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compiled } from '../support/compile.js';
import { settings } from '../support/random.js';
import { declared } from '../support/samples.js';

const classifier = (options, ...rows) => compiled(declared(`classifier: C, ${options}`, ...rows));

test('cells are flags, values, lists or anything', () => {
  const read = classifier(
    'result: Lane, inputs: [is urgent, Size]',
    'Is urgent ; Size ; Lane ; Notes',
    "✓ ; any ; 'fast' (paged) ; x",
    'No ; small, medium ; slow ; y',
  );
  assert.equal(
    read.get('C').rules.map(({ when, result }) => [when, result]),
    [
      [[[true], undefined], 'fast'],
      [[[false], ['small', 'medium']], 'slow'],
    ],
  );
  assert.equal(read.found, []);
});

test('a gap and a dead row each come with an example', () => {
  const { findings } = classifier('', 'a ; b ; Result', 'yes ; - ; x', 'no ; yes ; y', 'yes ; no ; z');
  assert.equal(
    findings.map(({ line, message }) => `${line} ${message}`),
    [
      '2 no row of C matches { a: false, b: false }',
      '6 this row can never win: { a: true, b: false }, for one, matches line 4 first',
    ],
  );
});

test('a typed input has all the values of its type', () => {
  const text = (value) =>
    `${declared('classifier: C, columns: { size: Size }', 'Size ; Result', `${value} ; x`)}<!-- normark list: Size -->\n- small\n- large\n`;
  assert.match(compiled(text('small')).findings[0].message, /size: "large"/);
  assert.equal(compiled(text('tiny')).found, ['4 reference-unknown']);
});

test('a closing dash means the values that the column does not list', () => {
  const read = classifier('', 'Method ; Result', 'GET ; cache', '- ; forward');
  assert.equal([read.found, read.get('C').inputs[0].open, read.get('C').total], [[], true, true]);
});

for (const cell of [
  '> 5',
  "'>= 5'",
  '1-5',
  'not admin',
  'otherwise',
  'default',
  '5xx',
  '',
  '1,000',
  'only when the owner agrees',
  'Small',
]) {
  test(`refuses the condition "${cell}"`, () =>
    assert.equal(classifier('', 'a ; Result', 'small ; x', `${cell} ; y`).found, ['5 cell-unreadable']));
}

test('a slip among flags, and a Notes column in the place of the result, are refused', () => {
  assert.equal(classifier('', 'a ; Result', 'yes ; x', 'yse ; y').found, ['5 cell-unreadable']);
  assert.equal(classifier('', 'a ; Result ; Notes', 'yes ; x ; why').found, [
    '2 cell-unreadable',
    '2 cell-unreadable',
  ]);
  assert.equal(classifier('', 'Country ; Result', "'NO' ; x", "'SE' ; y").found, []);
});

test('the analysis agrees with trying every input', () => {
  const inputs = Array.from({ length: 16 }, (_, bits) =>
    [1, 2, 4, 8].map((bit) => (bits & bit ? 'yes' : 'no')),
  );
  const row = fc.array(fc.constantFrom('yes', 'no', '-', '-'), { minLength: 4, maxLength: 4 });
  const property = fc.property(fc.array(row, { minLength: 1, maxLength: 8 }), (rows) => {
    const winners = inputs.map((input) =>
      rows.findIndex((cells) => cells.every((cell, index) => cell === '-' || cell === input[index])),
    );
    const dead = rows.flatMap((_, index) => (winners.includes(index) ? [] : `${index + 4} rule-shadowed`));
    const { found } = classifier(
      '',
      'a ; b ; c ; d ; Result',
      ...rows.map((cells) => `${cells.join(' ; ')} ; x`),
    );
    assert.equal(found, [...(winners.includes(-1) ? ['2 rule-gap'] : []), ...dead]);
  });
  fc.assert(property, settings(200));
});

test.run();
