import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { region } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const list = (name, options = '') => `# ${name}\n\n<!-- normark { list: ${name}${options} } -->\n- a\n`;
const FILES = {
  'normark.yaml': 'packs: { all: { include: ["docs/**/*.md"], bundle: true } }',
  'docs/mine/a.md': `${list('Mine')}\n[other](../other/b.md#other)\n`,
  'docs/other/b.md': list('Other', ', matches: src/b.ts#B'),
  'src/b.ts': "export const B = ['a'] as const;\n",
};
const codes = ({ json }) => [...new Set(json.diagnostics.map(({ code }) => code))];
const shell = (folder, line) => assert.is(folder.exec('sh', ['-c', line]).status, 0, line);
const commandIn = ({ json }) => /`(git .*?)`/.exec(json.diagnostics[0].help)[1];

function sparse(cone, files = {}) {
  const folder = scratch({ ...FILES, ...files })
    .generated()
    .committed();
  folder.git('sparse-checkout', 'set', ...cone);
  return folder;
}

function partialClone(origin, ...flags) {
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const clone = scratch();
  clone.git('clone', '--quiet', ...flags, `file://${origin.root}`, '.');
  return clone;
}

for (const cone of [
  ['docs/mine', 'generated'],
  ['--sparse-index', 'docs/mine'],
  ['--no-cone', '/docs/mine/'],
]) {
  test(`with ${cone.join(' ')}, the whole project is read and nothing changes`, () => {
    const folder = sparse(cone);
    assert.not.ok(folder.has('docs/other'));
    const { json } = folder.run('generate');
    assert.equal([json.diagnostics, json.written, json.removed], [[], [], []]);
    for (const line of ['check', 'check --staged']) {
      const { found, json } = folder.run(line);
      assert.equal([found, json.counts.definitions], [[], 2]);
    }
    assert.equal(folder.run('diff HEAD').json.changes, []);
  });
}

test('an edit gives the commit that a whole checkout would, in a linked worktree too', () => {
  const whole = scratch(FILES).generated().committed();
  const linked = scratch();
  whole.git('worktree', 'add', '--quiet', '-b', 'linked', linked.root);
  linked.git('sparse-checkout', 'set', 'docs/mine');
  const trees = [whole, linked].map((folder) => {
    folder.edit('docs/mine/a.md', '- a', '- a\n- b');
    assert.equal(codes(folder.run('check')), ['output-stale']);
    assert.is(folder.generated().run('check').status, 0);
    folder.git('add', '--sparse', '--all');
    return folder.git('write-tree');
  });
  assert.is(trees[1], trees[0]);
});

test('a remembered pass does not survive a change that is left out', () => {
  const folder = scratch(FILES).generated().committed();
  folder.edit('src/b.ts', "'a'", "'z'");
  folder.committed().git('sparse-checkout', 'set', 'docs/mine');
  folder.git('checkout', '--quiet', 'HEAD~');
  assert.equal([folder.run('check').status, folder.run('check').status], [0, 0]);
  folder.git('checkout', '--quiet', 'main');
  assert.is(folder.run('check').status, 1);
});

test('a document that is deleted inside the cone is gone', () => {
  const folder = sparse(['docs/mine', 'generated']);
  folder.remove('docs/mine/a.md');
  assert.equal(folder.run('generate').json.removed, ['generated/all/mine/a.md', 'generated/mine/a.ts']);
});

test('a symbolic link may lead to what is left out, or be left out', () => {
  const folder = scratch({ ...FILES, 'common/c.md': list('C'), 'common/d.md': list('D') });
  folder.link('docs/mine/c.md', '../../common/c.md');
  folder.link('docs/other/d.md', '../../common/d.md');
  folder.generated().committed().git('sparse-checkout', 'set', 'docs/mine');
  const { found, json } = folder.run('check');
  assert.equal([found, json.counts.definitions], [[], 4]);
});

test('a project that is left out is not taken for the one that a new project was moved from', () => {
  const folder = scratch({ 'old/normark.yaml': '', 'old/a.md': `${list('Mine')}- b\n` }).committed();
  folder.git('sparse-checkout', 'set', 'new');
  folder.write('new/normark.yaml', '');
  folder.write('new/a.md', list('Mine'));
  const { changes } = folder.run('diff HEAD', { cwd: folder.at('new') }).json;
  assert.equal(
    changes.map(({ type }) => type),
    ['added'],
  );
});

