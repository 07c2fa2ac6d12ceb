import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compiled, movesOf } from '../support/compile.js';
import { settings } from '../support/random.js';
import { declared } from '../support/samples.js';

const machine = (options, ...rows) => compiled(declared(`machine: M, ${options}`, ...rows));

/** The moves, the options, then the header and the rows. */
const READ = [
  ['a>b', '', 'CURRENT STATUS ; Message ; new status', 'a ; go ; b'],
  ['a>b', '', 'To ; From', 'b ; a'],
  ['a>b a>c', '', 'State ; Next step ; Can transition to', 'a ; ask ; b, c'],
  ['a>b', '', 'From ; To ; Source ; Status', 'a ; b ; x.ts ; ✅'],
  ['a>b', 'from: Ennen, to: jälkeen', 'Ennen ; Jälkeen', 'a ; b'],
  ['a>b a>c', 'to: [Next (pass), Next (fail)]', 'State ; Next (pass) ; Next (fail)', 'a ; b ; c'],
  ['a>b', '', 'From ; To ; Allowed?', 'a ; b ; Yes (owner)', 'b ; a ; ❌ No', 'b ; any ; no'],
  ['a>b', 'allowed: Result', 'From ; To ; Result', 'a ; b ; ✅ OK', 'b ; a ; ❌ Error'],
  ['a>b b>c c>b d>c', '', 'Transition ; Notes', "'a -> b' ;", 'b ↔ c ;', 'c ← d (rare) ;'],
  ['a>b b>c c>d e>f', '', 'From → To ; Why', 'a → b → c ; x', 'c => d, e --> f ; y'],
  [
    'a>b b>c',
    '',
    'From \\ To ; A ; → b ; c ; Notes',
    'a ; N/A ; ✓ ; no (see below) ; first',
    'b ; forbidden ; — ; Y ; then',
  ],
  ['new>next', '', 'State ; new ; next', 'new ; - ; yes', 'next ; - ; -'],
  ['a>b b>a', '', 'from / to → ; a ; b', 'a ; - ; no set-up needed', 'b ; on retry ; -'],
  ['b>a', '', 'To \\ From ; a ; b', 'a ; ; ✓', 'b ; ;'],
  ['b>a', '', 'From → / To ↓ ; a ; b', 'a ; ; ✓', 'b ; ;'],
  ['a>b', '', '→ To / ↓ From ; a ; b', 'a ; ; ✓', 'b ; ;'],
  ['a>b', 'marks: { x: true }', '; a ; b', 'a ; ; X', 'b ; ;'],
  ['a>b b>a b>c', '', 'State ; Description ; go ; back', 'a ; First ; b ; —', 'b ; Second ; c ; a'],
  ['a>b b>a', '', 'Event \\ State ; a ; b', 'go ; b ; ❌', 'back ; invalid ; a'],
  ['a>b', '', 'From ; To ; Allowed (Y/N)', 'a ; b ; Y', 'b ; a ; N'],
  ['a>b', '', 'From ; To ; Permitido', 'a ; b ; Sí', 'b ; a ; No'],
  ['b>a', '', 'Von \\ Nach ; a ; b', 'a ; ; nein', 'b ; ja ;'],
  ['a>failed', '', 'From ; To ; Result', 'a ; failed ; Error is logged'],
  ['a>b b>a', '', 'From \\ To ; a ; b ; Actor', 'a ; — ; pay ; buyer', 'b ; refund ; — ; seller'],
  ['a>b b>c', '', 'State \\ Event ; go ; end', 'a ; → b ; forbidden (too early)', 'b ; — ; → c'],
  ['a>b b>c', '', 'From ; To', '**Early** ;', 'a ; b', '**Late** ;', 'b ; c'],
  ['a>z b>a b>z', 'aliases: { any: [a] }', 'From ; To', 'any ; z', 'b ; any'],
  ['a>b', '', 'Event type ; Valid from states ; Resulting state', 'go ; a ; b'],
  ['a>b', '', 'From state ; Valid exit states', 'a ; b', 'b ; None — terminal', 'terminal status ; none'],
  ['a>b', '', 'Value ; Meaning ; Can transition to', 'a ; First ; b'],
  ['q0>q0 q0>q1 q1>q0', '', 'State ; 0 ; 1', 'q0 ; {q0, q1} ; {}', 'q1 ; ∅ ; {q0}'],
  ['open>shut shut>open', '', '; open ; shut', 'open ; - ; shut', 'shut ; open ; -'],
];
for (const [moves, options, ...rows] of READ) {
  test(`reads ${rows.join(' / ')}`, () => assert.is(movesOf(machine(options, ...rows).get('M')), moves));
}

