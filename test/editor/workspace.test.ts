import { renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withEditor } from '../support/editor.js';
import { declared, TICKETS, tickets } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const FAULTY = TICKETS.replace('resolve | `closed`', 'resolve | `clsoed`');

test('changes on disk are followed, with no help from the editor', async () => {
  const folder = tickets({ 'docs/tickets.md': FAULTY }).committed();
  await withEditor(folder, async (editor) => {
    await editor.comesToShow(['docs/tickets.md state-unknown']);
    folder.write('saving.tmp', TICKETS);
    renameSync(folder.at('saving.tmp'), folder.at('docs/tickets.md'));
    await editor.comesToShow([]);

    folder.write('docs/new/deep/a.md', '[a](gone.md)\n');
    await editor.comesToShow(['docs/new/deep/a.md link-broken']);
    folder.write('.gitignore', 'deep\n');
    await editor.comesToShow([]);

    // The folder is another one now, which needs a watcher of its own.
    folder.remove('docs');
    folder.write('docs/tickets.md', FAULTY);
    await editor.comesToShow(['docs/tickets.md state-unknown']);
    folder.write('docs/tickets.md', TICKETS);
    await editor.comesToShow([]);
  });
});

test('a switch of branches is followed, also in the files that a sparse checkout leaves out', () => {
  const folder = tickets({ 'normark.yaml': '' }).committed();
  folder.git('switch', '--quiet', '--create', 'faulty');
  folder.write('docs/tickets.md', FAULTY);
  folder.committed();
  return withEditor(folder, async (editor) => {
    for (const patterns of [['docs'], ['other']]) {
      folder.git('sparse-checkout', 'set', ...patterns);
      await editor.comesToShow(['docs/tickets.md state-unknown']);
      folder.git('switch', '--quiet', 'main');
      await editor.comesToShow([]);
      folder.git('switch', '--quiet', 'faulty');
    }
    await editor.comesToShow(['docs/tickets.md state-unknown']);
  });
});

test('what git ignores is followed through its index, and through the folders above the project', () => {
  const files = { 'shop/normark.yaml': '', 'shop/a.md': '# A\n', 'shop/draft.md': FAULTY };
  const folder = scratch({ ...files, '.gitignore': 'draft.md\n' }).committed();
  const use = async (editor) => {
    assert.equal(await editor.found(), []);
    folder.git('add', '--force', 'shop/draft.md');
    await editor.comesToShow(['draft.md state-unknown']);
    folder.git('rm', '--cached', 'shop/draft.md');
    await editor.comesToShow([]);
    folder.write('.gitignore', '');
    await editor.comesToShow(['draft.md state-unknown']);
  };
  return withEditor(folder, use, { roots: [folder.at('shop')] });
});

test('a link out of the project is marked itself, and a file that is open under two names outlasts one', () => {
  const folder = tickets();
  folder.link('docs/out.md', scratch({ 'a.md': '' }).at('a.md'));
  folder.link('alias.txt', 'docs/tickets.md');
  return withEditor(folder, async (editor) => {
    editor.open('docs/tickets.md', FAULTY);
    editor.open('alias.txt');
    editor.close('alias.txt');
    await editor.comesToShow(['docs/out.md path-outside', 'docs/tickets.md state-unknown']);
  });
});

test('a project comes and goes with its configuration, and with its folder', async () => {
  const folder = scratch({ 'docs/a.md': FAULTY });
  await withEditor(folder, async (editor) => {
    assert.equal(await editor.found(), []);
    folder.write('normark.yaml', '');
    await editor.comesToShow(['docs/a.md state-unknown']);
    folder.remove('.');
    await editor.comesToShow([]);
    folder.write('package.json', { normark: {} });
    folder.write('docs/b.md', FAULTY);
    await editor.comesToShow(['docs/b.md state-unknown']);
  });
});

test('code that `matches` names is read from the disk, or from its buffer', async () => {
  const page = declared('table: Size, matches: src/size.ts#Size', 'Size', 'small');
  const folder = scratch({ 'normark.yaml': '', 'a.md': page, 'src/size.ts': "type Size = 'small';\n" });
  await withEditor(folder, async (editor) => {
    assert.equal(await editor.found(), []);
    folder.write('src/size.ts', "type Size = 'small' | 'large';\n");
    await editor.comesToShow(['src/size.ts code-drift']);
    editor.edit('src/size.ts', "'large'", "'small'");
    await editor.comesToShow([]);
  });
});

test('projects of one workspace keep their names apart, also one within another', () => {
  const project = (path, text) => ({ [`${path}normark.yaml`]: '', [`${path}docs/a.md`]: text });
  const folder = scratch({
    ...project('', TICKETS),
    ...project('one/', TICKETS),
    ...project('two words/', FAULTY),
  });
  return withEditor(folder, async (editor) => {
    editor.open('one/docs/a.md');
    editor.open('two words/docs/a.md');
    assert.equal(await editor.found(), ['two words/docs/a.md:18 `clsoed` state-unknown']);
    const [target] = await editor.ask('definition', 'one/docs/a.md', 'assign | `‸triaged');
    assert.is(editor.describe(target), 'one/docs/a.md:9 triaged');
    editor.close('two words/docs/a.md');
    editor.edit('docs/a.md', 'initial: new', 'initial: old');
    await editor.comesToShow(['docs/a.md state-unknown', 'two words/docs/a.md state-unknown']);
  });
});

test('folders are added to the workspace and removed from it', () => {
  const folder = scratch({ 'empty/a.txt': '', 'shop/normark.yaml': '', 'shop/a.md': FAULTY });
  const options = { roots: [folder.at('empty')], capabilities: { workspace: { workspaceFolders: true } } };
  const use = async (editor) => {
    const shop = [{ name: 'shop', uri: editor.uriOf('../shop') }];
    editor.notify('workspace/didChangeWorkspaceFolders', { event: { added: shop, removed: [] } });
    await editor.comesToShow(['../shop/a.md state-unknown']);
    editor.notify('workspace/didChangeWorkspaceFolders', { event: { added: [], removed: shop } });
    await editor.comesToShow([]);
  };
  return withEditor(folder, use, options);
});

test('a workspace that is reached by a symbolic link keeps its addresses', () => {
  const folder = tickets({ 'docs/other.md': '[a](gone.md)\n' });
  const outside = scratch();
  outside.link('linked', folder.root);
  const use = async (editor) => {
    editor.open('docs/tickets.md', FAULTY);
    await editor.comesToShow(['docs/other.md link-broken', 'docs/tickets.md state-unknown']);
  };
  return withEditor(folder, use, { roots: [outside.at('linked')] });
});

test.run();
