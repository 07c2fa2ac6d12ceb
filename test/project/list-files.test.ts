import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { listFiles } from '../../tools/project/list-files.js';
import { Snapshot } from '../../tools/project/snapshot.js';
import { disk } from '../../tools/project/stores/disk.js';
import { scratch } from '../support/scratch.js';

const listed = (root) => listFiles(new Snapshot(disk, root));

test('the files are those that git tracks or would add', () => {
  const folder = scratch({ 'kept.log': '', 'src/a.ts': '', 'src/out/kept.ts': '' }).committed();
  folder.write('.gitignore', '*.log\nout/\n');
  folder.write('.git/info/exclude', 'mine.ts\n');
  for (const path of [
    'new.ts',
    'b.log',
    'out/a.ts',
    'src/out/b.ts',
    'src/mine.ts',
    'node_modules/a.js',
    'fresh/a.ts',
    'fresh/a.log',
  ])
    folder.write(path, '');
  assert.equal(listed(folder.root), [
    '.gitignore',
    'fresh/a.ts',
    'kept.log',
    'new.ts',
    'src/a.ts',
    'src/out/kept.ts',
  ]);
  assert.equal(listed(folder.at('src')), ['a.ts', 'out/kept.ts']);
  assert.equal(listed(folder.at('out')), ['a.ts'], 'a project inside an ignored folder has its files');
});

test('a repository inside the project has its own rules', () => {
  const folder = scratch({ 'a.ts': '' }).committed();
  for (const path of ['a.ts', 'b.ts']) folder.write(`inner/${path}`, '');
  folder.write('inner/.gitignore', 'b.ts\n');
  folder.git('init', '--quiet', 'inner');
  assert.equal(listed(folder.root), ['a.ts', 'inner/.gitignore', 'inner/a.ts']);
});

test('outside a repository nothing is ignored', () => {
  assert.equal(listed(scratch({ '.gitignore': 'a.ts\n', 'a.ts': '' }).root), ['.gitignore', 'a.ts']);
});

test.run();