const REFUSED = [
  ['2 layout-ambiguous', 'Ennen ; Jälkeen', 'a ; b'],
  ['4 cell-unreadable', 'State \\ Event ; go', 'a ; {next}'],
  ['2 layout-ambiguous', 'State ; From ; To', 'b ; a ; c'],
  ['2 layout-ambiguous', 'State ; Next (pass) ; Next (fail)', 'a ; b ; c'],
  ['2 layout-ambiguous', 'From → To ; Why', 'a to b ; it is paid'],
  ['2 layout-ambiguous', 'State ; Exits', 'a ; submit → b'],
  ['5 cell-unreadable', 'From ; To ; Result', 'a ; b ; ✅', 'b ; a ; ❌ Error'],
  ['4 cell-unreadable', 'From ; To ; Notes', 'a ; b ; Not allowed: it is final'],
  ['4 cell-unreadable', 'From ; To ; Valid', 'a ; b ; admins only'],
  ['5 transition-conflict', 'From ; To ; Valid', 'any ; b ; yes', 'a ; b ; no'],
  ['5 cell-unreadable', 'Transition', 'a → b', 'Any forced move'],
  ['4 cell-unreadable', 'Transition', 'a → b, c → d, e'],
  ['2 cell-unreadable', 'From \\ To ; a ; b ; Keeper', 'a ; ; Y ; the team', 'b ; ; ; nobody'],
  ['4 cell-unreadable', 'State \\ Event ; go', 'a ; send / b', 'b ; a'],
  ['2 layout-ambiguous', 'State ; Allowed transitions from', 'b ; a'],
  ['2 layout-ambiguous', 'Invalid transition ; Reason', 'b → a ; no undo'],
  ['2 layout-ambiguous', 'From ; To (forbidden)', 'b ; a'],
  ['2 layout-ambiguous', 'State ; Next state ; On error', 'a ; b ; failed'],
  ['2 layout-ambiguous', 'From \\ To ; a ; b', 'a ; kyllä ; kyllä', 'b ; ei ; kyllä'],
  ['4 cell-unreadable', 'From ; To ; Expected result', 'a ; b ; 409 Conflict'],
  ['4 cell-unreadable', 'From ; Direction ; To', 'a ; ↔ ; b'],
  ['4 cell-unreadable', 'Transition', 'a -/-> b'],
  ['4 cell-unreadable', 'State \\ Event ; go', 'a ; error (409)', 'b ; a'],
  ['2 layout-ambiguous', 'State ; Allowed transitions', 'Draft ; submit, cancel', 'Sent ; approve'],
  ['2 definition-empty', 'From ; To', 'a ; —'],
  ...[
    'x',
    'A',
    '?',
    '1',
    'error',
    'no, unless forced',
    'not yet',
    'must go through c',
    'Denied by policy',
    "'InvalidTransition'",
    'нет',
    'banned',
  ].map((mark) => ['4 cell-unreadable', 'From \\ To ; a ; b', `a ; ; ${mark}`, 'b ; ✓ ;']),
];
for (const [expected, ...rows] of REFUSED) {
  test(`refuses ${rows.join(' / ')}`, () => assert.equal(machine('', ...rows).found, [expected]));
}

test('events, guards and other columns stay on each move', () => {
  const read = machine(
    '',
    'From ; Trigger ; To ; Condition ; Approval gate',
    "a ; 'pay' or 'gift' ; b ; — ; none",
    'b ; Time runs out ; c ; unpaid ; owner',
  );
  assert.equal(
    read.get('M').transitions.map(({ event, guard, details }) => [event, guard, details.approvalGate]),
    [
      ['pay', undefined, 'none'],
      ['gift', undefined, 'none'],
      ['Time runs out', 'unpaid', 'owner'],
    ],
  );
});

test('one state and event with two targets needs a guard', () => {
  const rows = (guard) => ['From ; Event ; To ; Guard', `a ; go ; b ; ${guard}`, 'a ; go ; c ;'];
  assert.equal(machine('', ...rows('')).found, ['5 event-ambiguous']);
  assert.equal(machine('', ...rows('paid')).found, []);
});

const NAMES = [
  'draft',
  'new',
  'next',
  'in_review',
  'on-hold',
  'v2.ready',
  'source',
  'open',
  'done',
  'failed',
];
const STYLES = [
  (name) => `'${name}'`,
  (name) => `**'${name}'**`,
  (name) => `['${name}'](#x)`,
  (name) => `' ${name} '`,
];

