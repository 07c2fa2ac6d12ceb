import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changesOf, said } from '../../support/diff.js';
import { settings } from '../../support/random.js';
import { declared } from '../../support/samples.js';

const route = (...rows) => declared('classifier: Route', 'Risky ; Blocked ; Result', ...rows);
const ROUTE = route('yes ; - ; gated', '- ; yes ; waiting', '- ; - ; free');
const byMethod = (...rows) => declared('classifier: Cache', 'Method ; Result', ...rows);

test('rows that decide alike are no change, in whatever order and form', () => {
  assert.equal(
    said(ROUTE, route('no ; no ; free', 'no ; yes ; waiting', 'yes ; - ; gated', '- ; - ; dead')),
    [],
  );
  const swapped = declared(
    'classifier: Route',
    'Blocked ; Risky ; Outcome',
    '- ; ✓ ; gated',
    '✓ ; - ; waiting',
    '- ; - ; free',
  );
  assert.equal(said(ROUTE, swapped), []);
});

test('an order that matters is shown by an input', () => {
  const after = route('- ; yes ; waiting', 'yes ; - ; gated', '- ; - ; free');
  assert.equal(said(ROUTE, after), [
    "! the result for '{ risky: true, blocked: true }' changes from 'gated' to 'waiting' [gate-weakened]",
  ]);
  const [{ example, line }] = changesOf(ROUTE, after);
  assert.equal([example, line], [{ risky: true, blocked: true }, 4]);
});

test('a new gap is breaking, and a closed one is not', () => {
  const gapped = route('yes ; - ; gated', '- ; yes ; waiting');
  assert.equal(said(ROUTE, gapped), [
    "! no row matches '{ risky: false, blocked: false }', which gave 'free'",
  ]);
  assert.equal(said(gapped, ROUTE), ["'{ risky: false, blocked: false }' now gives 'free'"]);
});

test('a new value breaks nothing, unless a dash used to decide it', () => {
  assert.equal(said(byMethod('GET ; keep'), byMethod('GET ; keep', 'PUT ; drop')), [
    `the input 'method' now takes '"PUT"'`,
    "'{ method: 'PUT' }' now gives 'drop'",
  ]);
  const open = byMethod('GET ; keep', '- ; drop');
  assert.equal(said(open, byMethod('GET, HEAD ; keep', '- ; drop')), [
    "! the result for '{ method: 'HEAD' }' changes from 'drop' to 'keep'",
  ]);
  assert.equal(said(open, byMethod('GET ; keep', 'PUT ; drop')), [
    "! the input 'method' no longer takes any other string",
  ]);
  assert.equal(said(open, byMethod('GET ; keep', '- ; pass')), [
    "! the result for '{ method: 'other' }' changes from 'drop' to 'pass'",
  ]);
});

test('a new or lost input is breaking, and so is another type', () => {
  const one = declared('classifier: Route', 'Risky ; Result', 'yes ; gated', 'no ; free');
  assert.equal(said(one, ROUTE), [
    "! the input 'blocked' is added, and every caller must give it",
    "! the result for '{ risky: false, blocked: true }' changes from 'free' to 'waiting'",
  ]);
  assert.is(said(ROUTE, one)[0], "! the input 'blocked' is removed");
  const typed = (type) =>
    declared(`classifier: A, columns: { Code: ${type} }`, 'Code ; Result', '404 ; lost');
  assert.is(
    said(typed('number'), typed('string'))[0],
    "! the input 'code' no longer takes '404', any other number",
  );
});

test('forty inputs are compared without trying every combination', () => {
  const header = [...Array.from({ length: 40 }, (_, index) => `In${index}`), 'Result'].join(' ; ');
  const row = (index, result) =>
    [...Array.from({ length: 40 }, (_, at) => (at === index ? 'yes' : '-')), result].join(' ; ');
  const rows = Array.from({ length: 40 }, (_, index) => row(index, 'stop'));
  const wide = (...some) => declared('classifier: Wide', header, ...some);
  assert.equal(said(wide(...rows), wide(...rows.toReversed())), []);
  assert.equal(
    changesOf(wide(...rows), wide(...rows.slice(1)))
      .filter(({ breaking }) => breaking)
      .map(({ example }) => Object.values(example).filter(Boolean)),
    [[true]],
  );
});

