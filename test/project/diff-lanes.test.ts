import { renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratch } from '../support/scratch.js';
import { issue as sample, scope } from '../work/samples.js';

const issue = (number, title, fields) =>
  sample(number, { ...scope(`part${number}/**`), ...fields }, { title, author: { login: 'member' } });
const ISSUES = [issue(1, 'Free', {}), issue(2, 'Ask @team', { parallelism_class: 'serial-required' })];
const SERIAL = /(?<=\| `serial-required` +\| - +\| )`serial`/;

function project(folder = 'docs/work-rules') {
  const made = scratch({ 'issues.json': ISSUES, 'README.md': '# A\n' });
  made.run('init --preset work');
  renameSync(made.at('docs/work-rules'), made.at(folder));
  made.write('normark.yaml', `work: { rules: ${folder} }`);
  const page = `${folder}/work-planning.md`;
  const reroute = () => made.write(page, made.read(page).replace(SERIAL, '`owner`'));
  return { ...made.committed(), reroute };
}

test('a changed route lists the issues that it moves, and no others', () => {
  const folder = project();
  const same = folder.run('diff HEAD --issues issues.json');
  assert.equal([same.status, same.found, same.json.lanes], [0, [], { open: 2, changes: [] }]);
  folder.reroute();
  const { status, json } = folder.run('diff HEAD --issues issues.json');
  assert.equal([status, json.changes.length], [1, 1]);
  assert.equal(json.lanes.changes, [{ id: '#2', title: 'Ask @team', before: 'serial', after: 'owner' }]);
  assert.match(
    folder.text('diff HEAD --issues issues.json').stdout,
    /serial → owner {2}#2.*1 of 2 open issues/s,
  );
  const piped = folder.text('diff HEAD --issues - --format markdown', { input: JSON.stringify(ISSUES) });
  assert.match(piped.stdout, '- `#2` `Ask @team`: serial → owner');
});

test('rules that lie outside the documents are compared too', () => {
  const folder = project('rules');
  assert.equal(folder.run('diff HEAD').json.changes, []);
  folder.reroute();
  const { status, json } = folder.run('diff HEAD');
  assert.equal([status, json.changes.map(({ definition }) => definition)], [1, ['WorkRoute']]);
});

test('a change of who is trusted moves issues, though no document has changed', () => {
  const folder = scratch({ 'normark.yaml': '', 'a.md': '# A\n', 'issues.json': ISSUES }).committed();
  folder.write('normark.yaml', 'work: { owners: bo, trusted: bo }');
  const { status, json } = folder.run('diff HEAD --issues issues.json');
  assert.equal([status, json.changes.length, json.lanes.changes.length], [1, 2, 2]);
  assert.match(json.lanes.changes[0].reason, 'member');
});

test('the work settings are compared without an export', () => {
  const folder = scratch({
    'normark.yaml': 'work: { owners: [Ann, bo], trusted: [] }',
    'a.md': '# A\n',
  }).committed();
  const said = (settings) => {
    folder.write('normark.yaml', `work: { ${settings} }`);
    const { changes } = folder.run('diff HEAD').json;
    return changes.map(({ definition, message, breaking, alert }) => [definition, message, breaking, alert]);
  };
  assert.equal(said('owners: [bo, "@ann"], trusted: []'), []);
  assert.equal(said('owners: [ann, cy], defaults: { risk_class: routine }'), [
    ['work.owners', '`bo` is no longer an owner', true, undefined],
    ['work.owners', '`cy` is now an owner', false, 'gate-weakened'],
    [
      'work.trusted',
      "it is no longer set, so an outsider's payload needs no approval",
      false,
      'gate-weakened',
    ],
    ['work.defaults', '`risk_class` is added, as `routine`', false, undefined],
  ]);
});

test('an export or rules that cannot be read are never "no change"', () => {
  const folder = project();
  assert.equal(folder.run('diff HEAD --issues gone.json').found, ['gone.json:1 file-unreadable']);
  assert.is(folder.run('diff HEAD --now 2030-01-01T00:00:00Z').status, 2);
  const claims = folder.read('docs/work-rules/work-claims.md');
  folder.remove('docs/work-rules/work-claims.md');
  folder.committed().write('docs/work-rules/work-claims.md', claims);
  const { status, found, json } = folder.run('diff HEAD --issues issues.json');
  assert.equal([status, found[0], json.lanes], [1, ':1 revision-unreadable', undefined]);
});

test('rules that are edited as they are adopted are compared with the built-in ones', () => {
  const folder = scratch({ 'normark.yaml': '', 'a.md': '# A\n' }).committed();
  folder.run('init --preset work');
  const adopted = folder.run('diff HEAD --strict');
  assert.equal([adopted.status, adopted.json.changes.filter(({ type }) => type !== 'added')], [0, []]);
  const page = 'docs/work-rules/work-states.md';
  folder.write(page, folder.read(page).replace(/(?<=`closeout` +\| )`always`/, '`never`'));
  const { status, json } = folder.run('diff HEAD');
  const alerted = json.changes.filter(({ alert }) => alert).map(({ definition }) => definition);
  assert.equal([status, alerted], [1, ['WorkItem']]);
});

test.run();
