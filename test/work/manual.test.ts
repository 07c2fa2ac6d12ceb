import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { REPOSITORY, scratch } from '../support/scratch.js';
import { examplesIn, retype } from '../support/transcript.js';
import { installPackage, runTypeScript } from '../support/typescript.js';

const SAMPLE = { 'issues.json': readFileSync(`${REPOSITORY}/fixtures/sample-issues.json`) };

test('the walk-through goes from ready to done, and prints what the manual shows', () => {
  const folder = scratch({ ...SAMPLE, 'normark.yaml': examplesIn('docs/claims.md', 'yaml')[0] }).committed();
  const shown = examplesIn('docs/claims.md', 'console');
  assert.snapshot(retype(shown, folder).join('\n'), shown.join('\n'));
  assert.is(folder.run('work why 2 --issues issues.json').json.state, 'done');
});

test("the manual's payload is sound, and its case passes", () => {
  const [payload, cases] = examplesIn('docs/work.md', 'yaml');
  const shared = { ...parse(payload), parent_issue: 9, dependencies: [] };
  const folder = scratch({
    'normark.yaml': '',
    'a.md': '# A\n',
    'fixtures/a.cases.yaml': cases.replace('PAYLOAD', JSON.stringify(shared)),
    'issues.json': [{ number: 2, state: 'OPEN', body: `\`\`\`yaml\n${payload}\`\`\`` }],
  }).generated();
  const { found, json } = folder.run('check --strict');
  assert.equal([found, json.counts.cases], [[], 1]);
  assert.is(folder.run('work brief 2 --issues issues.json').json.objective, shared.objective);
});

test("the manual's program compiles against the package", () => {
  const folder = scratch(SAMPLE);
  installPackage(folder);
  assert.equal(runTypeScript(folder, examplesIn('docs/work.md', 'ts')[0]), [['#2', '#3'], ['npm test']]);
});

test.run();