test('the verdict and every example agree with trying all inputs', () => {
  const flag = fc.constantFrom('yes', 'no', '-');
  const rows = fc.array(
    fc.tuple(flag, flag, fc.constantFrom('x', 'y', 'x, y', '-'), fc.constantFrom('p', 'q')),
    { minLength: 1, maxLength: 4 },
  );
  const pairs = rows.chain((some) =>
    fc.tuple(fc.constant(some), fc.oneof(rows, fc.shuffledSubarray(some, { minLength: 1 }))),
  );
  const text = (some) =>
    declared('table: Letter', 'Letter', 'x', 'y', 'z') +
    declared(
      'classifier: R, columns: { A: boolean, B: boolean, C: Letter }',
      'A ; B ; C ; Result',
      ...some.map((cells) => cells.join(' ; ')),
    );
  const inputs = [true, false].flatMap((a) =>
    [true, false].flatMap((b) => [...'xyz'].map((c) => ({ a, b, c }))),
  );
  const decide = (some, { a, b, c }) =>
    some.find((cells) =>
      [a ? 'yes' : 'no', b ? 'yes' : 'no', c].every(
        (word, at) => cells[at] === '-' || cells[at].includes(word),
      ),
    )?.[3];
  fc.assert(
    fc.property(pairs, ([before, after]) => {
      const changes = changesOf(text(before), text(after));
      const outcomes = (some) =>
        new Set(some.map((input) => `${decide(before, input)} ${decide(after, input)}`));
      const differing = inputs.filter((input) => decide(before, input) !== decide(after, input));
      assert.equal(outcomes(changes.map(({ example }) => example)), outcomes(differing));
      for (const { breaking, example } of changes) assert.is(breaking, decide(before, example) !== undefined);
    }),
    settings(200),
  );
});

test('an input that no row reads any more takes any value', () => {
  const [first] = said(byMethod('GET ; keep', '- ; drop'), byMethod('- ; drop'));
  assert.is(first, "the input 'method' now takes any value");
});

test('a new value of a typed input that no row matches is a gap', () => {
  const priced = (sizes, ...rows) =>
    declared('table: Size', 'Size', ...sizes) +
    declared('classifier: Price, columns: { Size: Size }', 'Size ; Result', ...rows);
  const rows = ['s ; low', 'm ; high'];
  assert.equal(said(priced('sm', ...rows), priced('sml', ...rows)).slice(1), [
    `the input 'size' now takes '"l"'`,
    "! no row matches '{ size: 'l' }', which is now a possible input",
  ]);
  assert.not.match(
    said(priced('sm', 's ; low', '- ; high'), priced('sml', 's ; low', '- ; high')).join(),
    'no row',
  );
  const partial = said(priced('sm', 's ; low'), priced('sml', 's ; low'));
  assert.is(partial.at(-1), "no row matches '{ size: 'l' }', which is now a possible input");
});

test('a renamed input changes no result, and hides none that changes with it', () => {
  const renamed = (text) => text.replace('Risky', 'Unsafe');
  assert.equal(said(ROUTE, renamed(ROUTE)), ["! the input 'risky' is renamed to 'unsafe'"]);
  assert.equal(said(ROUTE, renamed(ROUTE).replace('free', 'open')), [
    "! the input 'risky' is renamed to 'unsafe'",
    "! the result for '{ unsafe: false, blocked: false }' changes from 'free' to 'open'",
  ]);
  const one = (header, ...rows) => declared('classifier: R', `${header} ; Result`, ...rows);
  const inverted = said(one('Risky', 'yes ; slow', 'no ; fast'), one('Safe', 'yes ; fast', 'no ; slow'));
  assert.not.match(inverted.join(), 'renamed');
});

test('the columns that decide nothing are compared too', () => {
  const table = (...rows) =>
    declared('classifier: R, inputs: Size, result: Lane', '# ; Size ; Lane ; Approval ; Notes', ...rows);
  const before = table('1 ; big ; slow ; yes ; costly', "2 ; small ; 'fast' (by day) ; no ; cheap");
  assert.equal(
    said(before, table("1 ; small ; 'fast' (by day) ; no ; cheap", '2 ; big ; slow ; yes ; costly')),
    [],
  );
  assert.equal(said(before, table('1 ; big ; slow ; no ; costly', "2 ; small ; 'fast' ; no ; free")), [
    "'approval' of the row for 'size: big' changes from 'yes' to 'no' [gate-weakened]",
    "'notes' of the row for 'size: small' changes from 'cheap' to 'free'",
    `'note on the result' of the row for 'size: small' changes from 'by day' to '""'`,
  ]);
});

test.run();
