import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changesOf, said } from '../../support/diff.js';
import { settings } from '../../support/random.js';
import { declared } from '../../support/samples.js';

const plain = (...rows) => declared('machine: M', 'From ; To', ...rows);
const ending = (...rows) => declared('machine: M, initial: a, terminal: z', 'From ; To', ...rows);
const guarded = (...rows) => declared('machine: M', 'From ; Event ; To ; Guard', ...rows);
const gated = (...rows) => declared('machine: M', 'From ; To ; Gate', ...rows);

test('another layout, or a wildcard for its rows, is no change', () => {
  const pairs = ending('a ; b', 'a ; z', 'b ; z');
  assert.equal(said(pairs, ending('any non-terminal state ; z', 'a ; b')), []);
  const matrix = declared(
    'machine: M, initial: a, terminal: z',
    'From \\ To ; a ; b ; z',
    'b ; ; ; ✓',
    'a ; ; ✓ ; ✓',
  );
  assert.equal(said(pairs, matrix), []);
});

test('growing a machine at its end breaks nothing', () => {
  assert.equal(said(plain('a ; b'), plain('a ; b', 'b ; c')), [
    "the state 'c' is added",
    "'b' is no longer terminal",
    "'c' is now terminal",
    "the move 'b' → 'c' is added",
  ]);
});

test('a new trap is called out, and an old one is not', () => {
  assert.equal(said(ending('a ; b', 'b ; c', 'c ; b, z'), ending('a ; b, z', 'b ; c', 'c ; b')), [
    "! the move 'c' → 'z' is removed",
    "the move 'a' → 'z' is added",
    "! 'b' is a new trap: it can never reach a terminal state [trap]",
    "! 'c' is a new trap: it can never reach a terminal state [trap]",
  ]);
  assert.equal(said(ending('a ; b, z'), ending('a ; b, c, z')), [
    "the state 'c' is added",
    "the move 'a' → 'c' is added",
    "'c' is a new trap: it can never reach a terminal state [trap]",
  ]);
  assert.ok(said('# None', ending('a ; b, z')).at(-1).endsWith('[trap]'));
});

test('a state that loses its last exit does not pass for a terminal one', () => {
  const changes = said(plain('a ; b', 'b ; c'), plain('a ; b, c'));
  assert.is(changes.at(-1), "! 'b' is a new trap: it has lost its last exit [trap]");
});

test('initial, terminal and goal states are compared, and so is what can be reached', () => {
  const moves = ['From ; To', 'a ; b', 'b ; y, z'];
  const before = declared('machine: M, initial: a, terminal: [y, z]', ...moves);
  assert.equal(said(before, declared('machine: M, initial: b, terminal: z, goal: y', ...moves)), [
    "! 'a' is no longer initial",
    "'b' is now initial",
    "! 'y' is no longer terminal",
    "'y' is now a goal",
    "! 'a' can no longer be reached from an initial state",
  ]);
});

test('events and guards are matched among several rows of one pair', () => {
  const before = guarded('a ; go ; b ; paid', 'a ; skip ; b ; -', 'a ; run ; b ; fast', 'b ; - ; c ; -');
  const after = guarded(
    'a ; run ; b ; -',
    'a ; go ; b ; paid twice',
    'a ; jump ; b ; -',
    'b ; end ; c ; late',
  );
  assert.equal(said(before, after), [
    "! the event 'skip' is renamed to 'jump'",
    "'a' → 'b' on 'run' no longer needs 'fast' [gate-weakened]",
    "! the guard of 'a' → 'b' on 'go' changes from 'paid' to 'paid twice'",
    "'b' → 'c' now has the event 'end'",
    "! 'b' → 'c' on 'end' now needs 'late'",
  ]);
});

test('an event that gains a second target gets another result', () => {
  assert.equal(
    said(guarded('a ; go ; b ; -', 'b ; go ; c ; -'), guarded('a ; go ; b, c ; -', 'b ; go ; c ; -')),
    ["! the move 'a' → 'c' on 'go' is added, and that event also leads elsewhere"],
  );
});

test('a gate is weaker unless it is provably at least as strong', () => {
  const isWeaker = ([before, after]) =>
    changesOf(gated(`a ; b ; ${before}`), gated(`a ; b ; ${after}`)).map(
      ({ alert }) => alert === 'gate-weakened',
    );
  const weaker = [
    'always>never',
    'yes>-',
    'always>if risky',
    'if risky>',
    'owner>any maintainer',
    '✅>❌',
    'Required>Not required',
  ];
  const notWeaker = ['never>always', 'never>if risky', 'if risky>always', 'yes>always', 'none>-'];
  for (const edit of weaker) assert.equal(isWeaker(edit.split('>')), [true], edit);
  for (const edit of notWeaker) assert.equal(isWeaker(edit.split('>')), [false], edit);
});

