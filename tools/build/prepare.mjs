// A package manager runs this on `npm ci`, `npm pack` and an install from git. It is plain JavaScript because Bun, and
// the global install by which pre-commit installs a hook, run it without the development dependencies.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** @param {string} command */
function run(command) {
  // Standard output is left to npm, whose callers read a tarball's name or JSON from it.
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (!['esbuild', 'tsx', 'typescript'].every((tool) => existsSync(`node_modules/${tool}`))) {
  const flags = [
    '--global=false',
    '--location=project',
    '--prefix=.',
    '--include=dev',
    '--ignore-scripts',
    '--no-save',
    '--dry-run=false',
  ];
  // Always npm, whichever manager started this: it comes with Node, and the lock file is its own.
  run(`npm install ${flags.join(' ')}`);
}
run('node --import tsx tools/build/bundle.ts');
