import { spawn } from 'node:child_process';
import { watch } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BIN, scratch } from '../support/scratch.js';
import { clone, codesOf, issue, NOW, scope } from './samples.js';

/** ROUNDS allows a longer hunt. */
const ROUNDS = Number(process.env.ROUNDS ?? 4);
const RACERS = 6;
const ISSUES = [issue(1, scope('src/a/**')), issue(2, scope('src/**/*.ts'))];

const team = clone(ISSUES, { 'issues.json': ISSUES });
const second = scratch();
team.git('worktree', 'add', '--quiet', '-b', 'second', second.root);
const STORE = '.git/normark/receipts';

/** The export comes on standard input, so that all racers can be held at the start and let go at once. */
function enter(index, preload = []) {
  const line = `work claim ${1 + (index % 2)} --as agent-${index} --issues - --now ${NOW} --format json`;
  const child = spawn(process.execPath, [...preload, BIN, ...line.split(' ')], {
    cwd: (index < RACERS / 2 ? team : second).root,
    env: team.env,
  });
  let stdout = '';
  child.stdout.on('data', (data) => (stdout += data));
  child.stdin.on('error', () => {});
  const ended = new Promise((resolve) => child.on('close', (status) => resolve({ index, status, stdout })));
  // More than a pipe holds: the write ends only when the racer is reading.
  const ready = new Promise((resolve) => child.stdin.write(JSON.stringify(ISSUES).padEnd(2 ** 19), resolve));
  return { child, ready, ended };
}

function emptyStore() {
  if (team.has(STORE)) team.remove(STORE);
  team.write(`${STORE}/.keep`, '');
}

async function holders() {
  const plan = await team.plan();
  assert.equal(codesOf(plan), []);
  return plan.active.flatMap(({ claims }) => claims.map((claim) => claim.claimed_by));
}

async function race(isDeadly) {
  emptyStore();
  const racers = Array.from({ length: RACERS }, (_, index) => enter(index));
  await Promise.all(racers.map(({ ready }) => ready));
  // Half of them die as soon as anyone starts to write.
  const victims = isDeadly ? racers.slice(1, 1 + RACERS / 2) : [];
  const watcher = watch(team.at(STORE), () => {
    for (const { child } of victims) child.kill('SIGKILL');
  });
  for (const { child } of racers) child.stdin.end();
  const ends = await Promise.all(racers.map(({ ended }) => ended));
  watcher.close();
  const held = await holders();
  assert.is(held.length, 1);
  for (const { index, status, stdout } of ends.filter((end) => end.status !== null)) {
    const expected = held[0] === `agent-${index}` ? [0, []] : [1, ['claim-conflict']];
    assert.equal([status, codesOf(JSON.parse(stdout))], expected);
    assert.match(stdout, held[0]);
  }
}

test('of racing claims on overlapping scopes in two worktrees, exactly one wins, even if some are killed', async () => {
  for (let round = 0; round < ROUNDS; round += 1) await race(round % 2 === 1);
});

const killedAt = (call, isAfter) => [
  '--import',
  `data:text/javascript,import fs from "node:fs"; const real = fs.${call};
   fs.${call} = (...args) => { ${isAfter ? 'real(...args);' : ''} process.kill(process.pid, "SIGKILL"); };`,
];

test('a process that is killed before its receipt is stored has claimed nothing, and one killed after it has', async () => {
  for (const [call, isAfter, winner] of [
    ['fsyncSync', false, 1],
    ['renameSync', false, 1],
    ['renameSync', true, 0],
  ]) {
    emptyStore();
    const statuses = [];
    for (const racer of [() => enter(0, killedAt(call, isAfter)), () => enter(1)]) {
      const { child, ended } = racer();
      child.stdin.end();
      statuses.push((await ended).status);
    }
    assert.equal([statuses, await holders()], [[null, 1 - winner], [`agent-${winner}`]]);
  }
});

test('racing claims on disjoint scopes all win', async () => {
  const issues = [1, 2, 3, 4].map((number) => issue(number));
  const other = clone(issues, { 'issues.json': issues });
  const statuses = await Promise.all(
    issues.map(({ number }) => other.start(`work claim ${number} --as a --issues issues.json`)),
  );
  assert.equal([statuses, (await other.plan()).active.length], [[0, 0, 0, 0], 4]);
});

test.run();
