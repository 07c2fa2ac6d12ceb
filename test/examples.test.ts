import { chmodSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { exampleOf } from '../tools/cli/views/explanation.js';
import { CATALOGUE } from '../tools/diagnostics/catalogue.js';
import { BIN, scratch } from './support/scratch.js';

const tools = scratch({ normark: `#!/bin/sh\nexec node '${BIN}' "$@"\n` });
chmodSync(tools.at('normark'), 0o755);

/** Diagnostics and the engines' reasons have a `code`. One that only ends a case is named by that case's failure. */
function codesIn(json) {
  const codes = new Set();
  JSON.parse(json, (key, value) => {
    if (key === 'code') codes.add(value);
    if (value?.code === 'fixture-failed') codes.add(/but got `(.+?)`/.exec(value.message)?.[1]);
    return value;
  });
  return codes;
}

for (const code of Object.keys(CATALOGUE)) {
  test(`${code} has an example that gives it`, async () => {
    const { files, commands } = await exampleOf(code);
    const folder = scratch(files);
    folder.git('init', '--quiet', '--initial-branch=main');
    folder.git('commit', '--quiet', '--allow-empty', '--message=start');
    const env = { ...folder.env, PATH: `${tools.root}:${folder.env.PATH}` };
    const shell = (line) => folder.exec('sh', ['-c', line], { env });
    for (const line of commands.slice(0, -1)) {
      const { status, stdout, stderr } = shell(line);
      assert.is(status, 0, `${line}: ${stdout}${stderr}`);
    }
    const { stdout, stderr } = shell(`${commands.at(-1)} --format json`);
    assert.ok(stdout !== '' && codesIn(stdout).has(code), stdout + stderr);
  });
}

test('explain prints the meaning, the example and the remedy, with no project and in any letter case', async () => {
  const { status, stdout } = scratch().text('explain State-Trap');
  const { files, remedy } = await exampleOf('state-trap');
  assert.is(status, 0);
  for (const part of [
    'can never reach a goal',
    '$ normark check',
    remedy,
    ...files['docs/rules.md'].split('\n'),
  ])
    assert.ok(stdout.includes(part), part);
  assert.equal(scratch().run('explain state-trap').json.explanation.files, files);
});

test('explain lists the codes, and suggests one for a misspelling', () => {
  const folder = scratch();
  assert.match(folder.text('explain').stdout, /^row-ragged +A row has more/m);
  for (const [typed, help] of [
    ['state-tarp', /`state-trap`/],
    ['constructor', /lists them all/],
  ]) {
    const { status, json } = folder.run(`explain ${typed}`);
    assert.is(status, 2);
    assert.match(json.diagnostics[0].help, help);
  }
});

test.run();
