import { rmSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratch } from '../support/scratch.js';
import { clone, codesOf, issue, LATER, listsOf, NOW, posted, scope } from './samples.js';

const FILES = { 'src/p1/a.ts': 'a\n', 'src/p1/keys/b.ts': 'b\n', 'lib/c.ts': 'c\n', '.gitignore': 'build\n' };
const PULL = {
  number: 9,
  state: 'OPEN',
  title: 'Other work',
  headRefName: 'other',
  files: [{ path: 'lib/c.ts' }],
};

/** A claim that was made in a worktree of its own. */
async function abandoned() {
  const team = clone([issue(1)], FILES);
  const worktree = scratch();
  team.git('worktree', 'add', '--quiet', '-b', 'topic', worktree.root);
  await team.force('claim 1', 'dead', { cwd: worktree.root });
  async function recover(pulls, options) {
    const prs = pulls && scratch({ prs: pulls }).at('prs');
    const result = await team.act('recover 1', 'heir', {
      now: LATER,
      worktree: worktree.root,
      prs,
      ...options,
    });
    const results = result.conditions.map((condition) => condition.result).join(' ');
    assert.is(result.ok, results === 'pass pass pass pass');
    return results;
  }
  return { team, worktree, recover };
}

test('an open pull request with the branch, the item or a file of the scope fails a recovery', async () => {
  const { recover } = await abandoned();
  const ties = [
    { headRefName: 'topic' },
    { headRefName: undefined, head: { ref: 'topic' }, state: 'open', files: undefined },
    { body: 'Fixes #1.' },
    { closingIssuesReferences: [{ number: 1 }] },
    { files: [{ path: 'SRC/p1/new.ts' }], state: undefined },
  ];
  for (const tie of ties) assert.is(await recover([{ ...PULL, ...tie }]), 'pass fail pass pass');
  const loose = [
    { ...PULL, body: 'See #10 and other/repo#1' },
    { ...PULL, number: 8, state: 'MERGED', headRefName: 'topic' },
  ];
  assert.is(await recover(loose), 'pass pass pass pass');
});

test('pull requests that cannot be seen whole are unknown', async () => {
  const { recover } = await abandoned();
  const gaps = [
    { files: undefined },
    { changedFiles: 101 },
    { headRefName: undefined },
    { files: [{ path: 'lib/d.ts', changeType: 'RENAMED' }] },
  ];
  const thirty = Array.from({ length: 30 }, (_, index) => ({ ...PULL, number: index + 9 }));
  for (const pulls of [undefined, thirty, ...gaps.map((gap) => [{ ...PULL, ...gap }])])
    assert.is(await recover(pulls), 'pass unknown pass pass');
});

test('a live lease fails a recovery', async () => {
  assert.is(await (await abandoned()).recover([], { now: NOW }), 'fail pass pass pass');
});

test('residue fails a recovery whichever worktree is named, and is left alone', async () => {
  const { team, worktree, recover } = await abandoned();
  worktree.git('config', 'status.showUntrackedFiles', 'no');
  worktree.write('notes.txt', 'unsaved');
  for (const named of [worktree.root, worktree.at('lib'), team.root])
    assert.is(await recover([], { worktree: named }), 'pass pass fail pass');
  worktree.git('add', 'notes.txt');
  assert.is(await recover([]), 'pass pass fail pass');
  worktree.committed().write('build/out.js', '');
  assert.is(await recover([]), 'pass pass pass pass');
  assert.equal([worktree.read('notes.txt'), listsOf(await team.plan())], ['unsaved', 'parallel']);
  assert.not((await team.act('renew 1', 'dead')).ok);
});

test('a worktree that is not named, is none, is unrelated or is gone is unknown', async () => {
  const { team, worktree, recover } = await abandoned();
  for (const named of [undefined, 'absent', scratch().root])
    assert.is(await recover([], { worktree: named }), 'pass pass unknown pass');
  rmSync(worktree.root, { recursive: true });
  assert.is(await recover([], { worktree: team.root }), 'pass pass unknown pass');
  team.git('worktree', 'prune');
  assert.is(await recover([], { worktree: team.root }), 'pass pass unknown pass');
  team.git('switch', '--quiet', 'topic');
  assert.is(await recover([], { worktree: team.root }), 'pass pass pass pass');
});