test('a gate is also weakened by losing its column or its guard, and by a way round it', () => {
  const rows = ['a ; b ; never', 'b ; z ; always'];
  assert.equal(said(gated(...rows), plain('a ; b', 'b ; z')), [
    "! the column 'gate' is removed [gate-weakened]",
  ]);
  assert.equal(said(plain('a ; b', 'b ; z'), gated(...rows)), ["! the column 'gate' is added"]);
  assert.equal(said(guarded('a ; go ; b ; owner approves'), guarded('a ; go ; b ; -')), [
    "'a' → 'b' on 'go' no longer needs 'owner approves' [gate-weakened]",
  ]);
  const alerts = (...more) =>
    said(gated(...rows), gated(...rows, ...more)).filter((line) => line.endsWith(']'));
  const bypass = (from) =>
    `the move '${from}' → 'z' is added, and it reaches 'z' with less approval than before [gate-weakened]`;
  assert.equal(alerts('a ; z ; never'), [bypass('a')]);
  assert.equal(alerts('a ; side ; never', 'side ; z ; if risky'), [bypass('side')]);
  assert.equal(alerts('a ; z ; always', 'b ; a ; never'), []);
});

test('a machine has no change exactly when it has the same rows, and a lost pair is always breaking', () => {
  const state = fc.constantFrom('a', 'b', 'c');
  const row = fc.tuple(
    state,
    fc.constantFrom('go', '-'),
    state,
    fc.constantFrom('ok', '-'),
    fc.constantFrom('x', 'y'),
  );
  const rows = fc.array(row, { minLength: 1, maxLength: 5 });
  const pairs = rows.chain((some) =>
    fc.tuple(fc.constant(some), fc.oneof(rows, fc.shuffledSubarray(some, { minLength: 1 }))),
  );
  const text = (some) =>
    declared('machine: M', 'From ; Event ; To ; Guard ; Actor', ...some.map((cells) => cells.join(' ; ')));
  const meaning = (some) => [...new Set(some.map(String))].sort().join(' ');
  fc.assert(
    fc.property(pairs, ([before, after]) => {
      const changes = changesOf(text(before), text(after));
      assert.is(changes.length === 0, meaning(before) === meaning(after));
      const isLost = before.some(
        ([from, , to]) => !after.some((other) => other[0] === from && other[2] === to),
      );
      assert.ok(!isLost || changes.some(({ breaking }) => breaking));
    }),
    settings(200),
  );
});

const weaker = (before, after) => said(before, after).filter((line) => line.endsWith('[gate-weakened]'));

test('a negation cancels approval only when it is about the approval', () => {
  const drops = (guard) => weaker(guarded(`a ; go ; b ; ${guard}`), guarded('a ; go ; b ; paid')).length;
  const asking = [
    'approved and not expired',
    'no debt, owner approves',
    'not late and signed off',
    'code review',
  ];
  for (const guard of asking) assert.is(drops(guard), 1, guard);
  for (const guard of ['not approved', 'auto-approved', 'approval is not required', 'in review'])
    assert.is(drops(guard), 0, guard);
});

test("in a matrix, a move's reason may be its gate", () => {
  const matrix = (skip, last) =>
    declared(
      'machine: M',
      'From \\ To ; a ; b ; z',
      `a ; - ; ✓ ; ${skip}`,
      `b ; - ; - ; ${last}`,
      'z ; - ; - ; -',
    );
  const before = matrix('-', 'after sign-off');
  assert.equal(weaker(before, matrix('-', '✓')), ["the column 'reason' is removed [gate-weakened]"]);
  assert.is(weaker(before, matrix('✓', 'after sign-off')).length, 1);
  assert.is(weaker(before, matrix('-', 'after sign-off, if large')).length, 1);
});

test('a way round a gate is found though its last step is old', () => {
  const rows = ['a ; z ; always', 's ; b ; never', 'b ; z ; never'];
  assert.equal(weaker(gated(...rows), gated(...rows, 'a ; b ; never')), [
    "the move 'a' → 'b' is added, and it opens a way to 'z' with less approval than before [gate-weakened]",
  ]);
  assert.equal(weaker(gated(...rows), gated(...rows, 'a ; b ; always')), []);
});

test('starting beyond a gate goes round it', () => {
  const from = (initial) =>
    declared(`machine: M, initial: [${initial}]`, 'From ; To ; Gate', 'a ; b ; no', 'b ; z ; yes');
  assert.equal(weaker(from('a'), from('a, z')), ["'z' is now initial [gate-weakened]"]);
  assert.equal(weaker(from('a'), from('a, b')), []);
});

test('whenever new moves let a path avoid an old gate, one of them is called out', () => {
  const state = fc.constantFrom('a', 'b', 'c', 'd', 'e');
  const rows = fc.array(fc.tuple(state, state, fc.constantFrom('yes', 'no')), { minLength: 1, maxLength: 6 });
  const isFree = (moves, from, to) => {
    const reached = new Set([from]);
    for (const at of reached)
      for (const move of moves) if (move[0] === at && move[2] === 'no') reached.add(move[1]);
    return reached.has(to);
  };
  const text = (moves) => gated(...moves.map((cells) => cells.join(' ; ')));
  fc.assert(
    fc.property(rows, rows, (old, more) => {
      const all = [...old, ...more];
      const isAvoided = old.some(([from, to]) => !isFree(old, from, to) && isFree(all, from, to));
      assert.ok(!isAvoided || weaker(text(old), text(all)).length > 0);
    }),
    settings(200),
  );
});

