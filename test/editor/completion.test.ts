import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { editorIn } from '../support/editor.js';
import { declared, table, tickets } from '../support/samples.js';

const STATES = ['new', 'triaged', 'closed'];
const SETS = ['Stage', 'TicketState'];
const KINDS = ['table', 'list', 'machine', 'schema', 'classifier', 'data'];
const PAGE = 'docs/draft.md';
const CASES = 'fixtures/a.cases.yaml';
const CONFIG = 'normark.yaml';

const folder = tickets({
  [CONFIG]: 'validate: [{ files: "forms/*", schema: Form }]\n',
  'docs/more.md': [
    declared('table: Stage', 'Stage', 'in review', 'on hold, for now'),
    declared('schema: Form', 'Field ; Type', 'state ; TicketState', 'stages ; Stage[]', 'urgent ; boolean'),
    declared('classifier: Route', 'Channel ; Result', 'mail ; slow', 'phone ; fast'),
  ].join(''),
  'docs/plain.md': `# Sizes\n\n${table('Size ; Weight', 'small ; 1')}`,
  'forms/a.json': { state: 'new', stages: [], urgent: false },
});
const editor = await editorIn(folder);
await editor.found();
test.after(() => editor.quit());

async function itemsAt(file, marked) {
  editor.open(file, marked.replace('‸', ''));
  const items = await editor.ask('completion', file, marked);
  editor.close(file);
  return items;
}

async function offers(file, marked, expected) {
  const labels = (await itemsAt(file, marked)).map(({ label }) => label);
  if (Array.isArray(expected)) assert.equal(labels, expected, marked);
  else assert.match(labels.join(' '), expected, `${marked} gives ${labels}`);
}

/** The cursor's line after an item is taken. */
async function taking(label, file, marked) {
  const { range, newText } = (await itemsAt(file, marked)).find((item) => item.label === label).textEdit;
  const line = marked.replace('‸', '').split(/\r?\n/)[range.start.line];
  return line.slice(0, range.start.character) + newText + line.slice(range.end.character);
}

const machine = (options, row) =>
  `${declared(`machine: M${options}`, 'From ; Event ; To', 'new ; a ; triaged', 'new ; b ; closed').trimEnd()}\n${row}\n`;

test('states are offered in a row that is half typed, and events in their column', async () => {
  for (const options of [', states: TicketState', '', ', states: [new, triaged, closed]']) {
    await offers(PAGE, machine(options, '| `tr‸'), STATES);
    await offers(PAGE, machine(options, '| triaged | c | cl‸ |'), STATES);
    await offers(PAGE, machine(options, '| triaged | ‸ | closed |'), ['a', 'b']);
  }
  assert.is((await itemsAt(PAGE, machine(', states: TicketState', '| ‸')))[0].detail, 'Nobody has looked');
  await offers(PAGE, `${machine('', '')}\nProse about ‸`, []);
});

test('states are offered in a diagram, a list and the header of a matrix', async () => {
  const comment = '<!-- normark { machine: M, states: TicketState } -->\n';
  const diagram = `${comment}\`\`\`mermaid\nstateDiagram-v2\n  new-->tr‸\n\`\`\`\n`;
  assert.is(await taking('triaged', PAGE, diagram), '  new-->triaged');
  await offers(PAGE, diagram.replace('tr‸', 'triaged: take\n  new --> closed: ‸'), ['take']);
  await offers(PAGE, comment + table('From ; new ; closed', 'new ; no ; yes', 'closed ; ‸ ; no'), []);
  await offers(PAGE, `${comment}- new → triaged\n- triaged → ‸\n`, STATES);
  await offers(PAGE, comment + table('From ; new ; ‸', 'new ; yes ; no'), STATES);
});

test('a diagram is offered only ids that Mermaid can spell, and names within a title', async () => {
  const diagram = (line) =>
    `<!-- normark { machine: M, states: Stage } -->\n\`\`\`mermaid\nstateDiagram-v2\n  state "in review" as review\n  ${line}\n\`\`\`\n`;
  await offers(PAGE, diagram('[*] --> ‸'), ['review']);
  await offers(PAGE, diagram('state "‸" as held'), ['in review', 'on hold, for now']);
});

