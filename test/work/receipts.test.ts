import { cpSync } from 'node:fs';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { receiptsIn } from '../../tools/engines/work/core/receipts/comment.js';
import { readReceipt, seal } from '../../tools/engines/work/core/receipts/receipt.js';
import { work } from '../../tools/index.js';
import { awkwardText, settings } from '../support/random.js';
import { scratch } from '../support/scratch.js';
import {
  CLOSED,
  clone,
  codesOf,
  issue,
  LATER,
  listsOf,
  lock,
  needs,
  optionsFor,
  payload,
  planOf,
  posted,
  scope,
} from './samples.js';

const RIVAL = issue(2, scope('src/p1/a.ts'));
const OWNED = scratch({ 'normark.yaml': 'work: { owners: [boss], trusted: [bot] }' });
const withComments = (comments, changes) => issue(1, changes, { comments, author: { login: 'boss' } });
/** On a machine that has only the export. */
const planElsewhere = (comments, changes) =>
  planOf([withComments(comments, changes), { ...RIVAL, author: { login: 'boss' } }], { cwd: OWNED.root });

async function history(...lines) {
  const team = clone([issue(1), RIVAL]);
  const acts = [];
  for (const line of lines) acts.push(await team.force(line, line.startsWith('approve') ? 'boss' : 'a'));
  return { team, acts };
}

const forged = ({ receipt: { version: _, id: __, ...fields } }, changes) =>
  JSON.stringify(seal({ ...fields, ...changes }));

test('a receipt of version 1 keeps its meaning', async () => {
  const folder = scratch({ 'normark.yaml': 'work: { owners: [boss] }' });
  cpSync(new URL('./receipts-1', import.meta.url), folder.at('receipts'), { recursive: true });
  const plan = await planOf([issue(1), RIVAL, issue(3, { risk_class: 'high-risk' })], {
    cwd: folder.root,
    receipts: 'receipts',
  });
  assert.equal([listsOf(plan), codesOf(plan)], ['active blocked gated', []]);
  assert.equal([plan.active[0].state, plan.lanes.gated[0].approved], ['agent-working', true]);
});

test('comments give another machine the same state, in any order, with CRLF, and beside the files', async () => {
  const { team, acts } = await history('claim 1', 'move 1 agent-working', 'renew 1');
  const comments = acts.map((act) => posted({ comment: act.comment.replaceAll('\n', '\r\n') }));
  const { active } = await team.plan();
  assert.equal((await planElsewhere(comments.toReversed())).active, active);
  team.issues = [withComments([...comments, ...comments])];
  assert.equal((await team.plan()).active, active);
});

test("a stranger's comment, or a quoted one, neither claims nor frees", async () => {
  const [claimed, released] = (await history('claim 1', 'release 1')).acts;
  const quoted = posted({ comment: released.comment.replace(/^/gm, '> ') });
  const garbage = posted({ comment: '```json normark-receipt\n{\n```' }, 'stranger', 'NONE');
  assert.is(
    listsOf(await planElsewhere([posted(claimed, 'stranger', 'CONTRIBUTOR'), garbage])),
    'serial serial',
  );
  assert.is(
    listsOf(await planElsewhere([posted(claimed), posted(released, 'stranger', 'NONE'), quoted])),
    'active blocked',
  );
  assert.is(
    listsOf(await planElsewhere([posted(claimed), posted(released, 'Bot', 'NONE')])),
    'serial serial',
  );
});

test("an approval counts only from an owner's own account, and only on its own issue", async () => {
  const risky = { risk_class: 'high-risk' };
  const team = clone([issue(1, risky), issue(3, payload(1, risky))]);
  const [own, other] = [
    await team.force('approve 1 high-risk', 'boss'),
    await team.force('approve 3 high-risk', 'boss'),
  ];
  const isApproved = async (comment) => (await planElsewhere([comment], risky)).lanes.gated[0].approved;
  assert.equal(
    [await isApproved(posted(own)), await isApproved(posted(own, 'bot')), await isApproved(posted(other))],
    [true, false, false],
  );
});

const DAMAGES = {
  'cut short': ({ receipt }) => JSON.stringify(receipt).slice(0, 60),
  empty: () => '',
  edited: ({ receipt }) => JSON.stringify({ ...receipt, actor: 'b' }),
  'of a later version': ({ receipt }) => JSON.stringify({ ...receipt, version: 2 }),
  'out of order': (act) => forged(act, { previous: '0'.repeat(20) }),
  'from another state': (act) => forged(act, { states: ['blocked', 'queued'] }),
  'by someone else': (act) => forged(act, { actor: 'b' }),
  'an illegal move': (act) => forged(act, { action: 'move', states: ['claimed', 'done'], terminal: true }),
  'the recovery of a live lease': (act) => forged(act, { action: 'recover', actor: 'b' }),
};
for (const [name, damage] of Object.entries(DAMAGES))
  test(`a release that is ${name} is reported, and frees nothing`, async () => {
    const { team, acts } = await history('claim 1', 'release 1');
    team.write(acts[1].file, damage(acts[1]));
    const plan = await team.plan();
    assert.equal([listsOf(plan), codesOf(plan)], ['active blocked', ['receipt-invalid']]);
    for (const id of [1, 2]) assert.not((await team.act(`claim ${id}`, 'b')).ok);
  });

