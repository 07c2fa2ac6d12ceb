import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { REPOSITORY, scratch } from '../support/scratch.js';

function runTests(body) {
  const folder = scratch({ 'package.json': { type: 'module' } });
  symlinkSync(`${REPOSITORY}/node_modules`, folder.at('node_modules'));
  folder.write('cases/keep', '');
  if (body) folder.write('cases/a.test.ts', `import { suite, test } from 'uvu';\n${body}`);
  const args = ['--import', 'tsx', 'test/runner/run.ts', '', folder.at('cases')];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: REPOSITORY, encoding: 'utf8' });
  return [status, stdout.trim().split('\n').at(-1)];
}

const PASSING = "test('a', () => {});";

test('passing tests pass, and the last line counts them', () => {
  assert.equal(runTests(`${PASSING} test('b', () => {}); test.run();`), [0, '2 passed, 0 failed']);
});

const FALSE_GREENS = {
  'no test files': undefined,
  'a failing test': "test('a', () => { throw new Error('no'); }); test.run();",
  'a forgotten run': PASSING,
  'a test after run': `${PASSING} test.run(); test('b', () => {});`,
  'a second suite that never runs': `${PASSING} test.run();\nconst other = suite(); other('b', () => {});`,
  only: `${PASSING} test.only('b', () => {}); test.run();`,
  'a throwing before hook': `test.before(() => { throw new Error('no'); }); ${PASSING} test.run();`,
  'a throwing after.each hook': `test.after.each(() => { throw new Error('no'); }); ${PASSING} test.run();`,
  'a thrown string': "test('a', () => { throw 'no'; }); test.run();",
  'an exit at load': `${PASSING} test.run(); process.exit(0);`,
  'a promise that never settles': "test('a', () => new Promise(() => {})); test.run();",
};
for (const [name, body] of Object.entries(FALSE_GREENS)) {
  test(`fails on ${name}`, () => {
    const [status, last] = runTests(body);
    assert.is(status, 1);
    assert.match(last, /^\d+ passed, [1-9]\d* failed$/);
  });
}

test.run();