test('groups are offered after a word such as "any", from the option and from the table of states', async () => {
  const phases = declared('table: Phase', 'Phase ; Groups', 'new ; open', 'triaged ; open', 'closed ; over');
  const grouped = (row) => phases + machine(', states: Phase, groups: { fresh: [new] }', row);
  await offers(PAGE, grouped('| any ‸ | c | closed |'), ['open', 'over', 'fresh', ...STATES]);
  await offers(PAGE, grouped('| any open state | c | ‸'), STATES);
  await offers(PAGE, grouped('| all‸'), STATES);
});

test("a classifier's cell offers the members of its type, or else the values of the other rules", async () => {
  const rules = (options, row) =>
    declared(
      `classifier: C${options}`,
      'Via ; Result ; Notes',
      "mail ; 'slow' (days) ; a",
      'phone ; fast ; b',
      row,
    );
  await offers(PAGE, rules('', 'ph‸'), ['mail', 'phone']);
  await offers(PAGE, rules('', 'fax ; ‸'), ['slow', 'fast']);
  await offers(PAGE, rules('', 'fax ; slow ; ‸'), []);
  await offers(PAGE, rules(', columns: { "*": TicketState }', '‸ ; slow'), STATES);
  await offers(PAGE, rules(', columns: { "*": TicketState }', 'new ; ‸'), ['slow', 'fast']);
  const grid = (options) =>
    declared(
      `classifier: C${options}`,
      'Odds \\ Harm ; low ; high',
      'rare ; ignore ; watch',
      'often ; ‸ ; fix',
    );
  await offers(PAGE, grid(''), ['ignore', 'watch', 'fix']);
  await offers(PAGE, grid(', columns: { Result: TicketState }'), STATES);
});

test('a typed column offers its members, and a schema its types and defaults', async () => {
  const typed = (row) =>
    declared('table: T, columns: { next state: "TicketState[]" }', 'Key ; Next state ; Note', row);
  await offers(PAGE, typed('a \\| b ; new, ‸ ; x'), STATES);
  await offers(PAGE, typed('a ; new ; ‸'), []);
  const schema = (row) => declared('schema: S', 'Field ; Type ; Default', row);
  await offers(PAGE, schema('a ; Ti‸ ; -'), /^string number .* uuid .*Stage Form .*TicketState Ticket$/);
  await offers(PAGE, schema('a ; TicketState ; ‸'), STATES);
});

test('a declaration offers kinds, options and their values, closed or not', async () => {
  const rows = table('From ; To', 'up ; down');
  const comment = (body) => `<!-- normark ${body}\n${rows}`;
  await offers(PAGE, comment('‸ -->'), [...KINDS, 'region']);
  await offers(PAGE, comment('{ ma‸'), [...KINDS, 'region']);
  await offers(PAGE, comment('{ machine: M, initial: up, ‸ } -->'), /^states terminal goal .* matches$/);
  await offers(PAGE, comment('machine: M\n  goal: up\n  ‸\n-->'), /^states initial terminal groups/);
  await offers(PAGE, comment('{ machine: M, states: ‸ } -->'), SETS);
  await offers(PAGE, comment('{ machine: M, states: TicketState, terminal: [closed, ‸'), [
    ...STATES,
    ...SETS,
  ]);
  await offers(PAGE, comment('{ machine: M, initial: ‸ } -->'), ['up', 'down', ...SETS]);
  await offers(PAGE, comment('{ machine: M, blankFrom: ‸ } -->'), ['above', 'initial']);
  await offers(PAGE, comment('{ table: T, key: ‸ } -->'), ['From', 'To']);
  await offers(PAGE, comment('{ table: T, columns: { ‸ } } -->'), ['From', 'To']);
  await offers(
    PAGE,
    comment('{ table: T, columns: { To: "‸" } } -->'),
    /^string number integer boolean .*Ticket$/,
  );
  await offers(PAGE, comment('{ schema: S, field: To, types: { ‸ } } -->'), ['down']);
  await offers(
    PAGE,
    declared('schema: S, types: { a: string, ‸ }', 'Type ; Field', 'x ; a', "x ; 'b' (old)"),
    ['b'],
  );
  await offers(PAGE, comment('{ table: T, matches: { ‸ } } -->'), /^source env values/);
  await offers(PAGE, '<!-- normark { region: ‸ } -->\n', ['Stage', 'Form', 'Route', 'TicketState', 'Ticket']);
  await offers('docs/draft.mdx', `{/* normark { data: D, conforms: ‸ } */}\n`, ['Form']);
  await offers(PAGE, '<!-- normark list: L -->\n\n‸\n<!-- other -->', []);
});

