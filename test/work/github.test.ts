import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { commentFor } from '../../tools/engines/work/core/receipts/comment.js';
import { seal } from '../../tools/engines/work/core/receipts/receipt.js';
import { runLog } from '../../tools/engines/work/io/questions.js';
import { scratch } from '../support/scratch.js';
import { clone, codesOf, issue, listsOf, optionsFor, planOf, posted } from './samples.js';

const OWNED = scratch({ 'normark.yaml': 'work: { owners: [boss], trusted: ["runner[bot]"] }' });
const RISKY = { risk_class: 'high-risk' };
const planElsewhere = (comments, changes) =>
  planOf([issue(1, changes, { comments, author: { login: 'boss' } })], { cwd: OWNED.root });
const notesOn = async (issues) =>
  (await planOf(issues)).diagnostics
    .filter(({ code }) => code === 'export-incomplete')
    .map(({ message }) => message)
    .join();

/** What `gh` prints for a comment: each control character, and each text like its JSON escape, becomes a caret pair. */
function throughGh({ comment }) {
  const rewrite = (_, slashes, hex) =>
    `${slashes}${slashes.length % 2 ? '\\' : ''}^${String.fromCharCode(64 + (Number.parseInt(hex, 16) % 32))}`;
  return posted({
    comment: JSON.parse(JSON.stringify(comment).replace(/(\\*)\\u00([0189][\da-f])/g, rewrite)),
  });
}

test('colours, text that looks like them, and mentions all pass through gh', async () => {
  const team = clone([issue(1)]);
  const plan = '\u001b[31mred\u001b[0m\u0007 \u009b1m"\\u001b \\\\u0000" for @boss and @acme/team';
  const acts = [
    await team.force('claim 1', 'a'),
    await team.force('move 1 agent-working', 'a', { evidence: { plan } }),
  ];
  assert.is(acts[1].receipt.evidence.plan, 'red "\\u001b \\\\u0000" for @boss and @acme/team');
  assert.not.match(acts[1].comment, /@\w/);
  const seen = await planElsewhere(acts.map(throughGh));
  assert.equal([seen.active[0].state, seen.diagnostics], ['agent-working', []]);
});

test('a receipt that was stored with its colours is read back from gh', async () => {
  const { version: _, id: __, ...fields } = (await clone([issue(1)]).force('claim 1', 'a')).receipt;
  const coloured = seal({ ...fields, evidence: { note: '\u001b[31mred ^[' }, given: ['note'] });
  const comment = throughGh({ comment: commentFor(coloured) });
  assert.match(comment.body, '\\^[[31m');
  assert.equal(
    [listsOf(await planElsewhere([comment])), (await planElsewhere([comment])).diagnostics],
    ['active', []],
  );
});

test('a damaged comment is made up for by a whole copy', async () => {
  const claimed = await clone([issue(1)]).force('claim 1', 'a');
  const damaged = posted({ comment: claimed.comment.replace('"actor": "a"', '"actor": "b"') });
  assert.equal(codesOf(await planElsewhere([damaged])), ['receipt-invalid']);
  assert.equal(codesOf(await planElsewhere([damaged, posted(claimed)])), []);
});

test("a listed bot's comment counts, but no issue of a person with its name, and an ignored claim is told to the next agent", async () => {
  const claimed = await clone([issue(1)]).force('claim 1', 'a');
  assert.is(listsOf(await planElsewhere([posted(claimed, 'runner', 'NONE')])), 'active');
  assert.is(
    listsOf(await planOf([issue(1, {}, { author: { login: 'runner' } })], { cwd: OWNED.root })),
    'owner',
  );
  const other = clone([issue(1, {}, { comments: [posted(claimed, 'runner', 'NONE')] })]);
  assert.equal(codesOf(await other.force('claim 1', 'b'), 'warning'), ['receipt-ignored']);
});

