import { spawn, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as assert from 'uvu/assert';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url)).replace(/\/$/, '');
export const BIN = join(REPOSITORY, 'dist/normark.cjs');

const home = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'normark-test-')));
process.on('exit', () => fs.rmSync(home, { recursive: true, force: true }));

/** `file:line code` for each diagnostic: what most tests compare. */
export function brief(diagnostics) {
  return diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`);
}

function resultOf({ status, stdout, stderr }, args) {
  const json = args.includes('json') ? JSON.parse(stdout) : undefined;
  return { status, stdout, stderr, json, found: json && brief(json.diagnostics) };
}

/** A real folder with a cache of its own. Content is text, bytes, or a value to store as JSON. */
export function scratch(files = {}) {
  const root = fs.mkdtempSync(join(home, 'project-'));
  const cache = `${root}-cache`;
  const identity = Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, 'Test'],
      [`GIT_${role}_EMAIL`, 'test@example.com'],
    ]),
  );
  const env = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    HOME: home,
    XDG_CACHE_HOME: cache,
    ...identity,
  };
  const at = (path) => join(root, path);
  const folder = {
    root,
    cache,
    env,
    at,
    has: (path) => fs.existsSync(at(path)),
    read: (path) => fs.readFileSync(at(path), 'utf8'),
    remove: (path) => fs.rmSync(at(path), { recursive: true }),
    write(path, content) {
      fs.mkdirSync(dirname(at(path)), { recursive: true });
      fs.writeFileSync(
        at(path),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 1),
      );
    },
    edit(path, from, to) {
      assert.ok(folder.read(path).includes(from), `${path} lacks ${from}`);
      folder.write(
        path,
        folder.read(path).replace(from, () => to),
      );
    },
    link(path, target) {
      fs.mkdirSync(dirname(at(path)), { recursive: true });
      fs.symlinkSync(target, at(path));
    },
    /** Every file's content, by its path. */
    tree() {
      const entries = fs
        .readdirSync(root, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile());
      const paths = entries.map((entry) => relative(root, join(entry.parentPath, entry.name))).sort();
      return Object.fromEntries(paths.map((path) => [path, folder.read(path)]));
    },
    exec: (command, args, options = {}) =>
      spawnSync(command, args, { cwd: root, env, encoding: 'utf8', maxBuffer: 2 ** 29, ...options }),
    git(...args) {
      const { status, stdout, stderr } = folder.exec('git', args);
      assert.is(status, 0, stderr);
      return stdout;
    },
    text: (line, options) =>
      resultOf(folder.exec(process.execPath, [BIN, ...line.split(' ')], options), line.split(' ')),
    run: (line, options) => folder.text(`${line} --format json`, options),
    start(line) {
      const child = spawn(process.execPath, [BIN, ...line.split(' ')], { cwd: root, env, stdio: 'ignore' });
      return new Promise((resolve) => child.on('close', resolve));
    },
    generated() {
      const { status, stdout } = folder.text('generate');
      assert.is(status, 0, stdout);
      return folder;
    },
    committed() {
      if (!folder.has('.git')) folder.git('init', '--quiet', '--initial-branch=main');
      folder.git('add', '--all');
      folder.git('commit', '--quiet', '--no-verify', '--message=snapshot');
      return folder;
    },
  };
  for (const [path, content] of Object.entries(files)) folder.write(path, content);
  return folder;
}
