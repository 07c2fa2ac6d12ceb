import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { declared, tickets } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

function measure(document, ...cases) {
  const named = cases.map((one) => ({ name: 'a case', ...one }));
  const files = { 'normark.yaml': '', 'a.md': document, 'fixtures/a.cases.json': { cases: named } };
  return scratch(files).run('coverage');
}

const unexercised = (...lines) => lines.map((line) => `a.md:${line} row-unexercised`);

const DOOR = declared('machine: Door, terminal: gone', 'From ; To', 'open ; shut', 'any non-terminal ; gone');

test('each move of a wildcard row counts, and the row names those that are left', () => {
  const { status, found, json } = measure(DOOR, { machine: 'Door', path: ['open', 'shut', 'gone'] });
  assert.equal([status, found], [0, unexercised(5)]);
  assert.is(json.diagnostics[0].message, 'no case takes `open → gone` in Door');
  const tally = { exercised: 2, total: 3, percent: 66.6 };
  assert.equal(json.coverage, { ...tally, definitions: { Door: tally } });
});

test('a path that is refused exercises nothing, whether or not the case expects that', () => {
  const walk = { machine: 'Door', path: ['open', 'shut', 'open'] };
  const refused = measure(DOOR, { ...walk, expect: 'transition-forbidden' });
  assert.equal([refused.status, refused.json.coverage.exercised], [0, 0]);
  const failing = measure(DOOR, walk, { machine: 'Door', path: ['open', 'shut'], expect: 'state-unknown' });
  assert.equal([failing.status, failing.json.coverage.exercised], [1, 0]);
});

const LID = declared(
  'machine: Lid',
  'From ; Event ; To',
  'up ; push ; down',
  'up ; drop ; down',
  'up ; ; down',
);

test('a case that names events exercises only their rows', () => {
  const walk = (event) => ({ machine: 'Lid', path: ['up', 'down'], events: [event] });
  const { found, json } = measure(LID, walk('push'), walk(null));
  assert.equal([found, json.coverage.exercised], [unexercised(5), 2]);
  assert.is(json.diagnostics[0].message, 'no case takes `up → down on drop` in Lid');
});

test('a case that names none counts for every event, with a warning at each row that no other case names', () => {
  const walk = { machine: 'Lid', path: ['up', 'down'] };
  const { status, found, json } = measure(LID, walk, { ...walk, events: ['drop'] });
  assert.equal(
    [status, found, json.coverage.percent],
    [0, ['a.md:4 row-assumed', 'a.md:6 row-assumed'], 100],
  );
});

test('a rule is exercised by winning, not by matching', () => {
  const route = declared('classifier: Route', 'A ; B ; Result', 'yes ; - ; x', '- ; yes ; x', '- ; - ; y');
  const { found } = measure(route, { classifier: 'Route', given: { a: true, b: true }, expect: 'x' });
  assert.equal(found, unexercised(5, 6));
});

const SCHEMAS =
  declared('schema: Order', 'Field ; Type', 'id ; string', 'note? ; string', 'pay? ; (Card \\| Cash)[]') +
  declared('schema: Card', 'Field ; Type', 'sum ; number', 'pin ; string') +
  declared('schema: Cash', 'Field ; Type', 'sum ; number');

test('a valid value exercises the fields that it has, in the option of a union that accepts it', () => {
  const { found } = measure(SCHEMAS, { schema: 'Order', value: { id: 'a', pay: [{ sum: 1 }] } });
  assert.equal(found, unexercised(5, 11, 12));
});

test('an invalid value exercises only the fields at fault', () => {
  const { found } = measure(
    SCHEMAS,
    { schema: 'Card', value: { sum: 1 }, expect: 'field-missing' },
    { schema: 'Order', value: { id: 'a', note: 1 }, expect: 'field-invalid' },
    { schema: 'Cash', value: { sum: 1, tip: 1 }, expect: 'field-unknown' },
  );
  assert.equal(found, unexercised(4, 6, 11, 17));
});

test('--min passes at the figure, fails above it, and refuses what is no percentage', () => {
  const folder = tickets({
    'fixtures/a.cases.yaml': 'cases: [{ name: a, machine: Ticket, path: [new, triaged] }]',
  });
  const statuses = ['50', '50%', '50.01', '101', '-1', 'all', ''].map(
    (min) => folder.run(`coverage --min=${min}`).status,
  );
  assert.equal(statuses, [0, 0, 1, 2, 2, 2, 2]);
  assert.match(folder.text('coverage').stdout, /^ +50% +Ticket \(1 of 2\)\n\ndocs\/tickets.md:18:/);
});

test('a project that does not compile gets no figure', () => {
  const folder = tickets();
  folder.edit('docs/tickets.md', 'resolve | `closed`', 'resolve | `clsoed`');
  const { status, found, json } = folder.run('coverage');
  assert.equal([status, found, json.coverage], [1, ['docs/tickets.md:18 state-unknown'], undefined]);
});

test.run();
