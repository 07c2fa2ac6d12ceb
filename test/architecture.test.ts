import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ENGINES } from '../tools/engines/registry.js';
import { REPOSITORY } from './support/scratch.js';

/** Each folder of the toolchain may import only from those before it. */
const LAYERS = [
  'diagnostics',
  'data',
  'markdown',
  'compile',
  'source',
  'emit',
  'checks',
  'project',
  'index.ts',
  'editor',
  'cli',
  'build',
];
const PURE_LAYERS = LAYERS.slice(0, LAYERS.indexOf('project'));
const REGISTRY = ['registry', 'engine', 'codes', 'settings'].map((name) => `engines/${name}.ts`);
const IMPORT = /^(?:import|export)( type)?[^';]* from '(.+?)'|\bimport\('(.+?)'\)/gm;

const files = readdirSync(`${REPOSITORY}/tools`, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => {
    const text = readFileSync(`${REPOSITORY}/tools/${file}`, 'utf8');
    const imports = Array.from(text.matchAll(IMPORT), ([, type, plain, lazy]) => {
      const specifier = plain ?? lazy;
      const path = posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts');
      const isOurs = specifier.startsWith('.') && !path.startsWith('../') && path.endsWith('.ts');
      return {
        specifier,
        target: isOurs ? path : undefined,
        isType: Boolean(type),
        isLoaded: !type && !lazy,
      };
    });
    return { file, text, imports };
  });
const edges = files.flatMap(({ file, imports }) =>
  imports.filter(({ target }) => target).map((one) => ({ file, ...one })),
);

const layerOf = (file) => file.split('/')[0];
const engineOf = (file) => ENGINES.find(({ name }) => file.startsWith(`engines/${name}/`))?.name;
const edgesWhere = (isWrong) => edges.filter(isWrong).map(({ file, target }) => `${file} imports ${target}`);

function isPure(file) {
  if (layerOf(file) !== 'engines') return PURE_LAYERS.includes(layerOf(file));
  return engineOf(file) ? ['core', 'cases'].includes(file.split('/')[2]) : !REGISTRY.includes(file);
}

test("the toolchain's imports point one way", () => {
  const upward = ({ file, target }) =>
    ![file, target].map(layerOf).includes('engines') &&
    !LAYERS.slice(0, LAYERS.indexOf(layerOf(file)) + 1).includes(layerOf(target));
  assert.equal(edgesWhere(upward), []);
});

test('the toolchain reaches an engine only through the registry', () => {
  const bypasses = ({ file, target }) =>
    layerOf(file) === 'engines'
      ? !engineOf(file) && !REGISTRY.includes(file) && engineOf(target)
      : layerOf(target) === 'engines' && !REGISTRY.includes(target);
  assert.equal(edgesWhere(bypasses), []);
});

test('the graph engine may use the work engine, to import its issues, but not the other way', () => {
  assert.equal(
    edgesWhere(({ file, target }) => engineOf(file) === 'work' && engineOf(target) === 'graph'),
    [],
  );
});

test('loading the registry loads no more of an engine than its entry', () => {
  const loaded = new Set(REGISTRY);
  for (const file of loaded)
    for (const edge of edges) if (edge.file === file && edge.isLoaded) loaded.add(edge.target);
  const entry = /^engines\/\w+\/(?:engine|api|codes|settings|io\/rules-folder)\.ts$/;
  assert.equal(
    [...loaded].filter((file) => engineOf(file) && !entry.test(file)),
    [],
  );
});

test('no files import each other in a circle, be it lazily or for types', () => {
  const targets = new Map(
    files.map(({ file, imports }) => [file, imports.flatMap(({ target }) => target ?? [])]),
  );
  const [circles, finished] = [[], new Set()];
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    else if (!finished.has(file)) {
      for (const target of targets.get(file)) visit(target, [...path, file]);
      finished.add(file);
    }
  };
  for (const { file } of files) visit(file, []);
  assert.equal(circles, []);
});

test('pure code touches neither the disk, git, the clock, the locale nor the process', () => {
  const impure = files.filter(({ file, imports, text }) => {
    const usesNode = imports.some(({ specifier }) => /^node:(?!path$|crypto$)/.test(specifier));
    const usesGlobal =
      /\b(?:process|console|performance)\.\w|\bDate(?:\.now|\(\))|Math\.random|localeCompare/;
    return isPure(file) && (usesNode || usesGlobal.test(text));
  });
  assert.equal(
    impure.map(({ file }) => file),
    [],
  );
});

test('pure code imports only pure code, the codes, and what the bundler makes a constant', () => {
  const isConstant = (file) => /^engines\/(?:\w+\/)?codes\.ts$|\.precomputed\.ts$/.test(file);
  assert.equal(
    edgesWhere(({ file, target }) => isPure(file) && !isPure(target) && !isConstant(target)),
    [],
  );
});

test('nothing uses the network, and git is the only program that is run', () => {
  const product = files.filter(({ file }) => layerOf(file) !== 'build');
  const using = (pattern) => product.filter(({ text }) => pattern.test(text)).map(({ file }) => file);
  assert.equal(using(/'node:(?:net|https?|http2|tls|dns|dgram)\b|\bfetch\(/), []);
  assert.equal(using(/'node:child_process'/), ['project/stores/git-pipe.ts', 'project/stores/git.ts']);
  assert.equal(using(/\bspawn(?:Sync)?\((?!'git')/), []);
});

test('every package that the product imports is declared, and every one that users install is used', () => {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(`${REPOSITORY}/package.json`, 'utf8'));
  const imported = files
    .flatMap(({ imports }) => imports)
    // VS Code gives its extensions the module `vscode`.
    .filter(({ specifier, isType }) => !isType && !/^(?:\.|node:|vscode$)/.test(specifier))
    .map(({ specifier }) => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)[0]);
  assert.equal(
    imported.filter((name) => !(name in dependencies || name in devDependencies)),
    [],
  );
  assert.equal(
    Object.keys(dependencies).filter((name) => !imported.includes(name)),
    [],
  );
});

test.run();
