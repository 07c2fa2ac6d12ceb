import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { declared, PACKED, TICKETS, tickets } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const outcome = ({ status, found }) => [status, ...found];

test('the configuration is found upward, in package.json too, past a package that merely depends on normark', () => {
  const folder = scratch({
    'package.json': { normark: { generated: './src\\rules/' } },
    'docs/tickets.md': TICKETS,
    'docs/site/package.json': { devDependencies: { normark: '1' } },
  });
  assert.equal(folder.run('generate', { cwd: folder.at('docs/site') }).json.written, [
    'src/rules/outputs.json',
    'src/rules/tickets.ts',
  ]);
});

const CONFIGS = {
  'pack: {}': [2, 'normark.yaml:1 config-invalid'],
  'docs: [*.md]': [2, 'normark.yaml:1 config-invalid'],
  'packs:\n  a:\n    include: docs/*.md\n    bundel: true': [2, 'normark.yaml:4 config-invalid'],
  'generated: ../out': [2, 'normark.yaml:1 config-invalid'],
  'generated: .git/hooks': [2, 'normark.yaml:1 config-invalid'],
  'severity:\n  state-trp: off\n  state-unknown: off': [
    2,
    'normark.yaml:2 config-invalid',
    'normark.yaml:3 config-invalid',
  ],
  'define:\n  - table: A\n    doc: docs/tickets.md': [2, 'normark.yaml:2 config-invalid'],
  'docs:\n  - docs/*.md\n  - spec/*.md': [1, 'normark.yaml:3 glob-unmatched'],
  'docs: [docs/*.md, "!docs/tickets.md"]': [1, 'normark.yaml:1 glob-unmatched'],
  '# nothing yet\ndefine:\n': [0],
};
for (const [config, expected] of Object.entries(CONFIGS)) {
  test(`the configuration ${JSON.stringify(config)}`, () =>
    assert.equal(outcome(tickets({ 'normark.yaml': config }).run('generate')), expected));
}

test('no configuration, two of them, or no documents, is never a pass', () => {
  assert.equal(outcome(scratch().run('check')), [2, ':1 config-missing']);
  assert.equal(outcome(tickets({ 'package.json': { normark: {} } }).run('check')), [
    2,
    'package.json:1 config-invalid',
  ]);
  assert.equal(outcome(scratch({ 'normark.yaml': '' }).run('check')), [
    1,
    'normark.yaml:1 documents-missing',
  ]);
});

test('one run reports every fault, each at its line, and writes nothing', () => {
  const folder = tickets({
    'normark.yaml': 'fixture: []\ndefine:\n  - { table: A, doc: docs/tickets.md, heading: Stats }\n',
    'docs/tickets.md': TICKETS.replace('resolve | `closed`', 'resolve | `clsoed`'),
    'docs/data.md': '<!-- normark data: D -->\n```yaml\na: 1\n b: 2\n```\n',
  });
  const expected = [
    'docs/data.md:3 syntax-invalid',
    'docs/tickets.md:18 state-unknown',
    'normark.yaml:1 config-invalid',
    'normark.yaml:3 definition-missing',
  ];
  assert.equal([folder.run('generate').found, folder.has('generated')], [expected, false]);
});

test('severity and --strict decide what a warning does', () => {
  const trap = declared('machine: M, goal: c', 'From ; To', 'a ; b, c', 'b ; d', 'd ; b');
  const statuses = (setting, command) =>
    tickets({ 'docs/trap.md': trap, 'normark.yaml': `severity: { state-trap: ${setting} }` }).run(command)
      .status;
  const runs = [
    ['warning', 'generate'],
    ['warning', 'generate --strict'],
    ['error', 'generate'],
    ['off', 'inspect --strict'],
  ];
  assert.equal(
    runs.map((run) => statuses(...run)),
    [0, 1, 1, 0],
  );
});

test('files give the same outputs however they were saved', () => {
  const files = {
    'normark.yaml': PACKED,
    'docs/tickets.md': TICKETS,
    'fixtures/a.cases.json': '{\n"cases": [{ "name": "née", "machine": "Ticket", "path": ["new"] }]}',
  };
  const outputsOf = (folder) =>
    Object.entries(folder.generated().tree()).filter(([path]) => path.startsWith('generated/'));
  const savers = [
    (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    (text) => text.replaceAll('\n', '\r'),
  ];
  for (const save of savers) {
    const folder = scratch(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)])),
    );
    assert.equal(outputsOf(folder), outputsOf(scratch(files)));
    assert.is(folder.run('check').json.counts.cases, 1);
  }
  const retyped = TICKETS.replace('| State | Meaning | Terminal |', '|STATE|  meaning\u00a0|TERMINAL|')
    .replace('From | Event | To', 'FROM | event | to')
    .replace('`new`', '` new `');
  assert.is(
    tickets({ 'docs/tickets.md': retyped }).generated().read('generated/tickets.ts'),
    tickets().generated().read('generated/tickets.ts'),
  );
});

test('bytes that are not text are named as the cause', () => {
  for (const bytes of [Buffer.from('Payé', 'latin1'), Buffer.from(TICKETS, 'utf16le')]) {
    assert.equal(tickets({ 'docs/a.md': bytes }).run('check').found, ['docs/a.md:1 encoding-invalid']);
  }
});

test.run();
