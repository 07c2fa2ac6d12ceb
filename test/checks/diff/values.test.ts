import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changesOf, said } from '../../support/diff.js';
import { settings } from '../../support/random.js';
import { declared } from '../../support/samples.js';

const plans = (...rows) => declared('table: Plan, columns: { Seats: integer, Tags: "string[]" }', ...rows);
const PLANS = plans('Plan ; Meaning ; Seats ; Tags', 'free ; Try it ; 1 ; a, b', 'team ; Pay ; 1_000 ; -');
const data = (value) => `<!-- normark data: Limits -->\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\`\n`;

test('order, markup, header style and the spelling of a number are no change', () => {
  const rewritten = plans(
    'Name ; TAGS ; Seats ; meaning',
    "'team' ; ; 1000 ; *Pay*",
    "**free** ; 'a' or 'b' ; 1 ; Try it",
  );
  assert.equal(said(PLANS, `# Moved down\n\n${rewritten}`), []);
});

test('a lost key, column or value is breaking; a new one, or new prose, is not', () => {
  assert.equal(
    said(PLANS, plans('Plan ; Meaning ; Seats ; Tags', 'free ; Try ; 2 ; b, a', 'pro ; Pay ; 5 ; -')),
    [
      "! the value 'team' is removed",
      "the value 'pro' is added",
      "'meaning' of 'free' changes from 'Try it' to 'Try'",
      "! 'seats' of 'free' changes from '1' to '2'",
      "'tags' of 'free' has the same values in another order",
    ],
  );
  assert.equal(
    said(declared('table: A', 'Key ; Status', 'a ; 404'), declared('table: A', 'Key ; Code', 'a ; 404')),
    ["! the column 'status' is renamed to 'code'"],
  );
});

test('the two sides of a change always look different', () => {
  const cell = (text, options = '') => declared(`table: A${options}`, 'Key ; Limit', `a ; ${text}`);
  assert.equal(said(cell('4'), cell('4', ', columns: { Limit: number }')), [
    `! 'limit' of 'a' changes from '"4"' to '4'`,
  ]);
  const long = 'x'.repeat(300);
  assert.match(said(cell(`${long}3`), cell(`${long}5`))[0], /x3' to '…x+5'$/);
});

test('a list may become a table, and any other change of kind is breaking', () => {
  const list = '<!-- normark list: Limits -->\n- a\n- b\n';
  assert.equal(said(list, declared('table: Limits', 'Key', 'b', 'a')), []);
  assert.equal(said(list, data(['a', 'b'])), ['! its kind changes from list to data']);
  assert.equal(said(list, PLANS), ['the table is added', '! the list is removed']);
});

test('an approval column of a table is watched', () => {
  const risks = (gated) =>
    declared('table: Risk, columns: { Gated: boolean }', 'Risk ; Gated', `high ; ${gated}`);
  assert.equal(said(risks('yes'), risks('no')), [
    "! 'gated' of 'high' changes from 'true' to 'false' [gate-weakened]",
  ]);
  assert.equal(said(risks('no'), risks('yes')), ["! 'gated' of 'high' changes from 'false' to 'true'"]);
});

test('data is compared path by path, and the order of a list counts', () => {
  const before = {
    retry: { times: 3, steps: ['a', 'b'] },
    hosts: [{ name: 'x', port: 1 }],
    old: null,
    ids: [1, 3],
  };
  const after = {
    ids: [1, 2, 3],
    hosts: [{ port: 2, name: 'x' }],
    retry: { steps: ['b', 'a'], times: '3' },
    new: 0,
  };
  assert.equal(said(data(before), data(after)), [
    "! 'old' is removed: it was 'null'",
    "'new' is added, as '0'",
    "'ids' gains the item '2'",
    "! 'hosts[0].port' changes from '1' to '2'",
    "! 'retry.steps' has its items in another order",
    `! 'retry.times' changes from '3' to '"3"'`,
  ]);
});

test('data has no change exactly when it is deeply equal', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(1, '1', null),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'b'), tie('value'), { noNullPrototype: true }),
    ),
  }));
  const list = fc.array(value, { maxLength: 3 });
  const pairs = list.chain((items) =>
    fc.tuple(fc.constant(items), fc.oneof(list, fc.shuffledSubarray(items))),
  );
  fc.assert(
    fc.property(
      pairs,
      ([before, after]) =>
        (changesOf(data(before), data(after)).length === 0) === isDeepStrictEqual(before, after),
    ),
    settings(300),
  );
});

test('a mark in another spelling breaks nothing, and more approvals are no weaker gate', () => {
  const marked = (mark) => declared('table: A', 'Key ; Approval', `a ; ${mark}`);
  assert.equal(said(marked('yes'), marked('✓')), [
    "'approval' of 'a' is written another way, from 'yes' to '✓'",
  ]);
  const alerts = (before, after) => changesOf(before, after).map(({ alert }) => alert);
  assert.equal(alerts(marked('2'), marked('10')), [undefined]);
  assert.equal(alerts(marked('10'), marked('2')), ['gate-weakened']);
  assert.equal(alerts(data({ approvers: ['a', 'b'] }), data({ approvers: ['a'] })), ['gate-weakened']);
});

test('a waiver is weaker when it grows, and the name of a definition can make it a gate', () => {
  const isWeaker = (before, after) => changesOf(before, after).some(({ alert }) => alert);
  const edits = [
    [{ auto_approve: false }, { auto_approve: true }],
    [{}, { skipReview: true }],
    [{ trusted: ['ada'] }, { trusted: ['ada', 'bo'] }],
    [{ approval: { skip_approval_for: [] } }, { approval: { skip_approval_for: ['docs'] } }],
    [{ needs_review: true }, { needs_review: false }],
  ].map((sides) => sides.map(data));
  const listed = (name, ...rows) => declared(`table: ${name}`, 'Action', ...rows);
  const decided = (result) =>
    declared('classifier: NeedsApproval', 'Risky ; Result', `yes ; ${result}`, 'no ; no');
  edits.push(
    [listed('NeedsApproval', 'drop', 'ship'), listed('NeedsApproval', 'drop')],
    [decided('yes'), decided('no')],
  );
  for (const [before, after] of edits)
    assert.equal([isWeaker(before, after), isWeaker(after, before)], [true, false], after);
  assert.not(isWeaker(listed('ApprovalState', 'asked', 'given'), listed('ApprovalState', 'asked')));
});

test.run();
