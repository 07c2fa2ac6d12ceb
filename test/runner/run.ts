// uvu's own runner exits 0 in several cases where tests did not run. This one passes only what it saw pass.
import { fork } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const [filter = '', folder = 'test'] = process.argv.slice(2);
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.test.ts') && name.includes(filter))
  .map((name) => join(folder, name))
  .sort();
const totals = { passed: 0, failed: 0 };

function runFile(file) {
  const child = fork(fileURLToPath(new URL('./run-file.ts', import.meta.url)), [file], {
    silent: true,
    timeout: 600_000,
  });
  let output = '';
  let result = { passed: 0, failed: 1, fault: 'it ended before its tests did' };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  child.on('message', (message) => (result = message));
  return new Promise((resolve) => {
    child.on('close', (status) => {
      const failed = Math.max(result.failed, status === 0 ? 0 : 1);
      totals.passed += result.passed;
      totals.failed += failed;
      console.log(
        failed === 0
          ? `ok   ${file} (${result.passed})`
          : `FAIL ${file}: ${result.fault ?? 'see below'}\n${output}`,
      );
      resolve(undefined);
    });
  });
}

const pending = [...files];
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (pending.length > 0) await runFile(pending.shift());
  }),
);
if (files.length === 0) {
  console.log('FAIL no test file was found');
  totals.failed += 1;
}
console.log(`${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
