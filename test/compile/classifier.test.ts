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
  '5 or more',
  'up to 5',
  'score > 5',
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

test('a slip among flags is refused', () => {
  assert.equal(classifier('', 'a ; Result', 'yes ; x', 'yse ; y').found, ['5 cell-unreadable']);
  assert.equal(classifier('', 'Country ; Result', "'NO' ; x", "'SE' ; y").found, []);
});

const rulesOf = (read) => read.get('C').rules.map(({ when, result }) => [...when, result]);

test('notes are no input, and are the result only if nothing else can be', () => {
  const roles = (...rows) => {
    const { inputs, resultHeader } = classifier('', ...rows).get('C');
    return [...inputs.map(({ header }) => header), resultHeader].join(' ');
  };
  assert.is(roles('# ; A ; Lane ; Notes', '1 ; yes ; x ; why', '2 ; no ; y ; why not'), 'A Lane');
  assert.is(roles('Score ; Description', '< 5 ; low', '5+ ; high'), 'Score Description');
  assert.is(roles('A ; B ; Meaning of it', 'yes ; no ; x'), 'A B Meaning of it');
  assert.is(roles('A ; B ; Description', 'yes ; no ; one', 'yes ; yes ; two'), 'A B Description');
  assert.is(roles('A ; Lane ; Reason', 'yes ; x ; It is a long story', 'no ; y ; -'), 'A Lane');
});

test('a second result is not taken for an input without a word', () => {
  const rows = ['Score ; Grade ; Action', '< 5 ; F ; repeat', '5+ ; A ; pass'];
  assert.ok(classifier('', ...rows).found.includes('2 cell-assumed'));
  assert.equal(classifier('inputs: Score', ...rows).found, []);
});

test('ranges in the last column are not taken for results without a word', () => {
  const rows = ['Grade ; Score', 'F ; < 5', 'A ; 5+'];
  assert.equal(
    [classifier('', ...rows).found, classifier('result: Grade', ...rows).found],
    [['2 cell-assumed'], []],
  );
});

test('the numbers of a grid are numbers', () => {
  assert.equal(rulesOf(classifier('', 'A \\ B ; 2', '3 ; 6')), [[[3], [2], 6]]);
  assert.equal(classifier('', 'A \\ B ; B: 1 ; 2 ; 3', 'x ; p ; q ; r').found, ['2 cell-assumed']);
});

test('a result may be a sentence, but not a choice', () => {
  assert.equal(rulesOf(classifier('', 'A ; Then', "- ; Set 'x', then 'y'")), [[undefined, 'Set x, then y']]);
  assert.equal(classifier('', 'A ; Then', "- ; 'x' or 'y'").found, ['4 cell-unreadable']);
});

test('X is anything in a truth table, and stays a value or a doubt elsewhere', () => {
  const table = classifier('', 'A ; B ; Out', '1 ; X ; p', '0 ; 1 ; q');
  assert.equal(rulesOf(table)[0], [['1'], undefined, 'p']);
  assert.match(table.findings[0].message, /a: "0", b: "0"/);
  assert.equal(rulesOf(classifier('', 'Axis ; Out', 'X ; p', 'Y1 ; q'))[0], [['X'], 'p']);
  assert.equal(classifier('', 'A ; Out', '✓ ; p', 'X ; q').found, ['5 cell-unreadable']);
});

test('"otherwise" takes the rest, unless a row below it names a value', () => {
  assert.is(classifier('', 'A ; B ; Out', 'p ; q ; x', 'Otherwise ; ; y').get('C').total, true);
  assert.equal(classifier('', 'A ; B ; Out', 'other ; yes ; x', 'p ; - ; y').found, ['4 cell-unreadable']);
});

test('a grid has one input down and one across', () => {
  const rows = ['Rare (1) ; Ignore ; - ; x', 'Often ; Watch ; Fix ; y'];
  const read = (corner, options = '') => classifier(options, `${corner} ; < 5 ; 5+ ; Notes`, ...rows);
  const names = (...given) =>
    read(...given)
      .get('C')
      .inputs.map(({ property }) => property);
  assert.equal(rulesOf(read('Odds \\ Cost')), [
    [['Rare (1)'], [{ below: 5 }], 'Ignore'],
    [['Often'], [{ below: 5 }], 'Watch'],
    [['Often'], [{ min: 5 }], 'Fix'],
  ]);
  assert.equal(read('Odds \\ Cost').found, ['2 rule-gap']);
  assert.equal(names('Cost → / Odds ↓'), ['odds', 'cost']);
  assert.equal(names('Risk', 'layout: grid'), ['row', 'column']);
  assert.equal(names('Risk', 'layout: grid, inputs: [Odds, Cost]'), ['odds', 'cost']);
  assert.equal(read('Risk', 'layout: grid, inputs: Odds').found, ['1 declaration-invalid']);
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
