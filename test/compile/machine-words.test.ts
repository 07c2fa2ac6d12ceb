import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { describeMachine } from '../../tools/compile/machine/description.js';
import { compiled } from '../support/compile.js';
import { labelled } from '../support/machines.js';
import { table } from '../support/samples.js';

/** Lines that start with a dash are a list, and others the rows of a table. Those before `''` stand above it. */
function machine(lines, options = '') {
  const gap = lines.indexOf('');
  const [above, rows] = [lines.slice(0, gap + 1), lines.slice(gap + 1)];
  const block = rows[0].startsWith('- ') ? `${rows.join('\n').replaceAll("'", '`')}\n` : table(...rows);
  return compiled(`${above.join('\n\n')}<!-- normark { machine: M, ${options} } -->\n${block}`);
}

/** The moves, then the lines. */
const READ = [
  ['a>b go', '当前状态 ; 事件 ; 下一状态', 'a ; go ; b'],
  ['草稿>发布; 草稿>退回', '源状态 ; 目标状态', '草稿 ; 发布或退回'],
  ['a>b go [ok]; a>c go [ok]', '現在の状態 ; イベント ; 遷移先 ; 条件', 'a ; go ; b または c ; ok'],
  ['a>b; a>c; b>c', 'Estado actual ; Estado siguiente', 'a ; b o c', 'Cualquiera ; c'],
  ['a>b; a>c', 'De ; Para', 'a ; b ou c', 'b ; nenhum'],
  ['a>b go', 'De ; Événement ; À', 'a ; go ; b'],
  ['a>b; a>c', 'Zustand ; Folgezustand', 'a ; b oder c'],
  ['a>o; o>b', 'Da ; A', 'a ; o', 'o ; b'],
  ['p>q a; p>p b; q>p a; q>q b', 'State ; a ; b', 'p ; q ; p', 'q ; p ; q'],
  ['a>b; b>c; c>b', 'State ; Next', "**a** ; 'b'", "**b** ; 'c'", "**c** ; 'b'"],
  ['Low>High pull; High>Low drop', 'State ; Transitions', 'Low ; -> High on pull', 'High ; -> Low on drop'],
  ['a>b', 'From ; To ; Reversible', 'a ; b ; ❌'],
  ['a>b invalid [never paid]', 'From ; Event ; To ; Guard ; Expires', 'a ; invalid ; b ; never paid ; Never'],
  ['a>b', '# Orders', '## Invalid transitions', '## Lifecycle', '### Moves', '', 'From ; To', 'a ; b'],
  ['blocked>a', '# Blocked', '', 'From ; To', 'blocked ; a'],
  ['a>b', 'From ; To ; Expected', 'a ; b ; ACCEPT', 'b ; a ; REJECT (no rows)', 'b ; cancelled ; REJECT'],
  ['a>b', 'Transition ; Result', 'a → b ; ✅ Allowed', 'b → a ; ❌ Denied'],
  ['a>b; b>b', 'From ; To', 'a ; b', 'b ; same status only (terminal)'],
  [
    'a>b; b>c',
    'State ; Can transition to ; Cannot transition to',
    'a ; b ; c',
    'b ; c ; all others',
    'c ; - ; any',
  ],
  ['a>b', 'Prior state ; State', 'a ; b'],
  [
    'a>b go; b>a stop',
    "Previous 'vehicle_state' ; 'vehicle_state' ; 'event_type'",
    "'a' ; 'b' ; 'go'",
    "'b' ; 'a' ; 'stop'",
  ],
  ['a>b pay()', 'Method ; Required status ; Transitions to', "'pay()' ; a ; b"],
  ['a>b [paid]', 'From ; To ; Guard ; Action', 'a ; b ; paid ; notify'],
  ['a>b; a>Done; b>Done', 'From ; To', "'a' ; 'b'", "any non-done state ; 'Done'"],
  ['a>b; a>c', 'From ; To', "'a'* ; {'b', 'c'}"],
  ['a>b; a>c', 'From ; To', 'a† ; b[^1] · c'],
  ['a>b', 'From ; To', "'a' ; 'b'<sup>1</sup>"],
  [
    'Low>High PULL; High>Low DROP [tired]',
    'State ; Transitions',
    'Low ; -> High on PULL',
    'High ; -> Low on DROP if tired',
  ],
  ['a>b [paid]; a>c [late]', 'From ; To', "'a' ; 'b' if paid, 'c' when late"],
  ['Open>Waiting on CI; Waiting on CI>Done', 'From ; To', 'Open ; Waiting on CI', 'Waiting on CI ; Done'],
  ['A>B go; B>C end', 'State ; Event ; Result', 'A ; go ; Transition to B', 'B ; end ; Transitions to C'],
  ['a>b', 'From ; To', "'a' ; 'b' (if not paid)", "'b' ; (terminal)"],
  ['a>b', 'Any transition not listed is invalid:', '', 'From ; To', 'a ; b'],
  ['a>b', 'Invalid transitions throw.', '', 'From ; To', 'a ; b'],
  ['a>b', '# Valid and invalid transitions', '**Valid:**', '', 'From ; To', 'a ; b'],
  ['a>b', '# Invalid transitions', '', 'From ; To ; Allowed', 'a ; b ; yes', 'b ; a ; no'],
  ['a>b; b>c; b>d', "- 'a -> b'", "- 'b' → 'c', 'd'."],
  ['a>b; b>c; c>b', '- **a → b**: once it is paid', '- ✅ b ↔ c — either way'],
  [
    'a>b pay; b>c [it is late or lost]; c>d end',
    "- 'a -> b' on pay",
    "- 'b' → 'c' when it is late or lost",
    "- 'end': c → 'd'",
  ],
];
for (const [moves, ...lines] of READ) {
  test(`reads ${lines.join(' / ')}`, () => {
    const read = machine(lines);
    assert.equal([labelled(read.get('M')), read.found], [moves.split('; '), []]);
  });
}

