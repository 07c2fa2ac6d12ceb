import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse as parseYaml } from 'yaml';
import { BIN, scratch } from '../support/scratch.js';

const RULES = { 'normark.yaml': '', 'a.md': '<!-- normark list: A -->\n- a\n' };
const adviceIn = (folder, cwd = folder.root) => folder.run('init', { cwd }).json.advice[0];

function repository(files = {}, hooksPath = undefined) {
  const folder = scratch(files);
  folder.git('init', '--quiet');
  if (hooksPath) folder.git('config', 'core.hooksPath', hooksPath);
  return folder;
}

const tools = scratch({ normark: `#!/bin/sh\nexec node '${BIN}' "$@"\n` });
chmodSync(tools.at('normark'), 0o755);

function commit(folder) {
  folder.git('add', '--all');
  const env = { ...folder.env, PATH: `${tools.root}:${folder.env.PATH}` };
  return folder.exec('git', ['commit', '--allow-empty', '--message=edit'], { env });
}

/** Does as `init` says, and then tries a commit that lacks the outputs. */
function assertAdviceStopsCommit(folder, cwd = folder.root) {
  const { file, lines } = adviceIn(folder, cwd);
  mkdirSync(dirname(resolve(cwd, file)), { recursive: true });
  writeFileSync(resolve(cwd, file), `${lines.join('\n')}\n`, { mode: 0o755 });
  assert.match(commit(folder).stderr, 'output-missing');
}

test('where core.hooksPath turns hooks off, the advice says so and names the usual file', () => {
  const { file, purpose } = adviceIn(repository(RULES, '/dev/null'));
  assert.equal(
    [file, purpose],
    ['.git/hooks/pre-commit', 'check each commit, once `core.hooksPath` is unset'],
  );
});

test('the advised hook runs under core.hooksPath, whatever managers the repository has files for', () => {
  const others = { 'lefthook.yml': '', '.pre-commit-config.yaml': '', '.husky/pre-commit': '' };
  assertAdviceStopsCommit(repository({ ...RULES, ...others }, 'tools/hooks'));
});

test('the advised hook runs in a linked worktree, for a project in a folder with an awkward name', () => {
  const name = `it's "$x"`;
  const main = scratch({ [`${name}/normark.yaml`]: '', [`${name}/a.md`]: RULES['a.md'] }).committed();
  const linked = scratch();
  main.git('worktree', 'add', '--quiet', '-b', 'linked', linked.root);
  assertAdviceStopsCommit(linked, linked.at(name));
});

test('a hook that repositories share lets the others commit', () => {
  for (const config of [{ 'normark.yaml': '' }, { 'package.json': { normark: {} } }]) {
    const hooks = scratch().root;
    const folder = repository({ ...config, 'a.md': RULES['a.md'] }, hooks);
    folder.link('node_modules/.bin/normark', tools.at('normark'));
    assertAdviceStopsCommit(folder);
    assert.is(commit(repository({ 'package.json': {} }, hooks)).status, 0);
  }
});

test("husky's own folder is not the user's to edit", () => {
  assert.is(adviceIn(repository({}, '.husky/_')).file, '.husky/pre-commit');
  assert.is(adviceIn(repository({ 'web/hooks/_/h': '' }, 'web/hooks/_')).file, 'web/hooks/pre-commit');
});

test("each of lefthook's files gets lines in its own format", () => {
  const readers = {
    'lefthook.yaml': parseYaml,
    '.lefthook.yml': parseYaml,
    '.config/lefthook.toml': parseToml,
    'lefthook.jsonc': (text) => JSON.parse(`{${text}}`),
  };
  for (const [name, read] of Object.entries(readers)) {
    const { file, lines } = adviceIn(repository({ [name]: '' }));
    const { run } = read(lines.join('\n'))['pre-commit'].commands.normark;
    assert.equal([file, run], [name, 'normark check --staged']);
  }
});

test('of two managers, the one that the hook starts is advised', () => {
  const files = {
    'lefthook.yml': '',
    '.pre-commit-config.yaml': '',
    'hooks/pre-commit': 'lefthook run pre-commit',
  };
  assert.is(adviceIn(repository(files, 'hooks')).file, 'lefthook.yml');
});

test('the advice says what would keep the line from running', () => {
  const { purpose } = adviceIn(repository({ 'hooks/pre-commit': '#!/bin/sh\nexec make lint\n' }, 'hooks'));
  assert.is(purpose, 'check each commit, once the hook is executable, above its `exec` or `exit`');
});

test("under Plug'n'Play, the command goes through Yarn", () => {
  const { lines } = adviceIn(repository({ 'package.json': {}, '.pnp.cjs': '' }));
  assert.is(lines.at(-1), 'yarn normark check --staged || exit 1');
});

test.run();
