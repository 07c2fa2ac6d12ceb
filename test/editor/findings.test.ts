import { existsSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withEditor } from '../support/editor.js';
import { declared, region, TICKETS, tickets } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const PAGE = 'docs/tickets.md';
const CASES = 'fixtures/a.cases.yaml';

test('a finding follows the unsaved text, its fix settles it, and no file is written', async () => {
  const folder = tickets().generated();
  folder.exec('rm', ['-r', folder.cache]);
  const before = folder.tree();
  await withEditor(folder, async (editor) => {
    editor.edit(PAGE, 'resolve | `closed`', 'resolve | `clsoed`');
    await editor.comesToShow([`${PAGE} state-unknown`]);
    assert.equal(await editor.found(), [`${PAGE}:18 \`clsoed\` state-unknown`]);
    const [fix, ...others] = await editor.actions(PAGE, 'cls‸oed');
    assert.equal([fix.title, others], ['Change to `closed`', []]);
    editor.apply(fix.edit);
    assert.is(editor.textOf(PAGE), TICKETS);
    assert.equal(await editor.diagnostics(), []);
  });
  assert.equal(folder.tree(), before);
  assert.not.ok(existsSync(folder.cache));
});

test('a closed buffer gives way to the disk, and one that was never saved counts', () =>
  withEditor(tickets(), async (editor) => {
    editor.open('docs/zz/new.md', '<!-- normark list: Ticket -->\n- `a`\n');
    const [duplicate] = await editor.diagnostics();
    assert.is(editor.describe(duplicate), 'docs/zz/new.md:1 Ticket');
    assert.is(editor.describe(duplicate.relatedInformation[0].location), `${PAGE}:14 Ticket`);
    editor.close('docs/zz/new.md');
    assert.equal(await editor.found(), []);
  }));

test('case files and the configuration get findings and fixes', () =>
  withEditor(
    tickets({ [CASES]: 'cases:\n  - { name: a, machine: Ticket, path: [new, triaged] }\n' }),
    async (editor) => {
      editor.edit(CASES, 'Ticket', 'Tikcet');
      editor.edit('normark.yaml', 'packs:', 'pakcs:');
      assert.equal(await editor.found(), [
        `${CASES}:2 Tikcet reference-unknown`,
        'normark.yaml:1 pakcs config-invalid',
      ]);
      editor.apply((await editor.actions('normark.yaml', 'pakcs'))[0].edit);
      editor.apply((await editor.actions(CASES, 'Tikcet'))[0].edit);
      assert.equal(await editor.found(), []);
    },
  ));

test('stale outputs are one hint, in the file that is being edited', () =>
  withEditor(tickets({ 'docs/map.md': region('Ticket') }).generated(), async (editor) => {
    editor.edit(PAGE, 'assign', 'take');
    editor.edit(PAGE, '## Moves', '<!-- normark list: Extra -->\n- `a`\n\n## Moves');
    const all = await editor.diagnostics();
    assert.equal(
      all.map(({ file, code, severity }) => [file, code, severity]),
      [[PAGE, 'output-stale', 4]],
    );
    assert.ok(all[0].relatedInformation.some(({ location }) => location.uri.endsWith('docs/map.md')));
  }));

test('an edit publishes its own file, and others only if their findings change', () =>
  withEditor(
    tickets({ 'docs/other.md': '[a](gone.md)\n', 'docs/third.md': '[a](tickets.md#moves)\n' }),
    async (editor) => {
      editor.edit(PAGE, 'Nobody', 'No one');
      await editor.found();
      editor.published.length = 0;
      editor.edit(PAGE, '## Moves', '## Steps');
      await editor.found();
      assert.equal(editor.published.sort(), ['docs/third.md', PAGE]);
    },
  ));

test('positions hold after emoji, with CRLF, and behind a byte order mark', async () => {
  const page = declared(
    'machine: M, states: [a, bravo], initial: brvao',
    'From ; Note ; To',
    "a ; 🎉👩‍💻 é字 ; 'brava'",
  );
  for (const text of [page, page.replaceAll('\n', '\r\n'), `\ufeff${page}`.replaceAll('\n', '\r\n')]) {
    await withEditor(scratch({ 'normark.yaml': '', 'a.md': text }), async (editor) => {
      // Reading the file, an editor may drop the mark or keep it.
      for (const buffer of new Set([text.replace('\ufeff', ''), text])) {
        editor.open('a.md', buffer);
        assert.equal(await editor.found(), ['a.md:1 brvao state-unknown', 'a.md:4 `brava` state-unknown']);
        editor.apply((await editor.actions('a.md', 'brvao'))[0].edit);
        editor.apply((await editor.actions('a.md', 'brava'))[0].edit);
        assert.is(editor.textOf('a.md'), buffer.replace(/brvao|brava/g, 'bravo'));
        assert.is(
          editor.describe(
            await editor
              .ask('hover', 'a.md', 'initial: ‸bravo')
              .then(({ range }) => ({ range, uri: editor.uriOf('a.md') })),
          ),
          'a.md:1 bravo',
        );
        editor.close('a.md');
      }
    });
  }
});

test('a broken configuration is reported, answers no request with an error, and mends', () =>
  withEditor(tickets({ 'normark.yaml': 'docs: [' }), async (editor) => {
    editor.edit(PAGE, 'resolve | `closed`', 'resolve | `clsoed`');
    await editor.comesToShow(['normark.yaml config-invalid']);
    assert.equal(
      [await editor.ask('hover', PAGE, 'new'), await editor.ask('completion', PAGE, 'new')],
      [null, []],
    );
    editor.edit('normark.yaml', '[', 'docs/*.md');
    await editor.comesToShow([`${PAGE} state-unknown`]);
  }));

test('a file outside every project, and a buffer that is no file, are left alone', () =>
  withEditor(scratch({ 'a.md': TICKETS.replace('`new`', '`') }), async (editor) => {
    editor.open('a.md');
    const textDocument = { uri: 'untitled:1', languageId: 'markdown', version: 1, text: TICKETS };
    editor.notify('textDocument/didOpen', { textDocument });
    assert.is(
      await editor.request('textDocument/hover', { textDocument, position: { line: 0, character: 0 } }),
      null,
    );
    assert.is(await editor.ask('hover', 'a.md', 'triaged'), null);
    assert.equal(editor.published, []);
  }));

test.run();