test('a cell may ask for approval under any header but one of prose', () => {
  const under =
    (header) =>
    (cell, ...more) =>
      declared('machine: M', `From ; To ; ${header}`, 'a ; b ; -', `b ; z ; ${cell}`, ...more);
  const [requires, notes] = [under('Requires'), under('Notes')];
  assert.is(weaker(requires('owner approval'), requires('a receipt')).length, 1);
  assert.is(weaker(requires('owner approval'), requires('owner approval', 'a ; z ; -')).length, 1);
  assert.equal(weaker(notes('the owner approves'), notes('the owner agrees')), []);
});

test('a guard is weaker when it goes, loses a demand, gains a way out, or gets an unguarded twin', () => {
  const row = (guard, ...more) => guarded(`a ; go ; b ; ${guard}`, ...more);
  for (const after of ['-', 'paid', 'paid and packed or urgent'])
    assert.is(weaker(row('paid and packed'), row(after)).length, 1, after);
  assert.equal(weaker(row('paid'), row('paid and packed')), []);
  assert.equal(said(row('paid'), row('paid', 'a ; go ; b ; -')), [
    "the move 'a' → 'b' on 'go' is added, and it does not need 'paid' [gate-weakened]",
  ]);
  assert.is(weaker(row('paid and packed'), row('paid or packed')).length, 1);
  assert.is(weaker(row('a && b && c'), row('(a && b)')).length, 1);
  assert.equal(weaker(row('not (a and b)'), row('not (a)')), []);
  assert.equal(said(row('paid'), row('paid', 'a ; go ; b ; trusted')), [
    "the move 'a' → 'b' on 'go' if 'trusted' is added, and it does not need 'paid' [gate-weakened]",
  ]);
  assert.equal(weaker(row('paid'), row('paid', 'a ; go ; b ; paid and late')), []);
  const start = (guard) => guarded(`(new) ; join ; a ; ${guard}`, 'a ; go ; b ; -');
  assert.equal(said(start('invited'), start('-')), [
    "the event 'join' that starts in 'a' no longer needs 'invited' [gate-weakened]",
  ]);
});

test('a note beside a state is compared, and a condition in it counts as a guard', () => {
  const [noted, bare] = [plain('a ; b, live (if approved)'), plain('a ; b, live')];
  assert.equal(said(noted, bare), ["'a' → 'live' loses the note 'if approved' [gate-weakened]"]);
  assert.equal(said(bare, noted), ["! 'a' → 'live' gains the note 'if approved'"]);
  assert.is(weaker(noted, plain('a ; b, live (if approved)', 'a ; live')).length, 1);
  assert.is(weaker(plain('a (when paid) ; b'), plain('a ; b')).length, 1);
  assert.equal(said(plain('a ; b (the usual way)'), plain('a ; b (rare)')), [
    "the note on 'a' → 'b' changes from 'the usual way' to 'rare'",
  ]);
  const [inNote, inColumn] = [guarded('a ; go ; b (if paid) ; -'), guarded('a ; go ; b ; paid')];
  assert.equal([weaker(inNote, inColumn), weaker(inColumn, inNote)], [[], []]);
});

test('a new state with no exit is a trap, until it is declared terminal', () => {
  const rows = ['a ; b, stuck', 'b ; z'];
  assert.equal(said(plain('a ; b', 'b ; z'), plain(...rows)), [
    "the state 'stuck' is added",
    "the move 'a' → 'stuck' is added",
    "'stuck' is a new trap: it has no exit, and is not declared terminal [trap]",
  ]);
  const stated = declared('machine: M, terminal: [z, stuck]', 'From ; To', ...rows);
  assert.not.match(said(plain('a ; b', 'b ; z'), stated).join(), 'trap');
});

test('a lost condition is seen wherever it was written', () => {
  const table = (...rows) => declared('machine: M', ...rows);
  const pages = [
    table('From \\ To ; a ; b', 'a ; - ; ✓« (if approved)»', 'b ; ✓ ; -'),
    table('From ; To ; Allowed', 'a ; b ; yes«, if paid»', 'b ; a ; no'),
    table('State \\ Event ; go ; back', "a ; 'b'« (if approved)» ; -", "b ; - ; 'a'"),
    guarded('a ; go ; b ; -', 'a ; edit ; same« (if approved)» ; -'),
    guarded('(new) ; join ; a« (if invited)» ; -', 'a ; go ; b ; -'),
    guarded('(new) ; - ; a ; «invited»', 'a ; go ; b ; -'),
    '<!-- normark machine: M -->\n```mermaid\nstateDiagram-v2\na --> b\nb --> [*]« : [paid]»\n```\n',
  ];
  for (const page of pages)
    assert.is(weaker(page.replace(/[«»]/g, ''), page.replace(/«.*»/, '')).length, 1, page);
});

test.run();
