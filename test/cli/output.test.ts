import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { progressOn } from '../../tools/cli/progress.js';
import { renderGithub } from '../../tools/cli/reporters/github.js';
import { finding, wholeFile } from '../../tools/diagnostics/diagnostic.js';
import { declared, TICKETS, table, tickets } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const MISSPELT = TICKETS.replace('resolve | `closed`', '解决 | `clsoed`');

test('a diagnostic shows its position from the working directory, the line, a caret and help', () => {
  const folder = tickets({ 'docs/tickets.md': MISSPELT });
  assert.snapshot(
    folder.text('generate', { cwd: folder.at('docs') }).stdout,
    `tickets.md:18:20 error state-unknown: \`clsoed\` is not a state of Ticket
  18 | | \`triaged\` | 解决 | \`clsoed\` |
     |                      ^^^^^^^^
  help: did you mean \`closed\`? The states are listed at docs/tickets.md:6.

Nothing was written: 1 error.
`,
  );
});

test("users' text cannot steer a terminal or a CI runner", () => {
  const folder = tickets({
    'docs/tickets.md': MISSPELT.replace('clsoed', '\u001b[2J ##[error] 100%'),
    'docs/a\n::error::b,c.md': '<!-- normark x -->',
  });
  for (const format of ['text', 'github']) {
    const { stdout } = folder.text(`check --format ${format}`);
    assert.not(stdout.includes('\u001b') || stdout.includes('##[') || /^\s*::error::/m.test(stdout), stdout);
  }
  assert.match(folder.text('check --format github').stdout, 'file=docs/a%0A%3A%3Aerror%3A%3Ab%2Cc.md,line=1');
});

test('annotations and SARIF give paths from the top of the repository', () => {
  const folder = scratch({ 'packages/a/normark.yaml': '', 'packages/a/docs/a b.md': MISSPELT }).committed();
  const printed = (format) =>
    folder.text(`check --format ${format}`, { cwd: folder.at('packages/a') }).stdout;
  assert.match(
    printed('github'),
    /^::error file=packages\/a\/docs\/a b\.md,line=18,col=20,endColumn=28,title=state-unknown::.+%0Ahelp: /,
  );
  const { version, runs } = JSON.parse(printed('sarif'));
  const [{ ruleId, ruleIndex, level, locations }] = runs[0].results;
  assert.equal(
    [version, ruleId, runs[0].tool.driver.rules[ruleIndex].id, level],
    ['2.1.0', 'state-unknown', 'state-unknown', 'error'],
  );
  assert.equal(locations[0].physicalLocation, {
    artifactLocation: { uri: 'packages/a/docs/a%20b.md' },
    region: { startLine: 18, startColumn: 20, endColumn: 28 },
  });
});

test('every SARIF result has a location, and a fix makes the correction', () => {
  const resultsIn = (folder, line) =>
    JSON.parse(folder.text(`${line} --format sarif`).stdout).runs[0].results;
  const uris = (results) =>
    results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
  assert.equal(uris(resultsIn(scratch(), 'check')), ['normark.yaml']);
  assert.equal(uris(resultsIn(scratch({ 'package.json': { normark: {} } }), 'check --staged')), [
    'package.json',
  ]);

  const [{ fixes }] = resultsIn(tickets({ 'docs/tickets.md': MISSPELT }), 'check');
  const [{ artifactLocation, replacements }] = fixes[0].artifactChanges;
  const [{ deletedRegion: at, insertedContent }] = replacements;
  const line = MISSPELT.split('\n')[at.startLine - 1];
  assert.equal(
    [
      artifactLocation.uri,
      line.slice(0, at.startColumn - 1) + insertedContent.text + line.slice(at.endColumn - 1),
    ],
    ['docs/tickets.md', line.replace('clsoed', 'closed')],
  );
});

test('Actions gets the ten most serious of each severity, and the rest are counted and logged', () => {
  const found = (code, severity, amount) =>
    Array.from({ length: amount }, (_, n) => ({
      ...finding(code, wholeFile(`${code}-${n}.md`), 'a\n::error::b', 'c'),
      severity,
    }));
  const diagnostics = [
    ...found('link-broken', 'warning', 12),
    ...found('output-stale', 'error', 10),
    ...found('state-unknown', 'error', 1),
  ];
  const printed = renderGithub({ report: { ok: false, root: '/a', diagnostics } }, '/a');
  assert.equal(
    printed.match(/^\s*::.*/gm).map((line) => /title=([\w-]+)/.exec(line)[1]),
    ['state-unknown', ...Array(9).fill('output-stale'), ...Array(10).fill('link-broken'), 'normark'],
  );
  assert.match(printed, "::Only in this step's log: 1 error, 2 warnings.");
  for (const { file } of diagnostics) assert.match(printed, file);
});

