import { statSync, utimesSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { noAnswers, observed, stillHold } from '../../tools/project/cache/observations.js';
import { ProjectCache } from '../../tools/project/cache/project-cache.js';
import { stampOf } from '../../tools/project/cache/stamp.js';
import { mergeVersions } from '../../tools/project/cache/tree-version.js';
import { runCheck } from '../../tools/project/runs/check.js';
import { disk } from '../../tools/project/stores/disk.js';
import { tickets } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const SETTLING = 150;

test('a file that has settled is not read again, until it changes under the same size and date', async () => {
  const folder = scratch({ 'a.md': 'one' });
  const file = folder.at('a.md');
  const backdate = () => utimesSync(file, 1e9 + 0.5, 1e9 + 0.5);
  backdate();
  await pause(SETTLING);
  const observations = [];
  observed(disk, observations, noAnswers()).read(file, 100);
  assert.ok(stillHold(observations, { ...disk, read: () => assert.unreachable() }));
  folder.write('a.md', 'two');
  backdate();
  assert.not.ok(stillHold(observations, disk));
  await pause(SETTLING);
  assert.not.ok(stillHold(observations, disk));
});

test('no stamp is given just after a change, or for a date in whole seconds', async () => {
  const file = scratch({ 'a.md': 'one' }).at('a.md');
  const { now } = Date;
  Date.now = () => statSync(file).ctimeMs + 5;
  const early = stampOf(file);
  Date.now = now;
  utimesSync(file, 1e9, 1e9);
  await pause(SETTLING);
  assert.equal([early, stampOf(file)], [undefined, undefined]);
});

test('a page that changes between the test of a verdict and the run leaves nothing in the cache', async () => {
  const folder = tickets().generated();
  const [options, observations, answers, cache] = [{ cwd: folder.root }, [], noAnswers(), new ProjectCache()];
  await runCheck(options, { observations });
  stillHold(observations, disk, answers);
  folder.edit('docs/tickets.md', 'resolve', 'dismiss');
  const onRepeatable = () => assert.unreachable();
  assert.not.ok((await runCheck(options, { observations: [], answers, cache, onRepeatable })).ok);
  folder.edit('docs/tickets.md', 'dismiss', 'resolve');
  assert.equal((await runCheck(options, { cache })).diagnostics, []);
});

test('what two runs have asked of one version of the tree is all tested by the next', () => {
  const asking = (version, ...folders) => ({ version, asked: folders.map((path) => ['list', path, 'x']) });
  assert.equal(mergeVersions(asking('1', 'a', 'b'), asking('1', 'a', 'c')), asking('1', 'a', 'b', 'c'));
  assert.equal(mergeVersions(asking('1', 'a'), asking('2', 'c')), asking('2', 'c'));
});

test.run();