test('an edited or hidden comment still claims, but approves nothing, even by a receipt that passed the gate', async () => {
  const team = clone([issue(1, RISKY)]);
  const [approval, claimed] = [
    await team.force('approve 1 high-risk', 'boss'),
    await team.force('claim 1', 'a'),
  ];
  const rest = { created_at: '2030-01-01T00:00:00Z', updated_at: '2030-01-02T00:00:00Z' };
  for (const change of [{ includesCreatedEdit: true }, { isMinimized: true }, rest]) {
    const [approved, taken] = [approval, claimed].map((act) => ({ ...posted(act), ...change }));
    assert.not((await planElsewhere([approved], RISKY)).lanes.gated[0].approved);
    assert.equal(codesOf(await planElsewhere([taken], RISKY)), ['receipt-invalid']);
    assert.is(listsOf(await planElsewhere([posted(approval), taken], RISKY)), 'active');
  }
});

test('a round number of issues is noted unless it reaches the first, also beside pull requests', async () => {
  const from = (first, length) =>
    Array.from({ length }, (_, index) => issue(first + index, {}, { body: '' }));
  const pull = { number: 5000, state: 'MERGED', url: 'https://github.com/example/shop/pull/5000' };
  assert.match(await notesOn([...from(7, 200), pull]), 'exactly 200 issues');
  assert.equal([await notesOn(from(1, 200)), await notesOn(from(7, 201))], ['', '']);
});

test('an export without `state` or `subIssues` is planned, with a note', async () => {
  const [{ state: _, ...stateless }, { subIssues: __, ...childless }] = [issue(1), issue(2)];
  assert.is(listsOf(await planOf([stateless, issue(2)])), 'parallel parallel');
  assert.match(await notesOn([stateless, issue(2)]), '`state`');
  assert.match(await notesOn([childless]), '`subIssues`');
});

test('a fuller record makes up for 100 comments, unless it contradicts the first', async () => {
  const chatter = Array.from({ length: 100 }, () => ({ body: 'Any news?' }));
  const listed = issue(1, {}, { comments: chatter });
  const comments = [...chatter, posted(await clone([issue(1)]).force('claim 1', 'a'))];
  for (const viewed of [
    { ...listed, comments },
    { number: 1, url: listed.url, comments },
    { number: 1, comments },
  ])
    for (const issues of [
      [listed, viewed],
      [viewed, listed],
    ]) {
      const plan = await planOf(issues);
      assert.equal([listsOf(plan), plan.diagnostics], ['active', []]);
    }
  for (const other of [listed, { ...listed, comments, state: 'CLOSED' }, { ...listed, comments: [] }])
    assert.equal(codesOf(await planOf([listed, other])), ['item-uncertain']);
});

test('an issue with exactly 100 comments is whole once the advised record is there', async () => {
  const comments = Array.from({ length: 100 }, () => ({ body: 'Any news?' }));
  const [listed, viewed] = [issue(1, {}, { comments }), { number: 1, url: issue(1).url, comments }];
  const counted = issue(1, {}, { comments: { nodes: comments, totalCount: 120 } });
  const listsWith = async (...issues) => listsOf(await planOf(issues));
  assert.equal([await listsWith(listed, viewed), await listsWith(viewed, listed)], ['parallel', 'parallel']);
  assert.equal([await listsWith(listed), await listsWith(counted, viewed)], ['owner', 'owner']);
});

test('`log` keeps the order of acts, and what it prints again gives another machine the state', async () => {
  const team = clone([issue(1, RISKY)], { '.gitignore': '*.json\n' });
  const acts = [];
  for (const line of [
    'approve 1 high-risk',
    'claim 1',
    'move 1 agent-working',
    'approve 1 cancelled',
    'renew 1',
  ])
    acts.push(await team.force(line, line.startsWith('approve') ? 'boss' : 'a'));
  const comments = [{ ...posted(acts[0]), isMinimized: true }, posted(acts[1])];
  const issues = [issue(1, RISKY, { comments })];
  const { history, unposted } = await runLog(optionsFor(issues, { cwd: team.root, id: 1 }));
  assert.equal(
    history.map(({ receipt, posted: isPosted }) => [receipt, isPosted]),
    acts.map(({ receipt }, index) => [receipt.id, index === 1]),
  );
  assert.equal(
    unposted,
    acts.toSpliced(1, 1).map(({ comment }) => comment),
  );
  team.write('issues.json', issues);
  const piped = team.text('work log 1 --unposted --issues issues.json').stdout;
  assert.equal(
    (await planElsewhere([...comments, posted({ comment: piped })], RISKY)).active,
    (await team.plan()).active,
  );
});

test.run();