test('a damaged or lost claim still holds its scope, and a file of no known item stops every claim', async () => {
  for (const spoil of [(team, file) => team.write(file, '{'), (team, file) => team.remove(file)]) {
    const { team, acts } = await history('claim 1', 'renew 1');
    spoil(team, acts[0].file);
    assert.is(listsOf(await team.plan()), 'owner blocked');
  }
  const team = clone([issue(1)]);
  team.write('.git/normark/receipts/000001/unknown.json', '');
  assert.equal(codesOf(await team.act('claim 1', 'a')), ['receipt-invalid']);
});

test('claims from two clones are both named, the same in any order, until one is released', async () => {
  const [one, other] = [clone([issue(1)]), clone([issue(1)])];
  const comments = [posted(await one.force('claim 1', 'a')), posted(await other.force('claim 1', 'b'))];
  const plan = await planElsewhere(comments);
  assert.equal(await planElsewhere(comments.toReversed()), plan);
  assert.match(plan.diagnostics.find(({ code }) => code === 'claim-conflict').message, /`a`.*`b`|`b`.*`a`/);
  other.issues = [withComments(comments)];
  assert.equal(codesOf(await other.act('move 1 agent-working', 'b', { evidence: { plan: 'Go' } })), [
    'claim-conflict',
  ]);
  const settled = await planElsewhere([...comments, posted(await other.force('release 1', 'b'))]);
  assert.equal([settled.active[0].claims.map((held) => held.claimed_by), codesOf(settled)], [['a'], []]);
});

const TO_DONE = ['claim 1', 'move 1 agent-working', 'move 1 review-ready', 'approve 1 done', 'move 1 done'];

test("in comments, done counts only beside an owner's approval", async () => {
  const { acts } = await history(...TO_DONE);
  const listsWhen = async (approver) =>
    listsOf(
      await planElsewhere(
        acts.map((act) => posted(act, act.receipt.action === 'approve' ? approver : 'bot')),
      ),
    );
  assert.equal([await listsWhen('boss'), await listsWhen('bot')], ['closed parallel', 'active blocked']);
  const ungated = posted(
    { comment: `\`\`\`json normark-receipt\n${forged(acts[4], { gates: [] })}\n\`\`\`` },
    'bot',
  );
  assert.equal(codesOf(await planElsewhere([...acts.slice(0, 3).map((act) => posted(act)), ungated])), [
    'receipt-invalid',
  ]);
});

test('two serial claims conflict if they come from two clones, and only warn if they are older than that rule', async () => {
  const issues = [1, 2].map((number) => issue(number, { parallelism_class: 'serial-required' }));
  const acts = [await clone(issues).force('claim 1', 'a'), await clone(issues).force('claim 2', 'b')];
  const teamWith = (textOf) =>
    clone(
      issues,
      Object.fromEntries(acts.map((act, index) => [`kept/00000${index + 1}/a.json`, textOf(act)])),
    );
  const options = { receipts: 'kept' };
  assert.equal(codesOf(await teamWith((act) => forged(act, {})).plan(options)), ['claim-conflict']);
  const old = teamWith((act) => forged(act, { evidence: {} }));
  const plan = await old.plan(options);
  assert.equal([codesOf(plan), codesOf(plan, 'warning')], [[], ['serial-overlap']]);
  await old.force('move 2 agent-working', 'b', options);
});

test('an answer that names nothing still settles the question that it followed', async () => {
  const { team, acts } = await history(
    'claim 1',
    'move 1 agent-working',
    'move 1 needs-input',
    'approve 1 owner-decision',
    'release 1',
  );
  team.write(acts[3].file, forged(acts[3], { evidence: {} }));
  assert.is(listsOf(await team.plan()), 'serial serial');
  team.remove(acts[3].file);
  assert.is(listsOf(await team.plan()), 'owner parallel');
});

test("a claim from one clone does not hide another's final state", async () => {
  const [{ acts }, other] = [await history(...TO_DONE), clone([issue(1)])];
  await other.force('claim 1', 'b');
  other.issues = [withComments(acts.map((act) => posted(act)))];
  assert.equal(codesOf(await other.plan()), ['claim-conflict']);
  assert.equal(codesOf(await other.act('renew 1', 'b')), ['claim-conflict']);
  await other.force('release 1', 'b');
  assert.is((await other.plan()).closed[0].state, 'done');
});

