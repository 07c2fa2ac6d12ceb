import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compiled, movesOf, namesIn } from '../support/compile.js';
import { declared } from '../support/samples.js';

const ROWS = ["'a' ; 'b'", "'b' ; 'c'"];
const machine = (rows, options = '') => compiled(declared(`machine: M, ${options}`, 'From ; To', ...rows));

/** A row added to a → b → c, the options, and the moves that it adds. */
const READ = [
  ["**'c'** ; ['a'](#a)", '', 'c>a'],
  ['c ; "a"', '', 'c>a'],
  ["' c ' ; 'a' (by hand, or 'b' later)", '', 'c>a'],
  ["'c' ; 'a', 'b', or 'd'", '', 'c>a c>b c>d'],
  ["'c'/'d' ; 'a'<br>'b'", '', 'c>a c>b d>a d>b'],
  ["'c' ; → 'a' 'b'", '', 'c>a c>b'],
  ["'*' ; 'z'", '', 'a>z b>z c>z'],
  ["Any State ; 'a'", '', 'b>a c>a'],
  ["*(any)* ; 'a'", '', 'b>a c>a'],
  ["any non-terminal state ; 'z'", '', 'a>z b>z'],
  ["Any (except terminal) ; 'z'", 'terminal: [b, z]', 'a>z c>z'],
  ["all except 'a', 'b' ; 'z'", '', 'c>z'],
  ["any state (except 'a' and terminal states) ; 'z'", 'terminal: [c, z]', 'b>z'],
  ["any Early state ; 'z'", 'groups: { early: [a] }', 'a>z'],
  ["'a', 'b' ; same state", '', 'a>a b>b'],
  ["'c' ; (unchanged)", '', 'c>c'],
  ["'c' ; 'none'", '', 'c>none'],
  ["'c' ; Previous one", 'aliases: { previous one: [a, b] }', 'c>a c>b'],
  ["'c' ; gone", 'aliases: { gone: [] }', ''],
  ["'c' ; '*'", 'aliases: { "*": [a] }', 'c>a'],
  ["'c' ; on hold", 'states: [a, b, c, on hold]', 'c>on hold'],
  ["; 'a'", 'blankFrom: above', 'b>a'],
  ...['—', 'N/A', 'none', '[*]', "'[*]'", '*(none)*', "'(none)'", '', 'terminal'].map((nothing) => [
    `'c' ; ${nothing}`,
    '',
    '',
  ]),
];
for (const [row, options, added] of READ) {
  test(`reads ${row} ${options}`, () => {
    const expected = ['a>b', 'b>c', ...added.split(/ (?=\w+>)/).filter(Boolean)].sort().join(' ');
    assert.is(movesOf(machine([...ROWS, row], options).get('M')), expected);
  });
}

const REFUSED = [
  ...[
    "'c' ; any",
    "'c' ; '*'",
    "'c' ; previous",
    "'c' ; (previous state)",
    "'c' ; done",
    "'c' ; 'a' if paid else 'b'",
    "'c' ; 'a, b'",
  ],
  ...[
    "'c' ; ~~'a'~~",
    "'c' ; 'a' (not allowed)",
    "'c' ; 'a' → 'b'",
    "'c' ; 'run-*'",
    "'c' ; 'A'",
    "; 'a'",
    "same ; 'a'",
  ],
  ...[
    "'a/b' ; 'c'",
    "(a or b) ; 'c'",
    "(active states) ; 'c'",
    "'a' (also 'b') ; 'c'",
    "'c' ; 'a' (or 'b' if late)",
    "'a or b' ; 'c'",
    "'any' ; 'a'",
    "('a' or 'b') ; 'c'",
    "'c' ; (back to a)",
    "'c' ; 'a' (❌)",
  ],
  ...[
    "any other state ; 'a'",
    "any active state ; 'a'",
    "any (if unpaid) ; 'a'",
    "any except the odd ones ; 'a'",
  ],
];
for (const row of REFUSED) {
  test(`refuses ${row}`, () => assert.equal(machine([...ROWS, row]).found, ['6 cell-unreadable']));
}