test('a submodule that is left out is not taken for an empty folder', () => {
  const folder = scratch({ ...FILES, 'docs/far/c.md': list('C') }).generated();
  folder.remove('docs/far');
  folder.committed().git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},docs/far/module`);
  folder.git('commit', '--quiet', '--message=submodule');
  folder.git('checkout', '--quiet', '.');
  folder.git('sparse-checkout', 'set', 'docs/mine', 'generated');
  const { found, json } = folder.run('generate');
  assert.equal([found, json.removed], [['docs/far/module:1 file-unreadable'], []]);
});

test('the outputs of a submodule that is not checked out are kept', () => {
  const folder = scratch({
    'normark.yaml': '',
    '.gitmodules': '[submodule "rules"]\r\n\tpath = docs/our rules\r\n',
    'docs/our rules/a.md': list('A'),
    'docs/emptied/b.md': list('B'),
    'docs/c.md': list('C'),
  }).generated();
  folder.remove('docs/emptied/b.md');
  assert.equal(folder.run('generate').json.removed, ['generated/emptied/b.ts']);
  folder.remove('docs/our rules/a.md');
  folder.committed().git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},docs/our rules`);
  for (const line of ['generate', 'check', 'check --staged'])
    assert.equal(folder.run(line).found, ['generated/our rules/a.ts:1 file-unreadable'], line);
  folder.remove('generated/our rules/a.ts');
  assert.equal(folder.run('generate').found, []);
});

const BLOCKED = {
  'an output to remove': (folder) => folder.remove('docs/mine/a.md'),
  'a region to rewrite': (folder) => folder.write('docs/mine/v.txt', 'two\n'),
};
for (const [name, change] of Object.entries(BLOCKED)) {
  test(`${name} that is left out is refused, with the command that checks it out`, () => {
    const folder = sparse(['docs/mine'], {
      'docs/mine/v.txt': 'one\n',
      "docs/it's far/c.md": region('docs/mine/v.txt'),
    });
    change(folder);
    const before = folder.git('status', '--porcelain');
    const refused = folder.run('generate');
    assert.equal(
      [refused.status, codes(refused), folder.git('status', '--porcelain')],
      [1, ['write-failed'], before],
    );
    shell(folder, commandIn(refused));
    assert.is(folder.generated().run('check').status, 0);
  });
}

test('a warm check of an ordinary checkout starts git once', () => {
  const folder = scratch(FILES).generated().committed();
  folder.run('check');
  assert.is(folder.run('check', { env: { ...folder.env, GIT_TRACE: folder.at('.git/trace') } }).status, 0);
  assert.is(folder.read('.git/trace').match(/built-in: git/g).length, 1);
});

for (const filter of ['blob:none', 'tree:0']) {
  test(`in a clone with ${filter}, diff fetches nothing, and names the command that does`, () => {
    const origin = scratch(FILES).committed();
    for (const path of ['docs/mine/a.md', 'docs/other/b.md']) origin.edit(path, '- a', '- a\n- b');
    const clone = partialClone(origin.committed(), `--filter=${filter}`);
    const before = clone.git('count-objects', '-v');
    const refused = clone.run('diff HEAD~');
    assert.equal([refused.status, codes(refused), refused.json.changes], [2, ['git-failed'], undefined]);
    assert.is(clone.git('count-objects', '-v'), before);
    shell(clone, commandIn(refused));
    assert.equal(clone.run('diff HEAD~').json.changes, origin.run('diff HEAD~').json.changes);
  });
}

test('a clone that is sparse and partial is refused until it has what the project reads', () => {
  const clone = partialClone(scratch(FILES).generated().committed(), '--filter=blob:none', '--sparse');
  clone.git('sparse-checkout', 'set', 'docs/mine', 'generated');
  for (const line of ['generate', 'check --staged']) {
    const refused = clone.run(line);
    assert.equal(
      [refused.status, codes(refused), clone.git('status', '--porcelain')],
      [2, ['git-failed'], ''],
    );
    shell(clone, commandIn(refused));
  }
  assert.equal(clone.run('check').found, []);
});

test('a rename is refused whole while one of its uses is left out', () => {
  const cases = 'cases:\n  - { name: one, machine: M, path: [a, b] }\n';
  const folder = sparse(['docs/mine', 'generated'], {
    'docs/mine/m.md': '<!-- normark machine: M -->\n| From | To |\n|-|-|\n| a | b |\n| b | c |\n',
    'fixtures/m.cases.yaml': cases,
  });
  const before = folder.tree();
  const refused = folder.run('rename M.a z');
  assert.equal([refused.found, folder.tree()], [['fixtures/m.cases.yaml:1 write-failed'], before]);
  assert.equal(folder.run('rename M.c y').json.written, ['docs/mine/m.md']);
  shell(folder, commandIn(refused));
  assert.equal(folder.run('rename M.a z').json.written, ['docs/mine/m.md', 'fixtures/m.cases.yaml']);
  assert.is(folder.read('fixtures/m.cases.yaml'), cases.replace('[a', '[z'));
});

test.run();
