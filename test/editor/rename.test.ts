import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withEditor } from '../support/editor.js';
import { TICKETS, tickets } from '../support/samples.js';

const PAGE = 'docs/tickets.md';
const CASES = 'fixtures/a.cases.yaml';
const ALIGNED = `<!-- normark { table: Desk, columns: { Takes: TicketState } } -->
| Desk  | Takes     |
| ----- | --------- |
| 🎉 up | \`triaged\` |

A \`triaged\` ticket waits.
`;
const FILES = {
  [CASES]: 'cases:\n  - { name: 🎉, machine: Ticket, path: [triaged, closed] }\n',
  'docs/desks.md': ALIGNED.replaceAll('\n', '\r\n'),
};

test('a rename makes the edits of the command, in unsaved text too, and names the mentions that it leaves', () => {
  const page = `\ufeff${TICKETS}| \`triaged\` | drop | \`new\` |\n`;
  const byCommand = tickets({ ...FILES, [PAGE]: page });
  assert.is(byCommand.run('rename Ticket.triaged assigned_to_someone').status, 0);
  const folder = tickets(FILES);
  const before = folder.tree();
  return withEditor(folder, async (editor) => {
    editor.open(PAGE, page);
    const { range, placeholder } = await editor.ask('prepareRename', CASES, 'tri‸aged');
    assert.equal(
      [editor.describe({ uri: editor.uriOf(CASES), range }), placeholder],
      [`${CASES}:2 triaged`, 'triaged'],
    );
    editor.apply(await editor.ask('rename', CASES, 'tri‸aged', { newName: 'assigned_to_someone' }));
    for (const file of [PAGE, ...Object.keys(FILES)]) assert.is(editor.textOf(file), byCommand.read(file));
    assert.equal(editor.messages.splice(0), ['normark left 1 mention in prose or code: docs/desks.md:6.']);
    assert.equal([await editor.found(), folder.tree()], [[], before]);
  });
});

test('a rename reaches a file that was saved a moment before', () => {
  const folder = tickets();
  return withEditor(folder, async (editor) => {
    await editor.found();
    folder.write(CASES, FILES[CASES]);
    editor.apply(await editor.ask('rename', PAGE, 'machine: ‸Ticket', { newName: 'Request' }));
    assert.match(editor.textOf(CASES), 'machine: Request');
    assert.match(editor.messages.splice(0).join(), '`normark generate` will rename');
  });
});

test('edits name the version of each open file, for an editor that takes that', () => {
  const use = async (editor) => {
    const versionsIn = ({ documentChanges }) => documentChanges.map(({ textDocument }) => textDocument);
    editor.edit(PAGE, 'Nobody', 'No one');
    assert.equal(versionsIn(await editor.ask('rename', PAGE, 'closed', { newName: 'over' })), [
      { uri: editor.uriOf(PAGE), version: 2 },
      { uri: editor.uriOf(CASES), version: null },
    ]);
    editor.edit(PAGE, 'resolve | `closed`', 'resolve | `clsoed`');
    const [fix] = await editor.actions(PAGE, 'clsoed');
    assert.equal(versionsIn(fix.edit), [{ uri: editor.uriOf(PAGE), version: 3 }]);
    const context = { diagnostics: [], only: ['source.fixAll'] };
    assert.equal(await editor.ask('codeAction', PAGE, 'clsoed', { context }), []);
  };
  const capabilities = { workspace: { workspaceEdit: { documentChanges: true } } };
  return withEditor(tickets({ [CASES]: FILES[CASES] }), use, { capabilities });
});

test('a rename that must change a file which a sparse checkout leaves out is refused', () => {
  const folder = tickets({ [CASES]: FILES[CASES] }).committed();
  folder.git('sparse-checkout', 'set', 'docs');
  return withEditor(folder, async (editor) => {
    const refusal = await editor.ask('rename', PAGE, 'closed', { newName: 'over' }).catch(String);
    assert.match(refusal, 'git sparse-checkout add -- fixtures');
  });
});

test('a taken name, or a project that does not compile, is refused with the reason', () =>
  withEditor(tickets(), async (editor) => {
    const refusal = (newName) =>
      editor.ask('rename', PAGE, 'triaged', { newName }).catch(({ message }) => message);
    assert.is(await editor.ask('prepareRename', PAGE, 'Nobody'), null);
    assert.match(await refusal('closed'), /^Nothing was renamed\. .*closed/);
    editor.edit('normark.yaml', 'packs', 'fixture: cases/*.yaml\npacks');
    assert.match(await refusal('seen'), 'normark.yaml:1: unknown key `fixture`');
    editor.close('normark.yaml');
    editor.edit(PAGE, 'resolve | `closed`', 'resolve | `clsoed`');
    assert.match(await refusal('seen'), `${PAGE}:18: \`clsoed\``);
  }));

test.run();
