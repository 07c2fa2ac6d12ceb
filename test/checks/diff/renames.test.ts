import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changesOf, said } from '../../support/diff.js';
import { declared } from '../../support/samples.js';

const machine = (...rows) => declared('machine: M', 'From ; Event ; To ; Guard', ...rows);
const plain = (...rows) => declared('machine: M', 'From ; To', ...rows);
const isRenamed = (before, after) => changesOf(before, after).some(({ renamed }) => renamed);

const SHOP = [
  declared('table: State', 'State ; Meaning', 'open ; New', 'paid ; Money is in', 'sent ; Gone'),
  declared('machine: Order, states: State', 'From ; To', 'open ; paid', 'paid ; sent'),
  declared('schema: Row', 'Field ; Type ; Default', "state ; Order ; 'paid'", 'log.seen ; State[] ;'),
  declared('classifier: Next, columns: { Now: State, Then: State }', 'Now ; Then', 'open ; paid', '- ; sent'),
  declared(
    'table: Mail, columns: { State: State, After: "Order[]" }',
    'State ; After',
    'paid ; open',
    'sent ; paid',
  ),
].join('');

test('a renamed state is one change, wherever it is used', () => {
  const after = SHOP.replaceAll('paid', 'settled');
  assert.equal(said(SHOP, after), [
    "! the state 'paid' is renamed to 'settled', also in 'Order', 'Row', 'Next', 'Mail'",
  ]);
  const [{ definition, line, renamed }] = changesOf(SHOP, after);
  assert.equal([definition, line, renamed], ['State', 5, { kind: 'state', from: 'paid', to: 'settled' }]);
});

test('a renamed definition is one change, also when one of its members is renamed', () => {
  const after = SHOP.replace(/(?<=: |; )State\b/g, 'Stage').replace('| State[]', '| Stage[]');
  assert.equal(said(SHOP, after), ["! the table 'State' is renamed to 'Stage'"]);
  const list = (name, items) =>
    `<!-- normark list: ${name} -->\n${[...items].map((one) => `- ${one}\n`).join('')}`;
  assert.equal(said(list('A', 'pqrS'), list('B', 'pqrs')), [
    "! the list 'A' is renamed to 'B'",
    "! the value 'S' is renamed to 's'",
  ]);
  assert.not(isRenamed(list('A', 'p'), list('B', 'p')));
});

test('what came with a rename is still listed', () => {
  const before = machine('open ; pay ; paid ; hasCard', 'paid ; ship ; sent ; -');
  const after = machine('open ; pay ; settled ; -', 'settled ; ship ; sent ; -', 'settled ; undo ; open ; -');
  assert.equal(said(before, after), [
    "! the state 'paid' is renamed to 'settled'",
    "the move 'settled' → 'open' on 'undo' is added",
    "'open' → 'settled' on 'pay' no longer needs 'hasCard' [gate-weakened]",
  ]);
});

test('a definition that stops using a set does not follow its rename', () => {
  const page = (name, type) =>
    declared('table: S', 'S ; Meaning', `${name} ; One`, 'b ; Two') +
    declared('schema: R', 'Field ; Type', `s ; ${type}`);
  assert.equal(said(page('a', 'S'), page('z', '"a" \\| "b"')), ["! the value 'a' is renamed to 'z'"]);
});

test('neighbours may be renamed together, and so may a state and its event', () => {
  const chain = (...names) => plain(...names.slice(1).map((to, index) => `${names[index]} ; ${to}`));
  assert.equal(said(chain(...'abcdz'), chain(...'apqrz')).sort(), [
    "! the state 'b' is renamed to 'p'",
    "! the state 'c' is renamed to 'q'",
    "! the state 'd' is renamed to 'r'",
  ]);
  assert.is(said(chain('to_do', 'done'), chain('TO-DO', 'DONE')).length, 2);
  const before = machine('open ; pay ; paid ; -', 'paid ; ship ; sent ; -');
  assert.equal(said(before, machine('open ; settle ; settled ; -', 'settled ; ship ; sent ; -')), [
    "! the state 'paid' is renamed to 'settled'",
    "! the event 'pay' is renamed to 'settle'",
  ]);
});

