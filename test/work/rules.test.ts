import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { builtInRules } from '../../tools/engines/work/core/rules/built-in.js';
import { workPreset } from '../../tools/engines/work/io/preset.js';
import { WorkReader } from '../../tools/engines/work/io/reader.js';
import { check, work } from '../../tools/index.js';
import { REPOSITORY, scratch } from '../support/scratch.js';
import { clone, codesOf, issue, LATER, listsOf, optionsFor, payload, planOf, scope } from './samples.js';

const PRESET = workPreset('docs/work-rules');
const MVP = 'fixtures/github_issues_agent_work_engine_mvp_v01.json';
const read = (path) => readFileSync(`${REPOSITORY}/${path}`, 'utf8');

/** The preset, with the first match of a pattern in one page replaced. */
function edited(...edits) {
  const files = { ...PRESET };
  for (const [page, pattern, replacement] of edits) {
    const path = `docs/work-rules/work-${page}.md`;
    assert.match(files[path], pattern);
    files[path] = files[path].replace(pattern, replacement);
  }
  return files;
}

test('the built-in rules are those that the documents compile to', async () => {
  const plain = ({ model: _, ...rules }) =>
    JSON.stringify(rules, (key, value) =>
      key === 'place' || key === 'span' ? undefined : value instanceof Map ? [...value] : value,
    );
  const compiled = await new WorkReader({ cwd: REPOSITORY }, {}).rules();
  assert.is.not(compiled, builtInRules());
  const fieldsOf = ({ payload }) =>
    payload.fields.map(({ name, required, description }) => [name, required, description]);
  assert.equal(
    JSON.parse(plain({ ...compiled, payload: fieldsOf(compiled) })),
    JSON.parse(plain({ ...builtInRules(), payload: fieldsOf(builtInRules()) })),
  );
  assert.equal(
    [compiled.states.size, compiled.moves.length, compiled.whenDeclared.size, compiled.lanes.size],
    [11, 33, 6, 5],
  );
});

test('an edited surface, risk or route changes the plan, and `why` cites the edited page', async () => {
  const issues = [
    issue(1, scope('billing/a.ts')),
    issue(2, { risk_class: 'governance' }),
    issue(3, scope('package.json')),
  ];
  const { root } = scratch(
    edited(
      ['planning', /`\.github\/workflows\/`/, '`billing/`'],
      ['payload', /(`governance`.*)no/, '$1yes'],
      ['planning', /(`serial-required` +\| - +\| )`serial`/, '$1`owner`'],
    ),
  );
  assert.is(listsOf(await planOf(issues)), 'parallel parallel serial');
  assert.is(listsOf(await planOf(issues, { cwd: root })), 'gated gated owner');
  const [{ rule }] = (await work.why(optionsFor(issues, { cwd: root, id: 1 }))).reasons;
  assert.match(PRESET[rule.file].split('\n')[rule.line - 1], 'surface-protected');
});

test('an added state, move, evidence and gate are enforced, and an unknown condition fails closed', async () => {
  const files = edited(
    ['states', /^\| `done` /m, '| `testing` | On a test rig | no | `active` | `rig` | - |\n$&'],
    [
      'states',
      /^\| `claimed` +\| `queued`/m,
      '| `claimed` | `testing` | `lease` | `lab-free` | ours |\n| `testing` | `agent-working` | `lease` | `never` | ours |\n$&',
    ],
    ['states', /^\| `retry` /m, '| `lab-free` | The lab has room |\n$&'],
    ['states', /^\| `rollback` /m, '| `rig` | Which rig |\n$&'],
  );
  const team = clone([issue(1)], files);
  await team.force('claim 1', 'a');
  const { missing, gates } = await team.act('move 1 testing', 'a');
  assert.equal([missing, gates], [['rig'], ['lab-free']]);
  await team.force('approve 1 lab-free', 'boss');
  await team.force('move 1 testing', 'a');
  assert.is((await team.plan()).active[0].state, 'testing');
});

test('an edit of the rules neither reopens finished work nor frees a claim', async () => {
  const team = clone([issue(1), issue(2)]);
  for (const line of ['claim 1', 'move 1 failed', 'claim 2', 'move 2 agent-working', 'move 2 blocked'])
    await team.force(line, 'a');
  const files = edited(
    ['states', /^\| any active state.*\n/m, '| `review-ready` | `failed` | `failure` | `never` | core |\n'],
    ['states', /(`blocked` +\| Stopped.*)`active`/, '$1-'],
  );
  for (const [path, text] of Object.entries(files)) team.write(path, text);
  const plan = await team.plan();
  assert.equal([listsOf(plan), codesOf(plan)], ['closed active', []]);
});

test('rules that were copied before holdups, disputes and waiting states have them all the same', async () => {
  const files = edited(
    ['planning', /^\| `holdup-open`.*\n\| `dependency-disputed`.*\n/m, ''],
    ['claims', /<!-- normark table: WorkWait -->\n(?:\|.*\n)+/, ''],
  );
  const team = clone([issue(1)], files);
  for (const line of ['claim 1', 'move 1 agent-working', 'move 1 needs-input']) await team.force(line, 'a');
  for (const line of ['renew 1', 'release 1']) await team.force(line, 'a', { now: LATER });
  const { lane, reasons } = await work.why(optionsFor(team.issues, { cwd: team.root, id: 1 }));
  assert.equal(
    [lane, reasons.map(({ code, rule }) => [code, rule.line])],
    ['owner', [['holdup-open', null]]],
  );
});

