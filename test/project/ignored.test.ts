import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { scratch } from '../support/scratch.js';

function withSecret(config) {
  const folder = scratch({
    'normark.yaml': config,
    '.gitignore': 'secret.md\n',
    'a.md': '# A\n',
  }).committed();
  folder.write('secret.md', '# Secret\n');
  return folder;
}
const codes = ({ status, json }) => [status, ...json.diagnostics.map(({ code }) => code)];

const FAULTS = {
  'a damaged index': (folder) => folder.write('.git/index', 'damaged'),
  'a damaged configuration': (folder) => folder.write('.git/config', '[core'),
  'no git': (folder) => Object.assign(folder.env, { PATH: folder.at('nowhere') }),
};
for (const [name, damage] of Object.entries(FAULTS)) {
  test(`with ${name}, no pack is made from a pattern`, () => {
    const folder = withSecret('packs: { all: { include: ["*.md"] } }').generated();
    assert.equal(codes(folder.run('check')), [0]);
    damage(folder);
    const before = folder.tree();
    assert.equal(codes(folder.run('check')), [2, 'git-failed']);
    assert.equal(codes(folder.run('generate')), [2, 'git-failed']);
    assert.equal(folder.tree(), before);
  });
}

test('where no pack could take in an ignored page, a failure of git is a warning', () => {
  for (const config of ['', 'packs: { all: { include: [a.md] } }']) {
    const folder = withSecret(config);
    folder.write('.git/index', 'damaged');
    assert.equal(codes(folder.run('generate')), [0, 'ignored-unknown']);
  }
});

test.run();
