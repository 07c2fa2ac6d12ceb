import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runCheck } from '../../tools/project/runs/check.js';
import { disk } from '../../tools/project/stores/disk.js';
import { overlay } from '../../tools/project/stores/overlay.js';
import { brief, scratch } from '../support/scratch.js';

const LIST = '<!-- normark list: Size -->\n- `small`\n';

test('a run reads replaced and added files, and the disk for the rest', async () => {
  const folder = scratch({ 'normark.yaml': '', 'docs/a.md': '# Empty\n', 'docs/c.md': LIST });
  const store = overlay(
    disk,
    new Map([
      [folder.at('docs/a.md'), LIST],
      [folder.at('docs/new/deep/b.md'), Buffer.from(`\n${LIST}`)],
    ]),
  );
  const { diagnostics } = await runCheck({ cwd: folder.root, cache: false, only: [] }, { store });
  assert.equal(brief(diagnostics), [
    'docs/c.md:1 definition-duplicate',
    'docs/new/deep/b.md:2 definition-duplicate',
  ]);
});

test('a replaced file is listed once, and is held to the limit', () => {
  const folder = scratch({ 'a.md': '' });
  const store = overlay(disk, new Map([[folder.at('a.md'), 'four']]));
  assert.equal(store.list(folder.root), [['a.md', 'file']]);
  assert.equal(store.read(folder.at('a.md'), 3), { failure: 'EFBIG' });
});

test.run();
