// npm runs this on `npm ci`, `npm pack` and an install from git. It is plain JavaScript because a global install,
// which is how pre-commit installs a hook, runs it without the development dependencies.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** @param {string[]} args */
function node(args) {
  // Standard output is left to npm, whose callers read a tarball's name or JSON from it.
  const { status } = spawnSync(process.execPath, args, { stdio: ['ignore', 2, 2] });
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
  node([process.env.npm_execpath ?? '', 'install', ...flags]);
}
node(['--import', 'tsx', 'tools/build/bundle.ts']);