test('the configuration offers its keys, codes, documents and headings, even while it is broken', async () => {
  await offers(CONFIG, 'docs: "docs/*.md"\nfi‸\n', /^\$schema fixtures generated define/);
  await offers(CONFIG, 'severity:\n  ‸\n', /\bstate-trap\b/);
  await offers(CONFIG, 'severity: { state-trap: ‸', ['error', 'warning', 'off']);
  await offers(CONFIG, 'validate:\n  - schema: ‸\n', ['Form']);
  await offers(CONFIG, 'define:\n  - ‸\n', KINDS);
  await offers(CONFIG, 'define:\n  - table: T\n    ‸\n', /^doc heading nth startsWith key/);
  await offers(CONFIG, 'define:\n  - { table: T, doc: ‸ }\n', /docs\/plain\.md/);
  await offers(CONFIG, 'define:\n  - { table: T, doc: docs/plain.md, heading: ‸ }\n', ['Sizes']);
  await offers(CONFIG, 'define:\n  - { table: T, doc: docs/plain.md, heading: Sizes, key: ‸ }\n', [
    'Size',
    'Weight',
  ]);
});

test('a case offers definitions, states, events, inputs, fields and endings', async () => {
  const one = (text) => `cases:\n  - name: a\n    ${text}\n`;
  await offers(CASES, one('machine: ‸'), ['Ticket']);
  await offers(CASES, one('machine: Ticket\n    ‸'), ['path', 'events', 'expect']);
  await offers(CASES, one('machine: Ticket\n    path: [new, ‸'), STATES);
  await offers(CASES, one('machine: Ticket\n    path:\n      - ‸'), STATES);
  await offers(CASES, one('machine: Ticket\n    events: [‸]'), ['assign', 'resolve']);
  await offers(CASES, one('classifier: Route\n    given: { channel: ‸ }'), ['mail', 'phone']);
  await offers(CASES, one('classifier: Route\n    expect: ‸'), ['ok', 'rule-gap', 'slow', 'fast']);
  await offers(CASES, one('schema: Form\n    value: { state: new, ‸ }'), ['stages', 'urgent']);
});

test('data that has a schema offers its fields and values', async () => {
  await offers('forms/b.json', '{\n\t"state": "‸"\n}', STATES);
  await offers(PAGE, '<!-- normark { data: D, conforms: Form } -->\n```yaml\nurgent: ‸\n```\n', [
    'true',
    'false',
  ]);
  await offers('unrelated.yaml', 'state: ‸', []);
});

test('an item replaces what is typed of it, and is spelt for its place', async () => {
  const stages = machine(', states: Stage', '| 🎉 `in re‸` | a | b |').replaceAll('\n', '\r\n');
  assert.is(await taking('in review', PAGE, stages), '| 🎉 `in review` | a | b |');
  assert.is(await taking('on hold, for now', 'forms/b.yaml', 'stages: [o‸]'), 'stages: ["on hold, for now"]');
  const quoted = (typed) => `<!-- normark { table: T, key: '${typed}' } -->`;
  assert.is(
    await taking("Who's", PAGE, `${quoted('W‸')}\n${table('X ; b', 'a ; b').replace('X', "Who's")}`),
    quoted("Who''s"),
  );
  assert.is(await taking('urgent', 'forms/b.json', '{ ‸ }'), '{ "urgent":  }');
  assert.is(await taking('urgent', 'forms/b.yaml', 'ur‸: true'), 'urgent: true');
});

test.run();
