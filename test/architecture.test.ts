import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { REPOSITORY } from './support/scratch.js';

/** Each folder may import only from those before it. */
const LAYERS = [
  'diagnostics',
  'data',
  'markdown',
  'compile',
  'source',
  'emit',
  'scope',
  'waits',
  'work',
  'graph',
  'checks',
  'project',
  'api',
  'index.ts',
  'cli',
  'build',
];
const PURE = LAYERS.slice(0, LAYERS.indexOf('project'));

const files = readdirSync(`${REPOSITORY}/tools`, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => {
    const text = readFileSync(`${REPOSITORY}/tools/${file}`, 'utf8');
    const imports = Array.from(
      text.matchAll(/^(?:import|export|\})[^'\n]* from '(.+?)'|\bimport\('(.+?)'\)/gm),
      ([, plain, lazy]) => plain ?? lazy,
    );
    return { file, text, imports, layer: file.split('/')[0] };
  });

test('imports point one way', () => {
  const wrong = files.flatMap(({ file, imports, layer }) =>
    imports
      .filter((specifier) => specifier.startsWith('.') && !specifier.endsWith('.json'))
      .map((specifier) => posix.join(posix.dirname(file), specifier))
      .filter((target) => !target.startsWith('../generated/'))
      .filter((target) => !LAYERS.slice(0, LAYERS.indexOf(layer) + 1).includes(target.split('/')[0]))
      .map((target) => `${file} imports ${target}`),
  );
  assert.equal(wrong, []);
});

test('only project/ and cli/ touch the disk, git, the clock, the locale or the process', () => {
  const impure = files.filter(({ layer, imports, text }) => {
    const usesNode = imports.some(
      (specifier) => specifier.startsWith('node:') && !['node:path', 'node:crypto'].includes(specifier),
    );
    return (
      PURE.includes(layer) &&
      (usesNode ||
        /\b(?:process|console|performance)\.\w|\bDate(?:\.now|\(\))|Math\.random|localeCompare/.test(text))
    );
  });
  assert.equal(
    impure.map(({ file }) => file),
    [],
  );
});

test('nothing uses the network, and git is the only program that is run', () => {
  const product = files.filter(({ layer }) => layer !== 'build');
  const using = (pattern) => product.filter(({ text }) => pattern.test(text)).map(({ file }) => file);
  assert.equal(using(/'node:(?:net|https?|http2|tls|dns|dgram)\b|\bfetch\(/), []);
  assert.equal(using(/'node:child_process'/), ['project/stores/git.ts']);
  assert.equal(using(/\bspawn(?:Sync)?\((?!'git')/), []);
});

test('every package that the product imports is a dependency, and every dependency is used', () => {
  const { dependencies } = JSON.parse(readFileSync(`${REPOSITORY}/package.json`, 'utf8'));
  const typesOnly = ['mdast', '@babel/types', 'mdast-util-from-markdown'];
  const packages = files
    .filter(({ layer }) => layer !== 'build')
    .flatMap(({ imports }) => imports.filter((specifier) => !/^(?:\.|node:)/.test(specifier)))
    .map((specifier) => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)[0])
    .filter((name) => !typesOnly.includes(name));
  assert.equal([...new Set(packages)].sort(), Object.keys(dependencies).sort());
});

test.run();
