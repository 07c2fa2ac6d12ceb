import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check } from '../../tools/index.js';
import { declared, tickets } from '../support/samples.js';
import { brief } from '../support/scratch.js';

const RULES =
  declared('schema: Note', 'Field ; Type', 'state ; TicketState', 'tags? ; string[]') +
  declared(
    'classifier: Lane',
    'Is urgent ; Code ; Result',
    'yes ; - ; page',
    'no ; 404 ; drop',
    'no ; 500 ; queue',
  );
const found = async (files) =>
  brief(
    (await check({ cwd: tickets({ 'docs/rules.md': RULES, ...files }).root, only: ['fixtures'] }))
      .diagnostics,
  );

const CASES = {
  'machine: Ticket, path: [new, triaged, closed]': undefined,
  'machine: Ticket, path: [closed, new], expect: transition-forbidden': undefined,
  'machine: Ticket, path: [new, shut], expect: state-unknown': undefined,
  'schema: Note, value: { state: new }': undefined,
  'schema: Note, value: {}, expect: field-missing': undefined,
  'schema: Note, value: null, expect: field-invalid': undefined,
  'classifier: Lane, given: { isUrgent: false, code: 404 }, expect: drop': undefined,
  'classifier: Lane, given: { Is urgent: yes, code: 500 }, expect: page': undefined,
  'machine: Ticket, path: [new, closed]': 'fixture-failed',
  'machine: Ticket, path: [new, triaged], expect: transition-forbidden': 'fixture-failed',
  'machine: Ticket, path: [closed, new, shut], expect: transition-forbidden': 'fixture-failed',
  'schema: Note, value: { stat: new }, expect: field-missing': 'fixture-failed',
  'classifier: Lane, given: { isUrgent: false, code: 404 }, expect: queue': 'fixture-failed',
  'classifier: Lane, given: { isUrgent: true }, expect: page': 'fixture-invalid',
  'classifier: Lane, given: { isUrgent: true, code: 200 }, expect: page': 'fixture-invalid',
  'machine: Ticket, path: [triaged, closed], events: [resolve]': undefined,
  'machine: Ticket, path: [new, triaged], events: [resolve], expect: transition-forbidden': undefined,
  'machine: Ticket, path: [new, triaged], events: [resolve]': 'fixture-failed',
  'machine: Ticket, path: [new, triaged], events: [null]': 'fixture-failed',
  'machine: Ticket, path: [new, triaged], events: [resolv], expect: transition-forbidden': 'fixture-invalid',
  'machine: Ticket, path: [new, triaged, closed], events: [resolve]': 'fixture-invalid',
  'machine: Ticket, path: []': 'fixture-invalid',
  'machine: Ticket, path: [new], expcet: ok': 'fixture-invalid',
  'schema: Note': 'fixture-invalid',
  'path: [new]': 'fixture-invalid',
  'machine: Note, path: [new]': 'reference-unknown',
};
for (const [fields, code] of Object.entries(CASES)) {
  test(`${code ?? 'passes'}: ${fields}`, async () => {
    const text = `cases:\n  - { name: first, machine: Ticket, path: [new] }\n  - { name: second, ${fields} }\n`;
    assert.equal(
      await found({ 'fixtures/a.cases.yaml': text }),
      code ? [`fixtures/a.cases.yaml:3 ${code}`] : [],
    );
  });
}

test('an empty case file, or a pattern that finds none, is no pass', async () => {
  assert.equal(await found({ 'fixtures/a.cases.yml': '', 'fixtures/b.cases.json': '{"cases": []}' }), [
    'fixtures/a.cases.yml:1 fixture-invalid',
    'fixtures/b.cases.json:1 fixture-invalid',
  ]);
  assert.equal(await found({ 'normark.yaml': '\nfixtures: cases/*.yaml' }), [
    'normark.yaml:2 glob-unmatched',
  ]);
});

test("validate reports each fault at its value's line", async () => {
  const files = {
    'normark.yaml': 'validate: [{ files: "data/*", schema: Note }]',
    'data/a.json': '{\n "tags": [\n  1],\n "state": "new"}',
    'data/b.yaml': '# A note\ntags: []\ncolour: red\n',
  };
  assert.equal(await found(files), [
    'data/a.json:3 field-invalid',
    'data/b.yaml:2 field-missing',
    'data/b.yaml:3 field-unknown',
  ]);
  assert.equal(await found({ ...files, 'normark.yaml': 'validate: [{ files: "data/*", schema: Nte }]' }), [
    'normark.yaml:1 reference-unknown',
  ]);
});

test.run();