test('large JSON arrives whole through a pipe', () => {
  const rows = Array.from({ length: 3000 }, (_, n) => `k${n} ; ${'words '.repeat(20)}`);
  const folder = tickets({ 'docs/a.md': declared('table: A', 'K ; V', ...rows) });
  assert.is(folder.run('inspect A').json.definitions.A.keys.length, 3000);
});

test('wrong usage exits 2, in JSON if that was asked for; help and version exit 0', () => {
  const folder = tickets();
  assert.equal(
    ['chek', 'check --only drfit', 'check --format xml', 'scan', 'inspect Tiket'].map(
      (line) => folder.text(line).status,
    ),
    [2, 2, 2, 2, 2],
  );
  assert.equal(folder.run('check --nope').found, [':1 usage-invalid']);
  assert.match(folder.text('--version').stdout, /^\d+\.\d+\.\d+\n$/);
  assert.match(folder.text('check --help').stdout, /--staged/);
});

test('--only narrows the checks, but never hides a fault in the rules', () => {
  assert.equal(
    [tickets().run('check --only fixtures,links').status, tickets().run('check --only drift').status],
    [0, 1],
  );
  assert.is(tickets({ 'docs/tickets.md': MISSPELT }).run('check --only links').status, 1);
});

test('inspect describes a machine move by move', () => {
  const { Ticket, ...others } = tickets().run('inspect Ticket').json.definitions;
  assert.equal(
    [others, Ticket.initial, Ticket.terminal, Ticket.transitions[1]],
    [{}, ['new'], ['closed'], { from: 'triaged', to: 'closed', event: 'resolve', line: 18 }],
  );
  assert.match(tickets().text('inspect Ticket').stdout, 'line 17: new → triaged on assign');
});

test('scan needs no configuration, and what it proposes compiles either way', () => {
  const more = [
    table('Field ; Type', 'id ; string'),
    table('Urgent ; Result', 'yes ; a', 'no ; b'),
    table('Code ; Meaning', '1 ; a'),
  ];
  const text = `${TICKETS.replace(/<!--.*\n/g, '')}\n## 2. Other: things\n\n${more.join('\n')}`;
  const { tables } = scratch({ 'a.md': text }).run('scan a.md').json;
  assert.equal(
    tables.map(({ declaration }) => declaration.slice(13, -4)),
    [
      'table: TicketsState',
      '{ machine: Tickets, states: TicketsState }',
      'schema: OtherThings',
      'classifier: OtherThings2',
      'table: Code',
    ],
  );
  const lines = text.split('\n');
  for (const { line, declaration } of tables) lines[line - 1] = `${declaration}\n${lines[line - 1]}`;
  const configured = `define:\n${tables.map(({ define }) => `  - ${define}\n`).join('')}`;
  for (const files of [
    { 'a.md': lines.join('\n'), 'normark.yaml': '' },
    { 'a.md': text, 'normark.yaml': configured },
  ]) {
    assert.is(scratch(files).generated().run('check --strict').json.counts.definitions, 5);
  }
});

test('scan shows rows as GitHub does, and warns of what never became a table', () => {
  const { json, found, status } = scratch({ 'a.md': 'a | b\n-|-\n1\n1 | 2 | 3\n\n| c | d |\n|---|\n' }).run(
    'scan a.md',
  );
  assert.equal(
    [json.tables.map(({ rows }) => rows), found, status],
    [
      [
        [
          ['1', ''],
          ['1', '2'],
        ],
      ],
      ['a.md:6 table-broken'],
      0,
    ],
  );
  assert.equal(scratch().run('scan gone.md').found, ['gone.md:1 file-unreadable']);
});

test('progress shows only on a terminal, after a second, and is cleared', () => {
  const shown = (isTTY, times) => {
    const written = [];
    let now = 0;
    const progress = progressOn(
      () => ({ isTTY, write: (text) => written.push(text) }),
      () => now,
    );
    for (now of times) progress.update(now, 5000);
    progress.clear();
    return written;
  };
  assert.equal([shown(true, [999]), shown(false, [2000])], [[], []]);
  assert.equal(shown(true, [1000, 1001]), ['\rReading files: 1000 of 5000', '\r\u001b[K']);
});

test.run();
