import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { work } from '../../tools/index.js';
import { scratch } from '../support/scratch.js';
import {
  CLOSED,
  childOf,
  codesOf,
  entriesOf,
  issue,
  listsOf,
  lock,
  needs,
  optionsFor,
  planOf,
  scope,
} from './samples.js';

const ISSUES = [issue(1, needs(2)), issue(2), issue(3, needs(4)), issue(4, {}, CLOSED)];
const json = (value) => JSON.stringify(value, null, 1);

function rest({ url, state, stateReason, comments: _, blockedBy: __, parent: ___, ...fields }) {
  const api = url.replace('github.com', 'api.github.com/repos');
  return {
    ...fields,
    url: api,
    html_url: url,
    state: state.toLowerCase(),
    state_reason: stateReason.toLowerCase() || null,
    comments: 0,
  };
}

const planFile = (content, options) =>
  work.plan({ cwd: scratch({ 'issues.json': content }).root, issues: 'issues.json', ...options });

const SHAPES = {
  REST: json(ISSUES.map(rest)),
  'pages one after another': json(ISSUES.slice(0, 2)) + json(ISSUES.slice(2)),
  'an array of pages': json([ISSUES.slice(0, 1), [], ISSUES.slice(1)]),
  'one record to a line': `${ISSUES.map((one) => JSON.stringify(one)).join('\r\n\r\n')}\r\n`,
  'a search': json({ total_count: 4, items: ISSUES.map(rest) }),
  'UTF-16 from PowerShell': Buffer.from(`\ufeff${json(ISSUES)}`, 'utf16le'),
  'a record that is repeated exactly': json([...ISSUES, ISSUES[1]]),
};
for (const [name, content] of Object.entries(SHAPES))
  test(`reads ${name}`, async () =>
    assert.is(listsOf(await planFile(content)), 'blocked parallel parallel closed'));

const BROKEN = {
  nothing: ['', /is empty/],
  'a cut file': [json(ISSUES).slice(0, -40), /not valid JSON/],
  'a cut second page': [json(ISSUES) + json(ISSUES).slice(0, 100), /not valid JSON/],
  'an error from GitHub': [json({ message: 'Bad credentials' }), /Bad credentials/],
  'an export with no bodies': [json([{ number: 1, state: 'OPEN' }]), /no `body`/],
  'a record with no number': [json([issue(1), { title: 'a' }]), /record 2/],
  'a list of numbers': ['[1, 2]', /not a list of objects/],
};
for (const [name, [content, message]] of Object.entries(BROKEN))
  test(`refuses ${name}`, async () => {
    const { ok, diagnostics, lanes } = await planFile(content);
    assert.equal([ok, lanes, diagnostics[0].code], [false, undefined, 'export-invalid']);
    assert.match(diagnostics[0].message, message);
  });

test('a pull request is a target, complete only if it was merged, and never an item', async () => {
  const pull = (number, state, mergedAt) => ({
    ...rest(issue(number)),
    state,
    pull_request: { merged_at: mergedAt },
  });
  const pulls = [pull(7, 'closed', '2029-01-01T00:00:00Z'), pull(8, 'closed', null), pull(9, 'open', null)];
  const issues = [...[7, 8, 9].map((target, index) => rest(issue(index + 1, needs(target)))), ...pulls];
  assert.is(listsOf(await planOf(issues)), 'parallel blocked blocked');
});

test('two different records of one issue make neither it nor its waiter ready, in either order', async () => {
  const issues = [issue(1), issue(1, {}, CLOSED), issue(2, needs(1))];
  for (const order of [issues, issues.toReversed()]) assert.is(listsOf(await planOf(order)), 'owner blocked');
});

test('what either record of a repeated issue holds, waits for or is part of still counts', async () => {
  for (const title of 'abcdef') {
    const other = issue(1, { ...lock(1), ...needs(4), ...childOf(5) });
    const issues = [
      issue(1, {}, { title }),
      other,
      issue(2, scope('src/p1')),
      issue(3, childOf(1)),
      issue(4),
      issue(5),
    ];
    assert.match(listsOf(await planOf(issues)), / blocked blocked parallel blocked$/);
  }
});

test('in joined exports, each record is judged by its own fields', async () => {
  const pulls = [
    { number: 7, state: 'CLOSED', mergedAt: null },
    { number: 8, state: 'MERGED', headRefName: 'a' },
  ];
  const plan = await planOf([
    issue(1, needs(7)),
    issue(2, needs(8)),
    issue(3, needs(9)),
    { number: 9, state: 'CLOSED' },
    ...pulls,
  ]);
  assert.is(listsOf(plan), 'blocked parallel blocked closed');
  assert.match(plan.diagnostics.find(({ code }) => code === 'export-incomplete').message, '`stateReason`');
});

test('an absent field is named, and without reasons no closed issue is complete', async () => {
  const plan = await planOf(ISSUES.map(({ stateReason: _, blockedBy: __, ...fields }) => fields));
  assert.is(listsOf(plan), 'blocked parallel blocked closed');
  assert.match(
    plan.diagnostics.find(({ code }) => code === 'export-incomplete').message,
    /`stateReason`, `blockedBy`/,
  );
});

test('counts of blockers, and comments at the limit of a listing, are not taken to be harmless', async () => {
  const comments = Array.from({ length: 100 }, () => ({ body: 'Any news?' }));
  const issues = [
    issue(1, {}, { issue_dependencies_summary: { blocked_by: 1 } }),
    issue(2, {}, { comments }),
    issue(3, scope('src/p2')),
  ];
  assert.is(listsOf(await planOf(issues)), 'blocked owner blocked');
});

test('across repositories ids are full, paths are apart and domains are shared', async () => {
  const elsewhere = (number, changes) =>
    issue(number, changes, { url: `https://github.com/example/bank/issues/${number}` });
  const issues = [
    issue(1, scope('src')),
    issue(2, scope('github:teams')),
    issue(3, needs(1)),
    elsewhere(1, scope('src')),
    elsewhere(2, scope('github:teams')),
  ];
  assert.equal(
    entriesOf(await planOf(issues)).map(({ id, list }) => `${id.slice(8)} ${list}`),
    ['bank#1 parallel', 'bank#2 serial', 'shop#1 parallel', 'shop#2 serial', 'shop#3 blocked'],
  );
  assert.match((await work.why(optionsFor(issues, { id: 1 }))).diagnostics[0].message, /could be/);
});

test('labels are read from JSON or from lines, and compared in any case', async () => {
  const issues = [issue(1, { required_labels: ['Needs Docs'] }, { labels: [{ name: 'needs docs' }] })];
  const lintWith = async (labels) =>
    codesOf(await work.lint({ cwd: scratch({ labels }).root, issues, labels: 'labels' }));
  for (const known of [
    '[{"name":"NEEDS DOCS"}]',
    '["needs docs"]',
    'bug\tBroken\t#f00\r\nneeds docs\t\t#0f0\r\n',
  ])
    assert.equal(await lintWith(known), []);
  assert.equal(await lintWith('[]'), ['label-unknown']);
  assert.equal(await lintWith('{"message":"Not Found"}'), ['export-invalid']);
  assert.equal(codesOf(await work.lint(optionsFor(issues)), 'warning'), ['labels-unchecked']);
});

test.run();
