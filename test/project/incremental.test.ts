import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ProjectCache } from '../../tools/project/cache/project-cache.js';
import { runCheck } from '../../tools/project/runs/check.js';
import { runGenerate } from '../../tools/project/runs/generate.js';
import { EDITS, LINKED, rounds } from '../support/edits.js';
import { settings } from '../support/random.js';
import { brief, scratch } from '../support/scratch.js';

async function remembered() {
  const folder = scratch(LINKED);
  const [options, cache] = [{ cwd: folder.root }, new ProjectCache()];
  const project = {
    folder,
    cache,
    check: () => runCheck(options, { cache }),
    generate: () => runGenerate(options, { cache }),
    async agrees(message) {
      assert.equal(await project.check(), await runCheck({ ...options, cache: false }), message);
    },
  };
  await project.generate();
  assert.equal(brief((await project.check()).diagnostics), [
    'docs/kinds.md:9 link-broken',
    'docs/notes.md:7 link-broken',
    'notes/plain.md:3 link-broken',
  ]);
  return project;
}

test('each edit, and its undoing, gives what a run without the cache gives', async () => {
  const { folder, check, generate, agrees } = await remembered();
  for (const [name, edit] of Object.entries(EDITS)) {
    const before = [folder.tree(), await check()];
    edit(folder);
    assert.not.equal(folder.tree(), before[0], `${name} changes nothing`);
    await agrees(name);
    edit(folder);
    await agrees(`${name}, undone`);
    if (name === 'a lost bundle') folder.remove('generated/context/llms-full.txt');
    await generate();
    assert.equal(await check(), before[1], name);
  }
});

async function play({ edits, generates, isUndone }, { folder, generate, agrees }) {
  for (const name of edits) EDITS[name](folder);
  await agrees(edits.join());
  if (generates && (await generate()).ok)
    assert.equal((await runGenerate({ cwd: folder.root, cache: false })).written, []);
  if (isUndone) for (const name of edits.toReversed()) EDITS[name](folder);
}

test('cached and uncached runs agree after any sequence of edits', async () => {
  const property = fc.asyncProperty(rounds(12), async (sequence) => {
    const project = await remembered();
    for (const round of sequence) await play(round, project);
  });
  await fc.assert(property, { ...settings(3), endOnFailure: true });
});

test('so do processes that share the cache on disk, for the work tree and for the index', () => {
  const folder = scratch(LINKED).generated().committed();
  const [sequence] = fc.sample(rounds(5), { ...settings(1), numRuns: 1 });
  for (const { edits, generates } of sequence) {
    for (const name of edits) EDITS[name](folder);
    if (generates) folder.run('generate');
    folder.git('add', '--all');
    const uncached = folder.run('check --no-cache');
    assert.equal([folder.run('check'), folder.run('check')], [uncached, uncached]);
    assert.equal(folder.run('check --staged').found, uncached.found);
  }
});

async function stepsAfter(name) {
  const { folder, cache, check } = await remembered();
  const before = new Set(cache.steps.table.all());
  EDITS[name](folder);
  await check();
  const repeated = cache.steps.table.all().filter((step) => !before.has(step));
  return repeated
    .map(({ name }) => name.join(' '))
    .filter((step) => !/^(?:holds|lines|rules) /.test(step))
    .sort();
}

test('an edit repeats only the work on that page and on its users', async () => {
  assert.equal(await stepsAfter('a new type'), [
    'bundle agents',
    'cases fixtures/b.cases.yaml',
    'declarations docs/inner.md',
    'definition Inner',
    'definition Sample',
    'labels agents',
    'links docs/inner.md',
    'links docs/notes.md',
    'mirror agents docs/inner.md',
    'modules docs/inner.md',
    'modules docs/notes.md',
    'validate Note data/a.json',
  ]);
});

test('an edit of prose below the rules compiles nothing', async () => {
  assert.equal(await stepsAfter('a last sentence'), [
    'bundle agents',
    'labels agents',
    'links docs/code.md',
    'mirror agents docs/code.md',
  ]);
});

test('an edit of code repeats only what read it', async () => {
  assert.equal(await stepsAfter('a variable'), [
    'matches src/index.ts',
    'matches src/tone.ts',
    'mentions variables src/levels.ts',
    'regions docs/shown.md',
    'variables src/levels.ts',
  ]);
});

test.run();
