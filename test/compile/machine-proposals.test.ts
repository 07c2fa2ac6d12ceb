import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse } from 'yaml';
import { describeTable } from '../../tools/cli/views/tables.js';
import { isFatal } from '../../tools/diagnostics/diagnostic.js';
import { readDocument } from '../../tools/markdown/read.js';
import { scanDocument } from '../../tools/project/runs/scan.js';
import { compiled } from '../support/compile.js';
import { table } from '../support/samples.js';

const diagram = (...lines) => `\`\`\`mermaid\nstateDiagram-v2\n${lines.join('\n')}\n\`\`\`\n`;
const MOVES = table('From ; To', "'new' ; 'paid'", "'paid' ; 'sent'");

/** What is proposed for each block, then the blocks of a page called "Order". */
const PAGES = [
  [['machine: Order'], diagram('a --> b')],
  [['machine: Order'], '- `new` → `paid`\n- `paid` → `sent`\n'],
  [[], '- Settings → Account → Keys\n- File → Open\n', '```mermaid\ngraph TD\na --> b\n```\n'],
  [
    ['{ machine: OrderDiagram, matches: Order }', 'machine: Order'],
    diagram('New --> Paid', 'Paid --> Sent'),
    MOVES,
  ],
  [['machine: Order', 'machine: Order2'], diagram('a --> b'), diagram('state f <<fork>>')],
];

function scanned(text) {
  return scanDocument(readDocument({ file: 'a.md', text }, 'blocks'), new Set());
}

/** Each proposal must compile, pasted or under `define`, with just the faults that it names. */
function assertHonest(text) {
  const proposals = scanned(text);
  const lines = text.split('\n');
  for (const { line, declaration } of proposals.toReversed()) lines.splice(line - 1, 0, declaration);
  const entries = proposals.map(({ define }) => parse(define));
  for (const { findings } of [compiled(lines.join('\n')), compiled(text, entries)]) {
    assert.equal(
      findings.filter(isFatal).map(({ message }) => message),
      proposals.flatMap(({ obstacles }) => obstacles),
    );
  }
  return proposals;
}

for (const [expected, ...blocks] of PAGES) {
  test(`proposes ${expected.join(' and ') || 'nothing'} for ${JSON.stringify(blocks)}`, () => {
    const proposals = assertHonest(`# Order\n\n${blocks.join('\n')}`);
    assert.equal(
      proposals.map(({ declaration }) => declaration.slice('<!-- normark '.length, -' -->'.length)),
      expected,
    );
  });
}

test('`states` names the table and the column that list the states, and no other', () => {
  const other = table('State ; Meaning', "'up' ; Running", "'down' ; Stopped");
  const listing = table('Label ; Value', "Fresh ; 'new'", "Settled ; 'paid'", "Posted ; 'sent'");
  const [servers, states, machine] = assertHonest(
    `# Order\n\n${other}\n## Labels\n\n${listing}\n## Moves\n\n${MOVES}`,
  );
  assert.equal([servers.name, machine.name, machine.states], ['OrderStateTable', 'Order', states.name]);
  assert.match(states.declaration, 'key: Value');
});

const NO_MACHINES = [
  ['Option ; Type ; Description', "'type' ; string ; The sort", "'description' ; string ; Some words"],
  ['Setting ; Current ; New', 'retries ; 3 ; 5', 'workers ; 5 ; 8'],
  ['Source ; Target', 'src ; dist', 'pages ; site'],
  ['Feature ; Status ; Target', 'Search ; Done ; Q1', 'Export ; Planned ; Q2'],
  ['Package ; From ; To', 'a ; 1.0 ; 1.1', 'b ; 2.0 ; 2.4', 'c ; 3.0 ; 3.2'],
];
for (const rows of NO_MACHINES) {
  test(`${rows[0]} is no machine`, () => assert.is.not(scanned(table(...rows))[0].kind, 'machine'));
}

test('forbidden moves are not proposed as a machine', () => {
  const page = `# Invalid transitions\n\n${MOVES}\n- \`sent\` → \`paid\`\n- \`paid\` → \`new\`\n`;
  assert.equal(
    scanned(page).map(({ kind }) => kind),
    ['table'],
  );
});

test('a proposal names the warning that it will get', () => {
  const [doubted] = assertHonest(`# Invalid order transitions\n\n${MOVES}`);
  assert.match(describeTable(doubted).at(-1), /it will warn: +all these moves are taken as allowed/);
  assert.is(scanned(`# Order transitions\n\n${MOVES}`)[0].warnings, undefined);
});

test.run();