const randomMachine = fc.shuffledSubarray(NAMES, { minLength: 2, maxLength: 7 }).chain((states) => {
  const pairs = states.flatMap((from) => states.map((to) => [from, to]));
  return fc.record({
    states: fc.constant(states),
    moves: fc.shuffledSubarray(pairs, { minLength: 1, maxLength: Math.min(12, pairs.length) }),
    show: fc.constantFrom(...STYLES),
    separator: fc.constantFrom(', ', ' / ', ' or ', '<br>'),
    arrow: fc.constantFrom('→', '->', '=>'),
    marks: fc.constantFrom(['✓', ''], ['Y', 'N'], ['yes', '—'], ['✅', '❌'], ['when asked', '-']),
  });
});

const targetsOf = (moves, state) => moves.filter(([from]) => from === state).map(([, to]) => to);
const WRITERS = {
  pairs: ({ moves, show }) => ['From ; To', ...moves.map(([from, to]) => `${show(from)} ; ${show(to)}`)],
  lists: ({ states, moves, show, separator }) => [
    'State ; Next states',
    ...states.map((state) => `${show(state)} ; ${targetsOf(moves, state).map(show).join(separator) || '—'}`),
  ],
  arrow: ({ moves, show, arrow }) => [
    'Transition ; Notes',
    ...moves.map(([from, to]) => `${show(from)} ${arrow} ${show(to)} ; some words`),
  ],
  matrix: ({ states, moves, show, marks }) => [
    ['From \\ To', ...states.map(show)].join(' ; '),
    ...states.map((from) =>
      [show(from), ...states.map((to) => marks[targetsOf(moves, from).includes(to) ? 0 : 1])].join(' ; '),
    ),
  ],
  events: ({ states, moves, show }) => [
    ['State / Event', ...moves.map((_, index) => `event${index}`)].join(' ; '),
    ...states.map((state) =>
      [show(state), ...moves.map(([from, to]) => (from === state ? show(to) : '-'))].join(' ; '),
    ),
  ],
};
for (const [layout, write] of Object.entries(WRITERS)) {
  test(`a random machine written as ${layout} reads back the same`, () => {
    const property = fc.property(randomMachine, (random) => {
      const expected = random.moves
        .map((move) => move.join('>'))
        .sort()
        .join(' ');
      assert.is(movesOf(machine('', ...write(random)).get('M')), expected);
    });
    fc.assert(property, settings(120));
  });
}

/** The line of the warning, the option that settles it, then the header and the rows. */
const DOUBTFUL = [
  [
    5,
    'marks: { out of order: false }',
    'From \\ To ; a ; b ; c',
    'a ; - ; ✓ ; -',
    'b ; out of order ; - ; ✓',
  ],
  [
    4,
    'marks: { we do not skip: false }, reasons: true',
    'From \\ To ; a ; b ; c',
    'a ; - ; - ; we do not skip',
    'b ; - ; - ; ✓',
    'c ; - ; - ; -',
  ],
  [5, 'states: [Open, Done (a), Done (b)]', 'From ; To', 'Open ; Done (a)', 'Open ; Done (b)'],
  [
    5,
    'states: [New, Check, Done]',
    'From ; To',
    'New ; Check',
    'Check ; Check (legal)',
    'Check (legal) ; Done',
  ],
];
for (const [line, option, ...rows] of DOUBTFUL) {
  test(`warns of ${rows.join(' / ')}, until it is settled`, () => {
    assert.equal(machine('', ...rows).found, [`${line} cell-assumed`]);
    assert.equal(machine(option, ...rows).found, []);
  });
}

test('notes on a name that also stands alone, or is in a code span, raise no doubt', () => {
  assert.equal(machine('', 'From ; To', 'a ; b (paid)', 'a ; b (free)', 'b ; c').found, []);
  assert.equal(machine('', 'From ; To', "'a' ; 'b' (paid)", "'a' ; 'b' (free)").found, []);
});

test('a column of predecessors must agree with the moves', () => {
  const entered = (from) =>
    machine('', 'State ; Transitions from ; Transitions to', 'a ; none ; b', 'b ; a ; c', `c ; ${from} ; -`);
  assert.equal([entered('b').found, entered('a, b').found], [[], ['6 cell-assumed']]);
  assert.match(entered('a, b').findings[0].message, '`a → c`');
});

test('a yes in a Blocked column is never read as an allowed move', () => {
  const page = (blocked) =>
    `<!-- normark machine: M -->\n| From | To | Blocked |\n|-|-|-|\n| a | b | no |\n| b | c | ${blocked} |\n`;
  assert.equal(compiled(page('yes')).found, ['5 cell-unreadable']);
  assert.equal(compiled(page('✅')).found, ['5 cell-unreadable']);
  assert.is(movesOf(compiled(page('no')).get('M')), 'a>b b>c');
});

test.run();