test('without clear evidence, it stays a removal and an addition', () => {
  const flags = (key) => declared('table: T, columns: { On: boolean }', 'Key ; On', 'a ; yes', `${key} ; no`);
  const codes = (code) =>
    declared('table: T, columns: { Code: integer }', 'Code ; Meaning', `${code} ; Lost`);
  const fields = (name) => declared('schema: S', 'Field ; Type', `${name} ; string`);
  const unclear = {
    split: [plain('a ; b', 'b ; z'), plain('a ; x, y', 'x, y ; z')],
    'split unevenly': [plain('a ; b, z', 'b ; a'), plain('a ; x, y, z', 'x, y ; a', 'y ; z')],
    'a type that is rare by chance': ['url ; UUID', 'pin ; UUID'].map((row) =>
      declared('table: T', 'Key ; Type', 'a ; text', 'b ; text', 'c ; text', row),
    ),
    'one other word among few': ['start ; Start of the trip', 'end ; End of the trip'].map((row) =>
      declared('table: T', 'Key ; Meaning', row),
    ),
    merged: [plain('a ; x, y', 'x, y ; z'), plain('a ; b', 'b ; z')],
    twins: [plain('a ; b, c'), plain('a ; x, y')],
    elsewhere: [plain('a ; b, c', 'b ; z'), plain('a ; b', 'b ; z, d')],
    'another cause': [machine('a ; cancel ; b ; -'), machine('a ; expire ; c ; -')],
    'only marks': [flags('b'), flags('c')],
    'another number': [codes(404), codes(410)],
    'only a type': [fields('title'), fields('author')],
    'other signs': ['<!-- normark list: L -->\n- `C#`\n', '<!-- normark list: L -->\n- `C++`\n'],
  };
  for (const [name, [before, after]] of Object.entries(unclear)) assert.not(isRenamed(before, after), name);
});

test('an event is renamed once for all its moves', () => {
  const rows = (event) => machine('a ; go ; b ; -', `a, b ; ${event} ; z ; -`);
  assert.equal(said(rows('cancel'), rows('abort')), ["! the event 'cancel' is renamed to 'abort'"]);
  assert.equal(said(rows('3 days pass'), rows('9 days pass')), [
    "! an event changes from '3 days pass' to '9 days pass'",
  ]);
});

test('a field is known by its description or by the fields within it', () => {
  const schema = (...rows) => declared('schema: S', 'Field ; Type ; Description', ...rows);
  assert.equal(said(schema('name? ; string ; Shown on top'), schema('title ; string ; Shown on top')), [
    "! the field 'name' is renamed to 'title'",
    "! 'title' is now required",
  ]);
  const site = (name, url) =>
    schema(`${name}.${url} ; url ; Where`, `${name}.id ; string ;`, `${name}.up ; boolean ;`);
  assert.equal(said(site('site', 'url'), site('site', 'link')), [
    "! the field 'site.url' is renamed to 'site.link'",
  ]);
  assert.equal(said(site('site', 'url'), site('host', 'url')), ["! the field 'site' is renamed to 'host'"]);
});

test('a sentence that is edited with the name still tells', () => {
  const row = (word) =>
    declared(
      'table: T',
      'Key ; Meaning',
      `${word} ; How many ${word} are still free to take a bicycle at this stop`,
    );
  const changes = changesOf(row('spots'), row('places'));
  assert.equal(
    changes.map(({ renamed, breaking }) => [renamed?.to, breaking]),
    [
      ['places', true],
      [undefined, false],
    ],
  );
});

test('a key of data is known by what it holds, unless that is one value', () => {
  const data = (text) => `<!-- normark data: D -->\n\`\`\`yaml\n${text}\n\`\`\`\n`;
  assert.equal(said(data('old: { a: 1, b: 2 }'), data('new: { a: 1, b: 2, c: 3 }')), [
    "! the key 'old' is renamed to 'new'",
    "'new.c' is added, as '3'",
  ]);
  assert.not(isRenamed(data('timeout: 3'), data('retries: 3')));
});

test('a rename that opens a gate is called out', () => {
  const guarded = (name, path) =>
    declared(`table: ${name}`, 'Path ; Why', `${path} ; Runs in CI`, 'keys ; Secret');
  const column = (header) => declared('table: T', `Key ; ${header}`, 'a ; yes', 'b ; no');
  const routed = (lane) =>
    declared('table: Lane', 'Lane ; Meaning', `${lane} ; Slow`, 'free ; Fast') +
    declared('classifier: R, columns: { Result: Lane }', 'Big ; Result', `yes ; ${lane}`, 'no ; free');
  const edits = [
    [guarded('ProtectedPath', 'github'), guarded('ProtectedPath', 'gitlab')],
    [guarded('ProtectedPath', 'github'), guarded('KnownPath', 'github')],
    [column('Needs approval'), column('Auto approve')],
    ['Needs approval', 'Auto approve'].map((header) =>
      declared('classifier: R', `Big ; ${header}`, 'yes ; yes', 'no ; no'),
    ),
    [routed('approval'), routed('queue')],
  ];
  for (const [before, after] of edits)
    assert.equal(
      changesOf(before, after).map(({ renamed, alert }) => [Boolean(renamed), alert]),
      [[true, 'gate-weakened']],
    );
  assert.equal(said(column('Approval'), column('Sign-off')), [
    "! the column 'approval' is renamed to 'signOff'",
  ]);
});

test.run();