test('a claim survives a change of name, and counts in no other repository', async () => {
  const { team, acts } = await history('claim 1', 'move 1 agent-working');
  const moved = (comments) => issue(1, {}, { url: 'https://github.com/example/store/issues/1', comments });
  team.issues = [moved([])];
  assert.equal(codesOf(await team.act('claim 1', 'b')), ['claim-conflict']);
  team.issues = [moved([posted(acts[0])])];
  const plan = await team.plan();
  assert.equal([plan.active[0].state, plan.diagnostics], ['agent-working', []]);
  assert.is(listsOf(await planOf([issue(1), ...team.issues])), 'parallel parallel');
});

test('the claim of a closed issue can be ended, but not worked on', async () => {
  const { team } = await history('claim 1');
  team.issues = [issue(1, {}, CLOSED)];
  for (const line of ['renew 1', 'move 1 agent-working'])
    assert.equal(codesOf(await team.act(line, 'a', { evidence: { plan: 'Go' } })), ['item-unready']);
  await team.force('release 1', 'a');
});

test('committed receipts from two branches merge in git', async () => {
  const team = clone([issue(1), issue(2)]);
  team.git('branch', 'other');
  for (const [branch, id] of [
    ['other', 1],
    ['main', 2],
  ]) {
    team.git('switch', '--quiet', branch);
    await team.force(`claim ${id}`, branch, { receipts: 'receipts' });
    team.committed();
  }
  team.git('merge', '--quiet', '--no-edit', 'other');
  assert.is(listsOf(await team.plan({ receipts: 'receipts' })), 'active active');
});

test('a claim holds when the export lacks its issue, or its payload is narrowed or lost, but not once it is closed', async () => {
  const { team } = await history('claim 1');
  const listsWith = async (...first) => listsOf(await planOf([...first, RIVAL], { cwd: team.root }));
  assert.is(await listsWith(), 'blocked');
  assert.is(await listsWith(issue(1, scope('docs'))), 'active blocked');
  assert.is(await listsWith(issue(1, {}, CLOSED)), 'closed parallel');
  team.issues = [issue(1, {}, { body: '' })];
  assert.is(await listsWith(...team.issues), 'active blocked');
  await team.force('release 1', 'a');
});

test('done frees its waiter while the issue is still open, and failed does not', async () => {
  const start = ['claim 1', 'move 1 agent-working', 'move 1 review-ready'];
  for (const [end, lists] of [
    [['approve 1 done', 'move 1 done'], 'closed parallel'],
    [['move 1 failed'], 'closed blocked'],
  ]) {
    const { team } = await history(...start, ...end);
    team.issues = [issue(1), issue(2, needs(1))];
    assert.is(listsOf(await team.plan()), lists);
  }
});

test("a payload's lock is carried on by receipts, for its holder or an owner", async () => {
  const team = clone([issue(1, lock(1))]);
  assert.equal(codesOf(await team.act('release 1', 'b', { evidence: { reason: 'x', residue: 'x' } })), [
    'actor-refused',
  ]);
  const { claim } = (await team.force('renew 1', 'FIRST', { now: '2030-01-01T01:00:00Z' })).receipt;
  assert.equal(
    [claim.lock.lease_expires_at, claim.lock.renewal_count, claim.lock.claimed_by],
    [LATER, 1, 'first'],
  );
  await team.force('release 1', 'boss');
  assert.is(listsOf(await team.plan()), 'parallel');
});

test('blank evidence is missing, a fact cannot be replaced, and what is too long is refused', async () => {
  const { team } = await history('claim 1');
  const start = (evidence) => team.act('move 1 agent-working', 'a', { evidence });
  assert.equal((await start({ plan: ' \n' })).missing, ['plan']);
  assert.equal(codesOf(await start({ plan: 'Go', lease: 'for ever' })), ['evidence-invalid']);
  assert.equal(codesOf(await start({ plan: 'x'.repeat(70_000) })), ['evidence-invalid']);
  assert.equal(
    codesOf(await team.act('move 1 agent-working', 'a', { evidence: { plan: 'Go' }, now: LATER })),
    ['lease-expired'],
  );
  assert.is((await start({ ' Plan ': 'Go', constructor: 'kept' })).receipt.evidence.constructor, 'kept');
  const brief = await work.brief(optionsFor(team.issues, { cwd: team.root, id: 1 }));
  assert.equal(
    brief.notes.map(({ evidence }) => Object.entries(evidence)),
    [
      [
        ['plan', 'Go'],
        ['constructor', 'kept'],
      ],
    ],
  );
});

test('any evidence comes back from its comment, as the only receipt there', async () => {
  const team = clone([issue(1)]);
  const hostile = fc.oneof(
    awkwardText,
    fc.constantFrom('\n```\n```json normark-receipt\n{}\n```', '<!--', '</details>\r\u2028'),
  );
  await fc.assert(
    fc.asyncProperty(hostile, async (text) => {
      const { comment, receipt } = await team.act('approve 1 high-risk', 'boss', {
        evidence: { note: `a${text}` },
      });
      assert.equal(receiptsIn(comment).map(readReceipt), [{ receipt }]);
    }),
    settings(30),
  );
});

test.run();
