import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LSPErrorCodes } from 'vscode-languageserver';
import { runCheck } from '../../tools/project/runs/check.js';
import { editorIn } from '../support/editor.js';
import { awkwardText, FRAGMENTS, settings } from '../support/random.js';
import { declared, PACKED, region, TICKETS, table } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const FILES = {
  'normark.yaml': `${PACKED}define:\n  - { table: Size, doc: docs/plain.md, heading: Sizes, matches: src/size.ts#Size }\n`,
  'docs/tickets.md': TICKETS.replaceAll('\n', '\r\n'),
  'docs/plain.md': `<!-- normative -->\n# Sizes\n\n${table('Size ; Note', 'small ; 🎉')}\n# Moves\n\n${table('From ; To', 'a ; b', 'b ; c')}`,
  'docs/more.md': [
    declared(
      'schema: Form, optional: none',
      'Field ; Type ; Default',
      'state ; TicketState ; new',
      'site.size ; Size[] ; -',
    ),
    declared('classifier: Route, columns: { State: Ticket }', 'State ; Result', 'new ; fast', '* ; slow'),
    '<!-- normark { data: Blank, conforms: Form } -->\n```yaml\nstate: new\nsite: { size: [small] }\n```\n\n',
    '<!-- normark machine: Door -->\n```mermaid\nstateDiagram-v2\n  [*] --> shut\n  shut --> ajar: push\n```\n\n',
    region('Ticket'),
  ].join(''),
  'fixtures/a.cases.yaml':
    'cases:\n  - { name: a, machine: Ticket, path: [new, triaged] }\n  - name: b\n    classifier: Route\n    given: { state: new }\n    expect: fast\n',
  'src/size.ts': "export type Size = 'small';\n",
};
const NAMES = Object.keys(FILES);
const OUTDATED = /^output-(?:stale|missing|orphan)$/;

const share = fc.integer({ min: 0, max: 1000 }).map((thousandths) => thousandths / 1000);
const change = fc.record({
  file: fc.constantFrom(...NAMES),
  at: share,
  removed: fc.constantFrom(0, 0, 1, 3, 12, 60),
  text: fc.oneof(
    awkwardText,
    fc.constantFrom('', '', '🎉', '{ ', '[', ', ', 'new', 'Ticket', '<!-- normark ', ...FRAGMENTS),
  ),
  elsewhere: share,
});

/** No editor puts its cursor inside an emoji, or between the two characters of a line ending. */
function offsetIn(text, wanted) {
  const offset = Math.min(Math.floor(wanted), text.length);
  return /[\udc00-\udfff]/.test(text[offset] ?? '') || text[offset - 1] === '\r' ? offset - 1 : offset;
}

async function askEverything(editor, file, offset) {
  const extra = { context: { diagnostics: [], includeDeclaration: true }, newName: 'Other' };
  const marked = `${editor.textOf(file).slice(0, offset)}‸`;
  for (const method of [
    'completion',
    'hover',
    'definition',
    'references',
    'documentSymbol',
    'codeAction',
    'prepareRename',
  ])
    await editor.ask(method, file, marked, extra);
  await editor.request('workspace/symbol', { query: 'e' });
  // A refusal is the protocol's answer to a rename that cannot be made. Any other error is a crash.
  await editor
    .ask('rename', file, marked, extra)
    .catch((error) => assert.is(error.code, LSPErrorCodes.RequestFailed, error.message));
  editor.messages.length = 0;
}

async function assertAgreesWithCheck(editor, copy) {
  for (const file of NAMES) copy.write(file, editor.textOf(file));
  const { diagnostics } = await runCheck({ cwd: copy.root, cache: false });
  const shown = await editor.diagnostics();
  const expected = diagnostics
    .filter(({ code }) => !OUTDATED.test(code))
    .map(
      (one) =>
        `${one.file}:${one.line}:${one.column}+${one.length} ${one.severity} ${one.code} ${one.message}\nhelp: ${one.help}`,
    );
  const actual = shown
    .filter(({ severity }) => severity < 3)
    .map(({ file, range: { start, end }, severity, code, message }) => {
      const place = `${file}:${start.line + 1}:${start.character + 1}+${end.character - start.character}`;
      return `${place} ${severity === 1 ? 'error' : 'warning'} ${code} ${message}`;
    });
  assert.equal(actual.sort(), expected.sort());
  assert.is(shown.length - actual.length, Number(diagnostics.length > expected.length));
}

test('after random edits every request is answered, and the findings are those of `check`', async () => {
  const copy = scratch(FILES).generated();
  assert.equal(copy.run('check').found, ['docs/plain.md:10 table-undeclared']);
  const editor = await editorIn(scratch(copy.tree()));
  const original = copy.tree();
  const property = fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 4 }), async (changes) => {
    for (const file of NAMES) editor.open(file, original[file]);
    for (const { file, at, removed, text, elsewhere } of changes) {
      const before = editor.textOf(file);
      const start = offsetIn(before, at * before.length);
      editor.splice(file, start, offsetIn(before, start + removed), text);
      await askEverything(editor, file, start + text.length);
      await askEverything(editor, file, offsetIn(editor.textOf(file), elsewhere * before.length));
    }
    await assertAgreesWithCheck(editor, copy);
    for (const file of NAMES) editor.close(file);
  });
  await fc.assert(property, settings(40)).finally(editor.quit);
});

test.run();
