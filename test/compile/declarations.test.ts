import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compiled, namesIn } from '../support/compile.js';
import { declared, table } from '../support/samples.js';

const TWO = `## Codes\n\n${table('Code', 'a')}\n${table('Other', 'b')}\nFinal ones are \`x\` and \`y\`.\n`;
const define = (options) => compiled(TWO, [{ doc: './a.md', heading: 'Codes', ...options }]);

test('a locator picks by heading, then by nth or startsWith', () => {
  assert.equal(namesIn(define({ table: 'A', nth: 2 }).get('A')), ['b']);
  assert.equal(namesIn(define({ table: 'A', heading: ' codes', startsWith: 'Other' }).get('A')), ['b']);
  assert.equal(namesIn(define({ list: 'A', startsWith: 'Final ones' }).get('A')), ['x', 'y']);
});

test('a locator into a page with a warning and no blocks is an error too', () => {
  const { found } = compiled(`<!-- normative\n\n${TWO}`, [{ table: 'A', doc: 'a.md', heading: 'Codes' }]);
  assert.equal(found.toSorted(), ['0 definition-missing', '1 comment-misplaced']);
});

test('a locator that finds nothing, or several, is an error', () => {
  assert.equal(define({ table: 'A' }).found, ['0 definition-ambiguous']);
  for (const miss of [{ nth: 3 }, { heading: 'Cods' }, { startsWith: 'Nope' }, { doc: 'b.md' }]) {
    assert.equal(define({ table: 'A', ...miss }).found, ['0 definition-missing']);
  }
  assert.match(define({ table: 'A', heading: 'Cods' }).findings[0].help, /`Codes`/);
});

test('a table that failed to parse still counts, so nth never slips to the next', () => {
  const text = TWO.replace('| Code |', '| Code | More |');
  assert.equal(compiled(text, [{ table: 'A', doc: 'a.md', heading: 'Codes', nth: 1 }]).found, [
    '3 table-broken',
  ]);
});

test('faults in declarations are all found, and cause no others', () => {
  const text = [
    declared('tabel: A', 'K', 'a'),
    declared('table: lower', 'K', 'a'),
    declared('table: B, colums: {}', 'K', 'a'),
    declared('machine: C, states: B', 'From ; To', 'a ; b'),
    declared('list: D', 'K', 'a'),
    declared('table: B', 'K', 'a'),
    declared('machine: E, states: Nowhere', 'From ; To', 'a ; b'),
  ].join('');
  const expected = [
    '1 declaration-invalid',
    '6 declaration-invalid',
    '11 declaration-invalid',
    '21 definition-missing',
    '26 definition-duplicate',
    '31 reference-unknown',
  ];
  assert.equal(compiled(text).found, expected);
});

test('blank lines and other comments may come between, and one block may have two declarations', () => {
  const text = `<!-- normark table: A -->\n<!-- normark machine: B -->\n\n<!-- prettier-ignore -->\n${table('State ; Next', 'a ; b')}`;
  assert.equal([...compiled(text).model.definitions.keys()], ['A', 'B']);
});

test('tables in quotes and lists are read', () => {
  const block = declared('table: A', 'K ; V', 'a ; 1');
  assert.equal(namesIn(compiled(block.replace(/^/gm, '> ')).get('A')), ['a']);
  assert.equal(namesIn(compiled(`1. Step\n\n${block.replace(/^/gm, '   ')}`).get('A')), ['a']);
});

test('a normative document warns of each table that is neither declared, ignored nor generated', () => {
  const plain = table('K', 'a');
  const text = `<!-- normative -->\n\n${plain}\n<!-- normark ignore -->\n${plain}\n<!-- normark region: A -->\n${plain}<!-- /normark -->\n`;
  assert.equal(compiled(text).found, ['3 table-undeclared']);
  assert.equal(compiled(plain).found, []);
});

test('a definition inside a region is refused', () => {
  assert.equal(
    compiled(`<!-- normark region: a.ts -->\n${declared('table: A', 'K', 'a')}<!-- /normark -->\n`).found,
    ['3 region-invalid'],
  );
});

test.run();
