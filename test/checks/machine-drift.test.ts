import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findMachineDrift } from '../../tools/checks/machine-drift.js';
import { compiled } from '../support/compile.js';
import { said } from '../support/diff.js';
import { drawn } from '../support/machines.js';
import { declared } from '../support/samples.js';

const TABLE = declared(
  'machine: T, initial: new',
  'From ; Event ; To',
  "'new' ; pay ; 'in-review'",
  "'in-review' ; An editor says yes ; 'live'",
  "'in-review' ; An editor says no ; 'new'",
);
const [PAY, YES, NO] = ['New --> InReview : PAY', 'InReview --> Live : approved', 'InReview --> New'];

function drift(matches, ...lines) {
  const { model, get } = compiled(`${TABLE}\n${drawn(`machine: D, matches: ${matches}`, ...lines)}`);
  get('D');
  return findMachineDrift(model).map(({ message }) => message.replace(/ \(.*?\)|`/g, ''));
}

test('spelling and shortened labels are no drift', () => assert.equal(drift('T', PAY, YES, NO), []));

test('a move that only one side has is reported there', () => {
  assert.equal(drift('T', PAY, YES, 'Live --> New'), [
    'the move Live → New is in D, but not in T',
    'the move in-review → new is in T, but not in D',
  ]);
  assert.equal(drift('{ source: T, subset: true }', PAY, 'InReview --> Lost'), [
    'the move InReview → Lost is in D, but not in T',
  ]);
});

test("another name for an event is drift, and so is another move's sentence", () => {
  assert.equal(drift('T', 'New --> InReview : gift', 'InReview --> Live : An editor says no', NO), [
    'the move New → InReview on gift is in D, but not in T',
    'the move InReview → Live on An editor says no is in D, but not in T',
    'the move new → in-review on pay is in T, but not in D',
  ]);
});

test('a name with an accent is compared too', () => {
  assert.is(drift('T', 'New --> InReview : prüfen', YES, NO).length, 2);
});

test('idle states and initial states are compared', () => {
  assert.equal(drift('T', PAY, YES, NO, 'Spare', '[*] --> New', '[*] --> Live'), [
    'the state Spare is in D, but not in T',
    'Live is initial in D, but not in T',
  ]);
});

test('`matches` must name another machine', () => {
  const codes = (matches) =>
    compiled(TABLE + drawn(`machine: D, matches: ${matches}`, PAY)).findings.map(({ code }) => code);
  assert.equal(
    [codes('U'), codes('D'), codes('{ source: T, ignore: x }')],
    [['reference-unknown'], ['declaration-invalid'], ['declaration-invalid']],
  );
});

test('`diff` sees an edit to the event that creates a thing', () => {
  const page = (event) => drawn('machine: D', `[*] --> a : ${event}`, 'a --> b');
  assert.equal(said(page('make'), page('buy')), ["! the event 'make' is renamed to 'buy'"]);
});

test.run();