const MATRIX = ['From \\ To ; a ; b', 'a ; - ; on payment'];

/** The one finding, then the lines. */
const REPORTED = [
  ['layout-ambiguous', '# 2.3 Invalid state transitions', '', 'From ; To', 'a ; b'],
  ['layout-ambiguous', '# 非法状态转换', '', '源状态 ; 目标状态', 'a ; b'],
  ['layout-ambiguous', '**Forbidden:**', '', '- a → b'],
  ['layout-ambiguous', 'Take care. The following moves are not allowed.', '', '- a → b'],
  ['layout-ambiguous', 'From ; To ; Why rejected', 'a ; b ; Too late'],
  ['layout-assumed', '# Preventing illegal transitions', '', 'From ; To', 'a ; b'],
  ['layout-assumed', '# Invalid order transitions', '', 'From ; To', 'a ; b'],
  ['layout-assumed', '# 4. Forbidden paths', '', 'From ; To', 'a ; b'],
  ['layout-assumed', '# ❌ Transitions', '', 'From ; To', 'a ; b'],
  ['layout-assumed', '# What you cannot do', '', '- a → b'],
  ['layout-assumed', '# Invalid transitions', '## Orders', '', 'From ; To', 'a ; b'],
  ['layout-assumed', 'Entity ; From ; To', 'Order ; a ; b', 'Refund ; b ; c'],
  ['cell-assumed', 'From ; To ; Condition', 'a ; b ; Never'],
  ['cell-assumed', 'From ; To ; Trigger', 'a ; b ; ❌ Not allowed'],
  ['cell-assumed', 'From ; To ; Notes', 'a ; b ; This transition is not allowed'],
  ['cell-assumed', 'From ; To ; Notes', 'a ; b ; ❌ Cannot reopen'],
  ['cell-assumed', 'From ; To ; Who', 'a ; b ; nobody'],
  ['cell-assumed', 'From ; To ; HTTP', 'a ; b ; 409'],
  ['cell-assumed', '- a → b', '- Never: b → a'],
  ['layout-assumed', '# Blocked', '', 'From ; To', 'a ; b'],
  ['layout-assumed', '# 3. Rejected', '## Orders', '', 'From ; To', 'a ; b'],
  ['layout-assumed', '**Denied:**', '', '- a → b'],
  ['cell-assumed', 'From ; To', "'a' ; 'Failed(reason)'", "'Failed' ; 'a'"],
  ['cell-assumed', 'From ; To', "'a' ; 'Failed { code }'", "'Failed' ; 'a'"],
  ['cell-assumed', 'From ; To ; Result', 'a ; b ; Accepted', 'a ; rejected ; Rejected'],
  ['cell-assumed', 'State ; Next ; Invalid transitions', 'a ; b ; -', 'b ; c ; anything earlier'],
  ['cell-unreadable', 'From ; To ; Result', 'a ; b ; ACCEPT', 'b ; a ; REJECT unless forced'],
  ['layout-assumed', '# Blocked transitions', '', 'From ; To', 'a ; b'],
  ['layout-assumed', 'From ; To ; Error', 'a ; b ; E_LATE'],
  ['cell-unreadable', 'From ; To ; Expected error', 'a ; b ; -', 'b ; a ; E_LATE'],
  ['cell-unreadable', 'From ; To ; Result', 'cancelled ; paid ; Error'],
  ['cell-unreadable', 'From ; To ; Outcome', "a ; b ; throws 'Late'"],
  ['cell-unreadable', 'From ; To ; 备注', 'a ; b ; 不允许'],
  ['cell-assumed', 'From ; To ; Expected', 'paid ; cancelled ; 409'],
  ['cell-assumed', 'From ; To ; Notes', 'a ; b ; Not implemented yet'],
  ['cell-unreadable', 'From ; To', "'a' ; 'b'", "'b' ; 'restart(now)'"],
  ['cell-unreadable', 'From ; To', 'a ; b', 'b ; restart()'],
  ['cell-unreadable', 'From ; To', "'a' ; 'b' if paid else 'c'", "'c' ; 'a'"],
  ['cell-unreadable', 'From ; To', 'a ; b', 'any non-odd ; b'],
  ['cell-assumed', 'From ; To', 'a ; b', 'b ; c (planned)'],
  ['cell-assumed', 'From ; To', "'a' ; 'b' (not for now), 'c'"],
  ['cell-assumed', 'From ; To', 'a ; b', 'a ; (stays put, flag=dry)'],
  ['cell-assumed', 'From ; To', 'a ; b', '(while running) ; a'],
  ['cell-assumed', 'From ; Event ; To', 'a ; go ; b', 'a ; ping ; —'],
  ['cell-assumed', 'From ; Event ; To', 'a ; go ; b', 'a ; ping ;'],
  ['cell-assumed', 'Transition', 'work → review', 'review → terminal'],
  ['cell-assumed', ...MATRIX, 'b ; off limits ; -'],
  ['cell-unreadable', '- a → b', '- b is the end'],
  ['cell-unreadable', '- a → b', '- b → a: not allowed'],
  ['cell-unreadable', '- a → b', '- Invalid: b → a'],
  ['cell-unreadable', '- a → b', '- ❌ b → a'],
  ['cell-assumed', '- a → b', '- b → a — planned for next year'],
  ['cell-assumed', 'From ; To ; Reason', 'a ; b ; Cannot skip the review'],
  ['cell-assumed', 'From ; To ; Should succeed', 'a ; b ; no'],
  ['cell-assumed', 'From ; To ; Status', 'a ; b ; 🚧 TODO'],
  ['cell-assumed', 'From ; To ; Allowed', 'a ; b ; Yes (not implemented)'],
  ['cell-assumed', 'From \\ To ; a ; b', 'a ; - ; ✓ (not yet)'],
  ['cell-assumed', 'From ; To', 'a ; b', 'b ; restart(now)'],
  ['cell-assumed', 'From ; To', 'a ; b', 'b ; c (on the roadmap)'],
  ['cell-assumed', 'From ; To', 'a ; b', 'a ; (no state change, logs)'],
  ['cell-unreadable', '当前状态 ; 下一状态', '运行 ; 暂停', '暂停 ; 回到之前的状态'],
  ['cell-assumed', '- a → b', '  - b → c'],
  ['cell-assumed', '- b → a', '- a → b: and then b → c'],
];
for (const [code, ...lines] of REPORTED) {
  test(`reports ${lines.join(' / ')}, and each option in the help settles it`, () => {
    const { findings } = machine(lines);
    assert.equal(
      findings.map((one) => one.code),
      [code],
    );
    const offered = [
      ...findings[0].help.matchAll(/`((?:aliases|groups|reasons): [^`]+|marks: \{ "[^`]+|allowed: false)`/g),
    ];
    assert.ok(offered.length > 0, findings[0].help);
    for (const [, option] of offered)
      assert.equal(machine(lines, option.replace('[state]', '[a]')).found, [], option);
  });
}

test('a first column that the targets do not name is a guess, until `from` settles it', () => {
  const lines = ['Call ; Needs ; Transitions to', "'lend' ; 'in' ; 'out'", "'return' ; 'out' ; 'in'"];
  assert.equal([machine(lines).found, machine(lines, 'from: Needs').found], [['2 layout-assumed'], []]);
});

test('a column of forbidden targets is held to the moves', () => {
  for (const forbidden of ['b', 'C, B', 'any except c']) {
    const lines = ['State ; Can transition to ; Cannot transition to', `a ; b ; ${forbidden}`, 'b ; c ; a'];
    assert.equal(machine(lines).found, ['4 transition-conflict'], forbidden);
  }
});

test('an item that starts with HTML is not passed over', () => {
  assert.equal(machine(['- a → b', '- <!-- note -->b → c']).found, ['3 cell-unreadable']);
});

test('a star that may be a pattern is not just a footnote', () => {
  assert.equal(machine(['From ; To', 'RUN_A ; RUN_B', 'RUN* ; DONE']).found, ['5 cell-assumed']);
});

test('`reasons` does not vouch for words that sound like a refusal', () => {
  assert.equal(machine([...MATRIX, 'b ; we do not refund ; -'], 'reasons: true').found, ['5 cell-assumed']);
});

test('an Action column gives the event, and stays a property', () => {
  const [{ event, details }] = machine(['From ; Action ; To', 'a ; pay ; b']).get('M').transitions;
  assert.equal([event, details], ['pay', { action: 'pay' }]);
});

test('the event of a row that creates a thing is kept', () => {
  const read = machine(['From ; Event ; To', '(new) ; sign up ; a', 'a ; go ; b']).get('M');
  const [{ state, event, line }] = describeMachine(read).creations;
  assert.equal([state, event, line], ['a', 'sign up', 4]);
});

test.run();
