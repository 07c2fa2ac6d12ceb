import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { graph, work } from '../../tools/index.js';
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
  planOf,
  scope,
} from './samples.js';

const ASKED = {
  question: 'Drop the table?',
  probes: 'Read it',
  no_guessing: 'I wait',
  resume_condition: 'A yes',
};
const FAILED = {
  failure: 'No disk',
  rollback: 'Done',
  next_action: 'Buy one',
  logs: 'None',
  residue: 'None',
};
const kindsIn = ({ attention }) => attention.map(({ id, kind }) => `${id} ${kind}`);
const ask = (team, question, id = 1) => work[question](optionsFor(team.issues, { cwd: team.root, id }));

async function started(issues = [issue(1)]) {
  const team = clone(issues, { '.gitignore': '*.json\n' });
  for (const line of ['claim 1', 'move 1 agent-working']) await team.force(line, 'a');
  return team;
}

test('a question is in the plan, in `why` and at the top of the text, and the command that is shown settles it', async () => {
  const team = await started();
  await team.force('move 1 needs-input', 'a', { evidence: ASKED });
  const { attention } = await team.plan({ now: LATER });
  assert.equal(
    attention.map(({ id, kind, text }) => [id, kind, text]),
    [['#1', 'question', ASKED.question]],
  );
  assert.equal((await ask(team, 'why')).attention, attention);
  team.write('issues.json', team.issues);
  assert.match(
    team.text('work plan --issues issues.json').stdout,
    /^Waiting for a person \(1\)\n.*Drop the table/,
  );
  assert.is(team.run(`${attention[0].command.replace('normark ', '')} --issues issues.json`).status, 0);
  assert.equal([kindsIn(await team.plan()), kindsIn(await team.plan({ now: LATER }))], [[], ['#1 stale']]);
  assert.is((await team.force('move 1 agent-working', 'a')).receipt.evidence.answer, 'TEXT');
});

test('the next agent gets the question, its answer and the branch with the rescued work', async () => {
  const team = await started();
  await team.force('move 1 needs-input', 'a', { evidence: ASKED });
  team.git('switch', '--quiet', '--create', 'rescued');
  team.write('prs.json', []);
  await team.force('recover 1', 'b', { now: LATER, prs: 'prs.json', worktree: '.' });
  const plan = await team.plan();
  assert.equal([kindsIn(plan), plan.lanes.owner[0].question], [['#1 question'], ASKED.question]);
  await team.force('approve 1 owner-decision', 'boss', { evidence: { answer: 'Keep it' } });
  for (const line of ['claim 1', 'move 1 agent-working']) await team.force(line, 'b');
  const { answers, branches, attention } = await ask(team, 'brief');
  assert.equal(
    answers.map(({ settles, evidence }) => [settles, evidence]),
    [[[ASKED.question], { answer: 'Keep it' }]],
  );
  assert.equal([branches.map(({ branch }) => branch), attention], [['rescued', 'main'], []]);
});

test("a question in a payload's lock is shown, and outlives a renewal and a release", async () => {
  const team = clone([issue(1, lock(1, { state: 'needs-input' }))]);
  assert.equal(kindsIn(await team.plan()), ['#1 question']);
  for (const line of ['renew 1', 'release 1']) {
    await team.force(line, 'first');
    assert.equal(kindsIn(await team.plan()), ['#1 question']);
  }
});

test('a failure stays in view until its issue is closed, and then its dependant is for the owner', async () => {
  const team = await started([issue(1), issue(2, needs(1))]);
  await team.force('move 1 failed', 'a', { evidence: FAILED });
  assert.equal(
    (await team.plan()).attention.map(({ kind, text }) => [kind, text]),
    [['failed', 'No disk\nNext: Buy one']],
  );
  team.issues = [issue(1, {}, CLOSED), issue(2, needs(1)), issue(3, { parent_issue: 2 })];
  const plan = await team.plan();
  assert.equal([plan.attention, listsOf(plan)], [[], 'closed blocked blocked']);
  await team.force('approve 2 owner-decision', 'boss');
  assert.is(listsOf(await team.plan()), 'closed blocked parallel');
});

test('an owner approves and moves in one command, or does neither', async () => {
  const team = await started();
  await team.force('move 1 review-ready', 'a');
  assert.equal(kindsIn(await team.plan()), ['#1 review']);
  assert.equal(codesOf(await team.act('approve 1 done', 'a', { move: 'done' })), ['actor-refused']);
  assert.equal(codesOf(await team.act('approve 1 done', 'boss', { move: 'done' })), ['evidence-missing']);
  assert.equal(kindsIn(await team.plan()), ['#1 review']);
  const { comment } = await team.force('approve 1 done', 'boss', { move: 'done' });
  assert.equal([listsOf(await team.plan()), comment.match(/json normark-receipt/g).length], ['closed', 2]);
  team.issues = [issue(1, {}, { stateReason: 'REOPENED' })];
  assert.equal(kindsIn(await team.plan()), ['#1 reopened']);
});

