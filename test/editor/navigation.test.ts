import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withEditor } from '../support/editor.js';
import { declared, region, TICKETS, table, tickets } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const PAGE = 'docs/tickets.md';
const CASES = 'fixtures/a.cases.yaml';
const desk = (files) =>
  tickets({
    [CASES]: 'cases:\n  - { name: triaged ones close, machine: Ticket, path: [triaged, closed] }\n',
    'docs/other.md': '<!-- normark list: Other -->\n- `triaged`: *not* the same <b\n',
    ...files,
  });
const placesOf = async (editor, ...question) => (await editor.ask(...question)).map(editor.describe);

test("hover shows a member's row and moves, and a definition's members", () =>
  withEditor(desk(), async (editor) => {
    const hover = async (file, marked) => (await editor.ask('hover', file, marked))?.contents.value;
    assert.snapshot(
      await hover(CASES, '[‸triaged'),
      [
        '`triaged` in `TicketState` (docs/tickets.md:9)',
        '- Meaning: It has an owner\n- Terminal: no',
        'In `Ticket` it comes from `new`; it leads to `closed`.',
      ].join('\n\n'),
    );
    assert.is(
      await hover(CASES, 'Ticket‸'),
      'machine `Ticket` (docs/tickets.md:15)\n\n`new`, `triaged`, `closed`',
    );
    assert.match(await hover('docs/other.md', 'triaged'), 'triaged: not the same \\<b');
    assert.is(await hover(CASES, 'name: ‸triaged'), undefined);
  }));

test('definitions and references cross files, and pass over what only looks the same', () =>
  withEditor(desk(), async (editor) => {
    assert.equal(await placesOf(editor, 'definition', CASES, '[tri‸aged'), [`${PAGE}:9 triaged`]);
    assert.equal(await placesOf(editor, 'definition', PAGE, 'states: ‸Ticket'), [`${PAGE}:5 TicketState`]);
    const uses = [`${PAGE}:17 triaged`, `${PAGE}:18 triaged`, `${CASES}:2 triaged`];
    const references = (includeDeclaration) =>
      placesOf(editor, 'references', PAGE, 'triaged', { context: { includeDeclaration } });
    assert.equal([await references(false), await references(true)], [uses, [`${PAGE}:9 triaged`, ...uses]]);
  }));

test('a definition leads on into the code that `matches` names', () => {
  const page = [
    TICKETS.replace('initial: new', 'matches: src/moves.ts#MOVES'),
    declared(
      'table: Size, matches: { source: src/size.py#Size, names: loose }',
      'Size',
      'extra large',
      'tiny',
    ),
    declared('table: Setting, matches: { env: "src/*.ts" }', 'Variable', 'PORT'),
    region('src/moves.ts#port'),
  ].join('\n');
  const files = {
    [PAGE]: page,
    'src/moves.ts':
      "const MOVES = {\n  new: ['triaged'],\n  triaged: ['closed'],\n  closed: [],\n};\nconst port = [process.env.PORT];\n",
    'src/size.py': 'from enum import Enum\n\nclass Size(Enum):\n    SMALL = 1\n    EXTRA_LARGE = 2\n',
  };
  return withEditor(tickets(files), async (editor) => {
    const lines = async (marked) =>
      (await placesOf(editor, 'definition', PAGE, marked)).map((one) => one.split(' ')[0]);
    assert.equal(await lines('src/mo‸ves.ts#MOVES'), ['src/moves.ts:1']);
    assert.equal(await lines('machine: ‸Ticket'), ['src/moves.ts:1']);
    assert.equal(await lines('`‸triaged` | It has'), ['src/moves.ts:3']);
    assert.equal(await lines('extra ‸large'), ['src/size.py:5']);
    assert.equal(await lines('tiny'), ['src/size.py:3']);
    assert.equal(await lines('PORT'), ['src/moves.ts:6']);
    assert.equal(await lines('#po‸rt'), ['src/moves.ts:6']);
  });
});

test('symbols come as a tree or as a list, and are found by their letters', async () => {
  const capabilities = { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } };
  const asTree = async (editor) => {
    const tree = await editor.ask('documentSymbol', PAGE);
    assert.equal(
      tree.map(({ name, range, children }) => [
        name,
        range.start.line,
        range.end.line,
        children.map((one) => one.name),
      ]),
      [
        ['TicketState', 5, 10, ['new', 'triaged', 'closed']],
        ['Ticket', 14, 18, []],
      ],
    );
  };
  await withEditor(desk(), asTree, { capabilities });
  await withEditor(desk(), async (editor) => {
    const list = await editor.ask('documentSymbol', PAGE);
    assert.equal(
      list.map(({ name }) => name),
      ['TicketState', 'new', 'triaged', 'closed', 'Ticket'],
    );
    const found = await editor.request('workspace/symbol', { query: 'TRGD' });
    assert.equal(
      found.map(({ containerName, location }) => `${containerName} ${editor.describe(location)}`),
      ['Other docs/other.md:2 triaged', `TicketState ${PAGE}:9 triaged`],
    );
  });
});

test('an undeclared table is declared as `scan` proposes, with the table of its states', () => {
  const page = TICKETS.replace(/<!--.*\n/g, '').replaceAll('\n', '\r\n');
  const folder = tickets({ [PAGE]: page });
  const proposed = folder.run(`scan ${PAGE}`).json.tables.map(({ declaration }) => declaration);
  return withEditor(folder, async (editor) => {
    editor.open(PAGE);
    assert.equal(await editor.actions(PAGE, '## Moves'), []);
    const [action] = await editor.actions(PAGE, 'assign');
    assert.is(action.title, 'Declare the machine `Tickets` and the table `TicketsState`');
    editor.apply(action.edit);
    assert.is(
      editor.textOf(PAGE),
      page.replace(/\| (?:State|From)/g, (start) => `${proposed.shift()}\r\n${start}`),
    );
    assert.equal([await editor.found(), await editor.actions(PAGE, 'assign')], [[], []]);
  });
});

test('a proposed declaration stays in its quote or list, takes a free name, and spares what `define` declares', () => {
  const sizes = table('Size ; Meaning', 'small ; Fits a hand');
  const files = {
    'normark.yaml': 'define: [{ table: Sizes, doc: defined.md, heading: Sizes }]\n',
    'defined.md': `# Sizes\n\n${sizes}`,
    'quote.md': `<!-- normative -->\n# Sizes\n\n${sizes.replace(/^\|/gm, '> |')}`,
    'list.md': `<!-- normative -->\n# Sizes\n\n1. ${sizes.replace(/\n\|/g, '\n   |')}`,
  };
  return withEditor(scratch(files), async (editor) => {
    assert.equal(await editor.actions('defined.md', 'small'), []);
    assert.is((await editor.found()).length, 2);
    for (const file of ['quote.md', 'list.md']) editor.apply((await editor.actions(file, 'small'))[0].edit);
    assert.equal(await editor.found(), []);
    assert.is((await editor.request('workspace/symbol', { query: 'small' })).length, 3);
  });
});

test.run();