test('a form for fields of your own is one that GitHub takes, and its answers are read', async () => {
  const rows = [
    '| `urgent` | `boolean` | no | - |',
    '| `größe` | `"none" \\| "big" \\| null` | no | How big |',
    '| `grüße` | `"yes" \\| "off"` | no | Whether to greet |',
  ];
  const cwd = scratch(edited(['payload', /^\| `priority`/m, `${rows.join('\n')}\n$&`])).root;
  const { body } = parse((await work.template({ cwd })).form, { version: '1.1' });
  const texts = body.flatMap(({ id, attributes }) => [id, ...Object.values(attributes).flat()]);
  assert.equal(
    texts.filter((text) => typeof text !== 'string' || /^\s*(?:none)?$/i.test(text)),
    [],
  );
  assert.is(new Set(body.map(({ id }) => id)).size, body.length);
  const fields = { ...payload(1), urgent: true, größe: 'none', grüße: 'off', lock_lease: undefined };
  const answers = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined ? [] : `### ${name}\n\n${[value].flat().join('\n')}`,
  );
  assert.is(listsOf(await planOf([issue(1, {}, { body: answers.join('\n\n') })], { cwd })), 'parallel');
});

const UNUSABLE = {
  'a lost reason': ['planning', /^\| `child-open`.*\n/m, ''],
  'a reason with no code behind it': [
    'planning',
    /^\| `child-open`/m,
    '| `full-moon` | Wait | `blocked` | - |\n$&',
  ],
  'a lost payload field': ['payload', /^\| `forbidden_zones`.*\n/m, ''],
  'a lost table': ['claims', /<!-- normark \{ table: LeaseSetting.*\n/, ''],
  'an unknown gate': ['states', /`priority-change` +\| core/, '`priority-chnage` | core'],
  'no way to a claim': ['states', /^\| `queued` +\| `claimed`.*\n/m, ''],
  'an unknown kind of waiting': ['claims', /\| `review` /, '| `reveiw` '],
  'a lease of no length': ['claims', /120/, '0'],
  'a surface that is no path': ['planning', /`CHANGELOG\.md`/, '`../CHANGELOG.md`'],
};
for (const [name, edit] of Object.entries(UNUSABLE))
  test(`${name} stops both plan and check`, async () => {
    const { root } = scratch({ ...edited(edit), 'normark.yaml': '' });
    assert.equal(codesOf(await work.plan(optionsFor([issue(1)], { cwd: root }))), ['rules-invalid']);
    assert.ok(codesOf(await check({ cwd: root, only: ['fixtures'] })).includes('rules-invalid'));
  });

test('a page that does not compile stops the plan, at its line as seen from a folder below', () => {
  const folder = scratch({
    ...edited(['states', /\| `ready` +\| `queued`/, '| `raedy` | `queued`']),
    'normark.yaml': '',
    'src/issues.json': [],
  });
  const { status, json } = folder.run('work plan --issues issues.json', { cwd: folder.at('src') });
  assert.equal(
    [status, json.diagnostics[0].file, json.diagnostics[0].code],
    [1, '../docs/work-rules/work-states.md', 'state-unknown'],
  );
});

/** For each point that the engine's fixture must prove, an edit that breaks it, and the case that then fails. */
const BREAKS = {
  'a forbidden move': [
    ['states', /^\| `claimed` +\| `queued`/m, '| `claimed` | `done` | `review` | `never` | core |\n$&'],
    /invalid transition/,
  ],
  'an allowed move': [
    ['states', /^\| `claimed` +\| `agent-working`/m, '| `claimed` | `blocked`'],
    /invalid transition/,
  ],
  'a payload field': [['payload', /^\| `retry_policy`.*\n/m, ''], /valid parallel/],
  'no new label': [['planning', /(`label-unknown`.*)`undecided`/, '$1-'], /may bring a new one/],
  'a dependency': [['payload', /(`blocking`.*)`wait`/, '$1`none`'], /missing dependencies/],
  'a classification': [['planning', /(`scope-collision`.*)`collides`/, '$1-'], /conflicting items/],
  'a held scope': [['planning', /(`claim-collision`.*)`collides`/, '$1-'], /stale lock/],
  'the closeout': [
    ['states', /(?:`closeout`, (`residue`)([\s\S]*`final_validation`)), `closeout`/, '$1$2'],
    /invalid transition/,
  ],
};
for (const [name, [edit, failing]] of Object.entries(BREAKS))
  test(`the fixture fails when the rule for ${name} is broken`, async () => {
    const { root } = scratch({ ...edited(edit), 'normark.yaml': `fixtures: [${MVP}]`, [MVP]: read(MVP) });
    const { diagnostics } = await check({ cwd: root, only: ['fixtures'] });
    assert.ok(
      diagnostics.some(({ code, message }) => code === 'fixture-failed' && failing.test(message)),
      diagnostics[0]?.message,
    );
  });

test('the fixture passes under the preset, and a lost state fails it', async () => {
  const codesUnder = async (files) =>
    codesOf(
      await check({
        cwd: scratch({ ...files, 'normark.yaml': `fixtures: [${MVP}]`, [MVP]: read(MVP) }).root,
        only: ['fixtures'],
      }),
    );
  assert.equal(await codesUnder(PRESET), []);
  assert.equal(await codesUnder(edited(['states', /^\| `deferred`.*\n/m, ''])), ['state-unknown']);
});

test('CI runs the fixture, and the rules are in the pack', () => {
  assert.ok(JSON.parse(read('package.json')).normark.fixtures.includes(MVP));
  assert.match(read('.ci/run'), /normark\.cjs check --strict/);
  for (const page of readdirSync(`${REPOSITORY}/docs/spec`))
    assert.match(read('generated/context/manifest.json'), `docs/spec/${page}`);
});

test.run();