test('a claim that was made on main is known by its scope in other worktrees, and in no other clone', async () => {
  const [team, elsewhere, later] = [clone([issue(1)], FILES), clone([issue(1)], FILES), scratch()];
  elsewhere.issues = [issue(1, {}, { comments: [posted(await team.force('claim 1', 'dead'))] })];
  const options = { now: LATER, worktree: '.', prs: scratch({ prs: [] }).at('prs') };
  const residueIn = async (one) => (await one.act('recover 1', 'heir', options)).conditions[2].result;
  team.git('worktree', 'add', '--quiet', '-b', 'topic', later.root);
  later.write('src/p1/new.ts', '');
  assert.equal([await residueIn(team), await residueIn(elsewhere)], ['fail', 'unknown']);
  later.committed().write('lib/unrelated.ts', '');
  assert.is(await residueIn(team), 'pass');
});

function branched() {
  const issues = [issue(1, { forbidden_zones: ['src/p1/keys'] })];
  const team = clone(issues, { ...FILES, 'issues.json': issues });
  team.git('switch', '--quiet', '--create', 'topic');
  return team;
}

const found = ({ json }) => json.diagnostics.map(({ file, code }) => `${file} ${code}`);

test('scope sees commits, the index, the worktree, untracked files and both sides of a rename', () => {
  const team = branched();
  team.git('mv', 'lib/c.ts', 'src/p1/c.ts');
  team.committed().write('staged.ts', '');
  team.git('add', 'staged.ts');
  team.remove('staged.ts');
  team.remove('src/p1/keys/b.ts');
  for (const path of ['new "é".ts', 'src/p1/a.ts', 'build/out.js']) team.write(path, 'changed');
  const run = team.run('work scope 1 --base main --issues ../issues.json', { cwd: team.at('src') });
  assert.equal(found(run), [
    '../lib/c.ts scope-outside',
    '../new "é".ts scope-outside',
    '../staged.ts scope-outside',
    'p1/keys/b.ts scope-forbidden',
  ]);
  assert.is(run.status, 1);
});

test('scope ignores what the base gained later, and takes no option for a revision', () => {
  const team = branched();
  team.git('switch', '--quiet', 'main');
  team.write('lib/later.ts', '');
  team.committed().git('switch', '--quiet', 'topic');
  assert.equal(team.run('work scope 1 --base main --issues issues.json').json.changed, []);
  const { json } = team.run('work scope 1 --base=--output=leak --issues issues.json');
  assert.equal([codesOf(json), team.has('leak')], [['git-failed'], false]);
});

test('a claim pins the scope, which a hook can then check with no export', async () => {
  const team = branched();
  assert.equal(codesOf(team.run('work scope 1 --base main').json), ['item-unknown']);
  await team.force('claim 1', 'a', { receipts: 'receipts' });
  team.write('lib/c.ts', 'changed');
  team.write('wide.json', [issue(1, scope('**'))]);
  assert.equal(found(team.run('work scope 1 --base main --receipts receipts --issues wide.json')), [
    'lib/c.ts scope-outside',
  ]);
  assert.equal(found(team.run('work scope 1 --base main --receipts receipts')), [
    'lib/c.ts scope-outside',
    'wide.json scope-outside',
  ]);
});

test("`scope` refuses in another worktree than the holder's, until the holder acts there", async () => {
  const { team, worktree } = await abandoned();
  const foundIn = (cwd) =>
    team.run('work scope 1 --base main', { cwd }).json.diagnostics.map(({ code }) => code);
  assert.equal([foundIn(team.root), foundIn(worktree.root)], [['worktree-wrong'], []]);
  await team.force('renew 1', 'dead');
  assert.equal(foundIn(team.root), []);
});

test('in the middle of a merge, `scope` sees the work and an edit of its own, but not what the base brings', async () => {
  const team = clone([issue(1)], FILES);
  team.git('switch', '--quiet', '--create', 'topic');
  await team.force('claim 1', 'a');
  for (const [file, branch] of [
    ['src/p1/a.ts', 'main'],
    ['lib/c.ts', 'topic'],
  ]) {
    team.write(file, 'changed\n');
    team.committed().git('switch', '--quiet', branch);
  }
  team.git('merge', '--quiet', '--no-commit', '--no-ff', 'main');
  assert.equal(team.run('work scope 1 --base main').json.changed, ['src/p1/a.ts']);
  team.write('lib/c.ts', 'changed again\n');
  assert.is(team.run('work scope 1 --base main').json.diagnostics[0].code, 'scope-outside');
});

test.run();
