// Runs one test file's suites itself, and reports the counts to `run.ts`.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const file = resolve(process.argv[2]);
const queue = [];
Object.assign(globalThis, { UVU_DEFER: 1, UVU_INDEX: 0, UVU_QUEUE: [queue] });
const { test } = await import('uvu');
await import(pathToFileURL(file).href);

const result = { passed: 0, failed: 0, fault: undefined };
function fail(fault, count = 1) {
  result.failed += count;
  result.fault ??= fault;
}

for (const runSuite of queue.splice(0)) {
  const [errors, passed, skipped, total] = await runSuite();
  if (errors !== true) console.log(errors);
  result.passed += passed;
  if (passed < total)
    fail(errors === true ? 'a hook threw, or a test threw a non-error' : 'a test failed', total - passed);
  if (skipped > 0) fail('`.only` or `.skip` left tests out', skipped);
}

// Whatever the shared suite still holds was added after its `run`, or it never had one.
test.run();
const [, , , forgotten] = await queue[0]();
const source = readFileSync(file, 'utf8');
const suites = Array.from(source.matchAll(/^const (\w+) = suite\b/gm), ([, name]) => name);
const isUnrun = (name) => source.lastIndexOf(`${name}.run()`) < source.lastIndexOf(`${name}(`);
if (forgotten > 0 || suites.some(isUnrun)) fail('`.run()` is missing');
if (result.passed + result.failed === 0) fail('it has no tests');
process.send(result, () => process.disconnect());
