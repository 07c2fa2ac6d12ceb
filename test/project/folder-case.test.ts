import { renameSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { declared } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

/** Makes the command see a disk that keeps letter case but ignores it, and on which a change of case alone is none. */
const IGNORE_CASE = `
  const fs = require('node:fs');
  const { basename, dirname, join } = require('node:path');
  const { readdirSync } = fs;
  const root = process.cwd();
  function spelt(path) {
    if (typeof path !== 'string' || !path.startsWith(root + '/')) return path;
    const [parent, name] = [spelt(dirname(path)), basename(path)];
    try {
      return join(parent, readdirSync(parent).find((one) => one.toLowerCase() === name.toLowerCase()) ?? name);
    } catch {
      return join(parent, name);
    }
  }
  for (const name of 'access chmod exists lstat mkdir open readdir readFile rename rm rmdir stat writeFile'.split(' ')) {
    const real = fs[name + 'Sync'];
    fs[name + 'Sync'] = (path, ...rest) => real(spelt(path), ...(name === 'rename' ? rest.map(spelt) : rest));
  }`;
const preload = scratch({ 'ignore-case.cjs': IGNORE_CASE }).at('ignore-case.cjs');
const run = (folder, command) =>
  folder.run(command, { env: { ...folder.env, NODE_OPTIONS: `--require ${preload}` } });
const page = (name) => declared(`table: ${name}`, 'Key', 'a');
const project = () => scratch({ 'normark.yaml': '', 'docs/API/V1/a.md': page('A') }).generated();
const outputsOf = (folder) => Object.keys(folder.tree()).filter((path) => /^generated/i.test(path));

test('the outputs follow folders that are renamed in letter case, with any other files among them', () => {
  const folder = project();
  folder.write('generated/API/V1/.DS_Store', '');
  renameSync(folder.at('docs/API/V1'), folder.at('docs/API/v1'));
  renameSync(folder.at('docs/API'), folder.at('docs/api'));
  assert.equal([run(folder, 'generate').found, run(folder, 'check').found], [[], []]);
  assert.equal(outputsOf(folder), [
    'generated/api/v1/.DS_Store',
    'generated/api/v1/a.ts',
    'generated/outputs.json',
  ]);
});

test('the output folder itself gets the spelling of the configuration', () => {
  const folder = project();
  renameSync(folder.at('generated'), folder.at('Generated'));
  folder.edit('docs/API/V1/a.md', '| a |', '| b |');
  assert.equal([run(folder, 'generate').found, run(folder, 'check').found], [[], []]);
  assert.equal(outputsOf(folder), ['generated/API/V1/a.ts', 'generated/outputs.json']);
});

test("neither a person's folder nor one that other outputs need is renamed", () => {
  for (const [files, expected] of [
    [{ 'normark.yaml': 'generated: Docs' }, 'docs:1 output-foreign'],
    [{ 'normark.yaml': 'docs: "**/*.md"', 'api/b.md': page('B') }, 'generated/API:1 output-conflict'],
  ]) {
    const folder = project();
    for (const [path, text] of Object.entries(files)) folder.write(path, text);
    const before = folder.tree();
    assert.equal([run(folder, 'generate').found, folder.tree()], [[expected], before]);
  }
});

test.run();