test('bare words are judged by how the table writes its states', () => {
  const bare = (...rows) => machine(rows);
  assert.is(
    movesOf(bare('Not started ; In progress', 'In progress ; Done').get('M')),
    'In progress>Done Not started>In progress',
  );
  assert.is(
    movesOf(bare('START ; RUN', 'RUN ; NONE', 'NONE ; DONE').get('M')),
    'NONE>DONE RUN>NONE START>RUN',
  );
  assert.is(movesOf(bare('start ; run', 'run ; done', 'done ; none').get('M')), 'run>done');
  assert.is(movesOf(bare('草稿 ; 审核', '审核 ; 发布、退回').get('M')), '审核>发布 审核>退回 草稿>审核');
  assert.is(
    movesOf(bare('todo ; pick and pack', 'pick and pack ; ready to ship').get('M')),
    'pick and pack>ready to ship todo>pick and pack',
  );
  assert.equal(bare('IDLE ; MOVING_UP/DOWN', 'MOVING_DOWN ; IDLE', 'MOVING_UP ; MOVING_DOWN').found, [
    '4 cell-unreadable',
  ]);
  for (const target of [
    '2 (Run)',
    'others',
    'depends on the result',
    'Deleted',
    '其他',
    'RUN 或其他',
    'Run',
  ]) {
    assert.equal(bare('NEW ; RUN', 'RUN ; DONE', `DONE ; ${target}`).found, ['6 cell-unreadable'], target);
  }
});

test('markers give the initial and terminal states', () => {
  const { initial, terminal } = machine(["*(initial)* ; 'a'", ...ROWS, "'c' ; terminal", "'b' ; 'd'"]).get(
    'M',
  );
  assert.equal([initial, terminal], [['a'], ['c']]);
  assert.equal(machine([...ROWS, "'c' ; 'c'"]).get('M').terminal, ['c']);
});

test('a Terminal column speaks of the side that has no exits', () => {
  const terminal = (...rows) => compiled(declared('machine: M', ...rows)).get('M').terminal;
  assert.equal(terminal('From ; To ; Terminal', 'a ; b ; no', 'b ; c ; yes'), ['c']);
  assert.equal(terminal('State ; Next ; Terminal', 'a ; b, c ; no', 'b ; — ; yes'), ['b']);
});

test('a states table supplies the order, the terminal states and the groups', () => {
  const states = declared(
    'table: S',
    'State ; Terminal ; Groups',
    "'z' ; yes ;",
    "'b' ; no ; live",
    "'a' ; no ; live, early",
  );
  const read = compiled(
    states + declared('machine: M, states: S', 'From ; To', "any early state ; 'b'", "any live state ; 'z'"),
  ).get('M');
  assert.equal([namesIn(read), read.terminal, movesOf(read)], [['z', 'b', 'a'], ['z'], 'a>b a>z b>z']);
});

test('a name outside the states is unknown wherever it stands, with the nearest spelling', () => {
  const { found, findings } = machine(
    ["'open' ; 'shiped'", "any except 'opne' ; 'open'", "Start ; 'open'"],
    'states: [open, shipped, start], goal: don',
  );
  assert.equal(found, ['1 state-unknown', '4 state-unknown', '5 state-unknown', '6 state-unknown']);
  assert.match(findings[1].help, /did you mean `shipped`/);
  assert.match(machine(["'opne' ; 'none'"], 'states: [none, open]').findings[0].help, /`open`/);
});

test('a wildcard that leans on undeclared terminal states says so', () => {
  assert.equal(machine([...ROWS, "any non-terminal ; 'z'"]).found, ['6 terminal-inferred']);
  assert.equal(machine([...ROWS, "'c' ; 'a'", "any non-terminal ; 'a'"]).found, ['7 terminal-missing']);
});

test('analysis names unreachable states, traps and exits from terminal states', () => {
  const { findings } = machine(
    [...ROWS, "'a' ; 'stuck'", "'stuck' ; 'failed'", "'lost' ; 'a'", "'failed' ; 'stuck'"],
    'initial: a, terminal: [c, failed], goal: c',
  );
  assert.equal(
    findings.map(({ line, code, message }) => `${line} ${code} ${message}`),
    [
      '6 state-trap `stuck` can never reach `c`: its only exits are `failed`',
      '8 state-unreachable `lost` cannot be reached from `a`: no move enters it',
      '9 terminal-exit `failed` is terminal, yet moves to `stuck`',
    ],
  );
});

test.run();
