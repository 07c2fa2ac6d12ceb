import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { BIN, REPOSITORY, scratch } from '../support/scratch.js';
import { examplesIn, retype } from '../support/transcript.js';
import { installPackage, runTypeScript } from '../support/typescript.js';
import { issue } from './samples.js';

const SAMPLE = { 'issues.json': readFileSync(`${REPOSITORY}/fixtures/sample-issues.json`) };

test('the walk-through goes from ready to done, and prints what the manual shows', () => {
  const folder = scratch({ ...SAMPLE, 'normark.yaml': examplesIn('docs/claims.md', 'yaml')[0] }).committed();
  const shown = examplesIn('docs/claims.md', 'console');
  assert.snapshot(retype(shown, folder).join('\n'), shown.join('\n'));
  assert.is(folder.run('work why 2 --issues issues.json').json.state, 'done');
});

const BACKLOG = [
  [
    'Include tax in the cart total',
    'It is left out in `src/cart/total.ts`.\r\n\r\n- [ ] The total includes tax\r\n- [ ] A test shows it',
  ],
  ['Show the total at checkout', 'In src/checkout/page.tsx. Depends on #1.'],
  ['Search is slow', 'It takes seconds.'],
].map(([title, body], index) => issue(index + 1, {}, { title, body }));

/** Lists the fields that are asked for. To edit an issue, it pastes what the user copied. */
const GH = `const fs = require('node:fs');
const [, verb, ...words] = process.argv.slice(2);
const issues = JSON.parse(fs.readFileSync('github.json'));
if (verb === 'edit') {
  issues[words[0] - 1].body += '\\n\\n' + fs.readFileSync('copied.md');
  fs.writeFileSync('github.json', JSON.stringify(issues));
} else {
  const fields = words[words.indexOf('--json') + 1].split(',');
  console.log(JSON.stringify(issues.map((one) => Object.fromEntries(fields.map((name) => [name, one[name]])))));
}`;

test('the quick start takes a backlog with no payloads to a claim in five commands', () => {
  const shown = examplesIn('docs/work.md', 'console').join('');
  const commands = shown.match(/^\$ (?:.*<<'END'\n[\s\S]*?\nEND|(?:.*[\\|]\n)*.*)\n/gm);
  assert.is(commands.length, 5);
  const folder = scratch({ 'github.json': BACKLOG, 'gh.cjs': GH }).committed();
  const prelude = `exec 2>&1; gh() { node gh.cjs "$@"; }; normark() { node '${BIN}' "$@" --now 2030-01-07T09:00:00Z; }\n`;
  const typed = commands.map((command) => {
    const { stdout } = folder.exec('bash', ['-c', prelude + command.slice(2)]);
    if (command.includes(' draft ')) folder.write('copied.md', stdout.slice(stdout.indexOf('```')));
    return command + stdout;
  });
  assert.snapshot(typed.join(''), shown);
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