test('what the lanes let start now is in the first wave, even behind a lower number that is blocked', async () => {
  const plan = await planOf([
    issue(1, { ...scope('a'), ...lock(1) }),
    issue(2, scope('a', 'b')),
    issue(3, scope('b')),
  ]);
  assert.equal([listsOf(plan), plan.waves], ['active blocked parallel', [['#3'], ['#2']]]);
});

test('`next` goes by priority, keeps to a surface, and says when nothing is free', async () => {
  const team = clone([
    issue(1),
    issue(2, { priority: 1 }),
    issue(3, { execution_surface: 'github-api-only' }),
    issue(4, needs(1)),
  ]);
  const next = (surface) => team.act('claim', 'a', { surface });
  assert.equal(codesOf(await next('github')), ['usage-invalid']);
  assert.equal(
    [(await next('github-api-only')).id, (await next()).id, (await next()).id],
    ['#3', '#2', '#1'],
  );
  assert.equal(codesOf(await next()), ['nothing-free']);
});

test('words in `touched_scope` that are no paths are said to be unchecked', async () => {
  const team = clone([issue(1)]);
  await team.force('claim 1', 'a');
  const moved = await team.act('move 1 agent-working', 'a', {
    evidence: { plan: 'Go', touched_scope: 'the cart module' },
  });
  assert.equal([moved.ok, codesOf(moved, 'warning')], [true, ['scope-vague']]);
});

test('a lease that ended before the answer came is shown as one that can be renewed', async () => {
  const team = clone([issue(1)]);
  for (const line of ['claim 1', 'move 1 agent-working', 'move 1 needs-input']) await team.force(line, 'a');
  await team.force('approve 1 owner-decision', 'boss', { now: LATER, evidence: { answer: 'Yes' } });
  assert.match((await team.plan({ now: LATER })).attention[0].text, 'may still renew');
});

test('a question that outlives its claim holds back the node of an imported graph, until it is answered', async () => {
  const team = clone([issue(1)]);
  for (const line of ['claim 1', 'move 1 agent-working', 'move 1 needs-input', 'release 1'])
    await team.force(line, 'a');
  const conditions = async () =>
    (await graph.importIssues({ cwd: team.root, issues: team.issues })).graph.nodes[0].contract
      .dependency_conditions;
  assert.equal(await conditions(), ['holdup-open is settled for #1']);
  await team.force('approve 1 owner-decision', 'boss');
  assert.equal(await conditions(), []);
});

test('a decision that was given while a blocker was held does not settle it after a release', async () => {
  const team = await started();
  await team.force('move 1 blocked', 'a');
  await team.force('approve 1 owner-decision', 'boss');
  await team.force('release 1', 'a');
  assert.equal(kindsIn(await team.plan()), ['#1 blocker']);
});

test('beside a decision, a blocker is settled only by an approval that is about it, and that lifts nothing else', async () => {
  for (const [about, left] of [
    ['blocker', 'decision-open'],
    ['decision', 'holdup-open'],
  ]) {
    const team = await started();
    for (const line of ['move 1 blocked', 'release 1']) await team.force(line, 'a');
    team.issues = [issue(1, needs(2, 'owner-decision')), issue(2)];
    assert.equal(codesOf(await team.act('approve 1 owner-decision', 'boss')), ['evidence-missing']);
    await team.force('approve 1 owner-decision', 'boss', { evidence: { about } });
    const { reasons } = (await team.plan()).lanes.owner[0];
    assert.equal(
      reasons.flatMap(({ code, approved }) => (approved ? [] : code)),
      [left],
    );
    await team.force('approve 1 owner-decision', 'boss');
    assert.is(listsOf(await team.plan()), 'parallel parallel');
    const again = await team.act('approve 1 owner-decision', 'boss', { evidence: { about: 'blocker' } });
    assert.equal(codesOf(again), ['evidence-invalid']);
  }
});

test('an approval with no answer gets a warning, and settles only a question that has outlived its claim', async () => {
  const team = await started();
  await team.force('move 1 needs-input', 'a', { evidence: ASKED });
  const whileHeld = await team.act('approve 1 owner-decision', 'boss');
  assert.equal([whileHeld.ok, codesOf(whileHeld, 'warning')], [true, ['evidence-missing']]);
  await team.force('release 1', 'a');
  assert.equal(kindsIn(await team.plan()), ['#1 question']);
  const later = await team.act('approve 1 owner-decision', 'boss');
  assert.equal(
    [later.ok, codesOf(later, 'warning'), kindsIn(await team.plan())],
    [true, ['evidence-missing'], []],
  );
});

test.run();
