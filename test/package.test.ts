import { cpSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { tickets } from './support/samples.js';
import { REPOSITORY, scratch } from './support/scratch.js';
import { runTypeScript } from './support/typescript.js';

test('the built package works through its exports alone, with types', () => {
  const folder = tickets();
  for (const name of ['tsx', 'typescript', '@types', 'satteri'])
    folder.link(`node_modules/${name}`, `${REPOSITORY}/node_modules/${name}`);
  folder.exec('mkdir', ['node_modules/normark']);
  folder.exec('cp', ['-r', `${REPOSITORY}/dist`, `${REPOSITORY}/package.json`, 'node_modules/normark']);
  const printed = runTypeScript(
    folder,
    `
    import * as normark from 'normark';
    const before = await normark.check({ only: ['drift'] });
    const first: normark.Diagnostic | undefined = before.diagnostics[0];
    const { written } = await normark.generate();
    const machine = (await normark.inspect({ name: 'Ticket' })).definitions.Ticket;
    // @ts-expect-error
    const misspelt = await normark.check({ only: ['drfit'] }).catch((error: Error) => error.name);
    const after = await normark.check({ cwd: 'docs' });
    console.log(JSON.stringify([Object.keys(normark), first?.code, written.length, machine?.kind === 'machine' && machine.terminal, misspelt, after.ok]));`,
  );
  assert.equal(printed, [
    ['check', 'generate', 'graph', 'inspect', 'work'],
    'output-missing',
    5,
    ['closed'],
    'TypeError',
    true,
  ]);
});

test('every link of the README and the manual leads somewhere in the packed package', () => {
  // Without its scripts, packing does not rebuild what the other tests are running.
  const manifest = JSON.parse(readFileSync(`${REPOSITORY}/package.json`, 'utf8'));
  const folder = scratch({ 'package.json': { ...manifest, scripts: {}, normark: undefined } });
  for (const path of ['README.md', 'LICENSE', 'docs', 'fixtures', 'generated'])
    cpSync(`${REPOSITORY}/${path}`, folder.at(path), { recursive: true });
  assert.is(folder.exec('sh', ['-c', 'npm pack --no-update-notifier && tar -xzf normark-*.tgz']).status, 0);
  // Links are checked in the pages that a pack includes.
  folder.write('package/normark.yaml', 'packs: { all: { include: [README.md, "docs/**/*.md"] } }');
  const linksIn = () => folder.run('check --only links', { cwd: folder.at('package') }).found;
  assert.equal(linksIn(), []);
  folder.remove('package/LICENSE');
  assert.match(linksIn().join(), /^README\.md:\d+ link-broken$/);
});

test.run();
