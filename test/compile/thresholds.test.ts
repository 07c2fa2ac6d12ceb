import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readRange } from '../../tools/compile/cells/range.js';
import { compiled } from '../support/compile.js';
import { changesOf, said } from '../support/diff.js';
import { settings } from '../support/random.js';
import { declared } from '../support/samples.js';

const ladder = (options, ...cells) =>
  declared(
    `classifier: C, ${options}`,
    'Size ; Result',
    ...cells.map((cell, index) => `${cell} ; r${index}`),
  );

test('ranges as people write them', () => {
  const read = [
    [{ below: 5 }, '< 5', '<5', 'under 5', 'Less than 5 days', 'n < 5'],
    [{ min: 5 }, '≥ 5', '>=5', '5+', '5+ days', '5 days or more', 'at least 5', '5%+', '[5, ...]'],
    [{ max: 100 }, 'up to 100', '≤ $100', '100 or less', 'at most 100%'],
    [{ above: 10_000 }, '> 10k', 'over $10,000', 'more than 10K'],
    [
      { min: 1, max: 3 },
      '1–3',
      '1 - 3',
      '1..3',
      '1 to 3 kg',
      'between 1 and 3',
      '1 ≤ x ≤ 3',
      '1%-3%',
      '1 kg - 3 kg',
      '1ms -3ms',
    ],
    [{ min: 500, max: 1100 }, '500-1.1k', '$500 – $1,100'],
    [{ min: -5, max: -1 }, '-5 to -1', '−5 – −1'],
    [{ above: 5, max: 10 }, '> 5 and ≤ 10', '>5, <=10', '(5, 10]', '5 < n <= 10', 'n > 5 && n <= 10'],
    [{ min: 0.5, below: 0.8 }, '0.5 to <0.8', '[0.5, 0.8)'],
    [10_000, '10k', '= 10000'],
  ];
  for (const [numbers, ...texts] of read)
    for (const text of texts) assert.equal(readRange(text)?.numbers, numbers, text);
  const refused = [
    '10-50k',
    '5-1',
    '5 s – 2 min',
    '> 5 if paid',
    '~5',
    '≠ 5',
    '1,000',
    '2026-01',
    '> 5 (high)',
    '1.2.3',
    '> 1,5',
    'a > 5 and b < 9',
    '> 9 and < 5',
  ];
  for (const text of refused) assert.is(readRange(text), undefined, text);
});

test('a column has one unit, and no prose', () => {
  const found = (...cells) => compiled(ladder('', ...cells)).found;
  assert.equal(found('≤ 1 day', '> 1 days'), []);
  assert.equal(found('< 5', '≥ 5%'), []);
  assert.equal(found('< 5 ms', '≥ 2 s'), ['5 cell-unreadable']);
  assert.equal(found('< 500', '≥ 2 s'), ['4 cell-unreadable']);
  assert.equal(found('< 5', '5–9', '10+ and paid'), ['6 cell-unreadable']);
  for (const cell of ['> 5 often', 'usually > 5'])
    assert.equal(found(cell, 'otherwise'), ['4 cell-unreadable']);
  assert.equal(found('> 5 days', 'otherwise'), []);
  assert.equal(found('age < 5', 'weight ≥ 5'), ['5 cell-unreadable']);
  assert.equal(found('< 5 or > 9', '5, 6, 7–9', '-'), []);
});

test('a gap between whole numbers says how to close it', () => {
  const cells = ['≤ 3', '4–9', '10+'];
  assert.match(compiled(ladder('', ...cells)).findings[0].help, '{ size: integer }');
  assert.equal(compiled(ladder('columns: { size: integer }', ...cells)).found, []);
});

test('diff sees a new unit and a new kind of number, but not a new spelling', () => {
  assert.equal(said(ladder('', '< 5 s', '-'), ladder('', 'under 5 s', '5 s or more')), []);
  assert.equal(said(ladder('', '< 5 s', '-'), ladder('', '< 5 ms', '-')), [
    "! the unit of the input 'size' changes from 's' to 'ms'",
  ]);
  assert.equal(said(ladder('', '< 5', '-'), ladder('columns: { Size: integer }', '≤ 4', '-')), [
    "! the input 'size' no longer takes fractions",
  ]);
});

const end = fc.integer({ min: -2, max: 8 }).map((half) => half / 2);
const range = fc.oneof(
  end.map((a) => [`< ${a}`, (n) => n < a]),
  end.map((a) => [`up to ${a}`, (n) => n <= a]),
  end.map((a) => [`> ${a}`, (n) => n > a]),
  end.map((a) => [`${a}+`, (n) => n >= a]),
  fc.tuple(end, fc.nat(3)).map(([a, width]) => [`${a} to ${a + width}`, (n) => n >= a && n <= a + width]),
);
const anything = fc.constant(['-', () => true]);
const tables = fc
  .tuple(
    fc.tuple(range, range),
    fc.array(fc.tuple(fc.oneof(range, anything), fc.oneof(range, anything)), { maxLength: 4 }),
  )
  .map(([first, rest]) => [first, ...rest]);
const textOf = (rows) =>
  declared(
    'classifier: C, result: R, inputs: [A, B], columns: { A: integer }',
    'A ; B ; R',
    ...rows.map(([a, b], index) => `${a[0]} ; ${b[0]} ; r${index}`),
  );
const QUARTERS = Array.from({ length: 45 }, (_, index) => index / 4 - 2.5);
const POINTS = QUARTERS.filter(Number.isInteger).flatMap((a) => QUARTERS.map((b) => ({ a, b })));
const winnerOf = (rows, { a, b }) => rows.findIndex((row) => row[0][1](a) && row[1][1](b));
const exampleIn = (message) => JSON.parse(/\{.*\}/.exec(message)[0].replace(/\b[ab]\b|size/g, '"$&"'));

test('gaps and dead rows agree with trying every input', () => {
  fc.assert(
    fc.property(tables, (rows) => {
      const winners = new Set(POINTS.map((point) => winnerOf(rows, point)));
      const dead = rows.flatMap((_, index) => (winners.has(index) ? [] : `${index + 4} rule-shadowed`));
      const { found, findings } = compiled(textOf(rows));
      assert.equal(
        found.filter((one) => !one.endsWith('overlap')),
        [...(winners.has(-1) ? ['2 rule-gap'] : []), ...dead],
      );
      if (winners.has(-1)) assert.is(winnerOf(rows, exampleIn(findings[0].message)), -1);
    }),
    settings(150),
  );
});

test('overlaps agree with trying every input', () => {
  fc.assert(
    fc.property(range, range, ([one, inOne], [other, inOther]) => {
      const has = (first, second) => QUARTERS.some((n) => inOne(n) === first && inOther(n) === second);
      const overlap = compiled(ladder('', one, other)).findings.find(({ code }) => code === 'rule-overlap');
      assert.is(overlap !== undefined, has(true, true) && has(true, false) && has(false, true));
      if (overlap) assert.ok([inOne, inOther].every((holds) => holds(exampleIn(overlap.message).size)));
    }),
    settings(150),
  );
});

test('diff agrees with trying every input', () => {
  fc.assert(
    fc.property(tables, tables, (before, after) => {
      const outcomes = (points) =>
        new Set(points.map((point) => `${winnerOf(before, point)} ${winnerOf(after, point)}`));
      const differing = POINTS.filter((point) => winnerOf(before, point) !== winnerOf(after, point));
      const examples = changesOf(textOf(before), textOf(after)).map(({ example }) => example);
      assert.equal(outcomes(examples), outcomes(differing));
    }),
    settings(100),
  );
});

test.run();
