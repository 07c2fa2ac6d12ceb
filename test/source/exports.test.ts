import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { findComputed, plainValue } from '../../tools/source/static.js';
import { readSource } from '../support/source.js';

const LIBRARY = {
  'lib/index.ts': "export * from './kind.js';",
  'lib/kind.ts': "export enum Kind { One = 'one' }",
};
const read = (text) => readSource('a.ts#A', { 'a.ts': text, ...LIBRARY });

const READ = [
  ['const A = [1];', [1]],
  [
    `const B = 'b'; export const A = ['a' + B, \`\${B}\${2 * 3}\`, 2 ** 3 - 1, ~0, 1 << 31];`,
    ['ab', 'b6', 7, -1, -(2 ** 31)],
  ],
  ['const X = 7; export enum A { X = 1, Y = X << 1, Z = A.Y | X, W }', { X: 1, Y: 2, Z: 3, W: 4 }],
  [
    "import * as all from './lib'; export const A = [...Object.values(all.Kind), ...Object.keys({ b: f() })];",
    ['one', 'b'],
  ],
  [
    'export @sealed class A { @Input() a?: string; private b = 1; static c = 2; go(@Inject() d) {} }',
    { a: 'string' },
  ],
  [
    'class B { @Column({ x: 1 }) id!: number } export class A extends B { n: number = 1 }',
    { id: 'number', n: 'number' },
  ],
  ["export const A = ['a', `b`, -1, null] as const satisfies unknown[];", ['a', 'b', -1, null]],
  ["const B = ['a']; const C = Object.freeze([...B, 'b']); export { C as A };", ['a', 'b']],
  ['export const enum A { X, Y = 5, Z }', { X: 0, Y: 5, Z: 6 }],
  ["type B = 'a' | 'b'; export type A = B | ('b' | 'c');", ['a', 'b', 'c']],
  ["const B = ['a'] as const; export type A = (typeof B)[number];", ['a']],
  ["const B = { x: 'a' } as const; export type A = keyof typeof B | (typeof B)[keyof typeof B];", ['x', 'a']],
  ["const B = z.enum(['a']); export type A = z.infer<typeof B>;", ['a']],
  ["import { Kind } from './lib'; export const A = new Map([[Kind.One, new Set([1, 1])]]);", { one: [1] }],
  [
    'interface B { a: string } export interface A extends B { b?: { /* why */ c: 1 }; go(): void }',
    { a: 'string', b: '{ c: 1 }', go: '(): void' },
  ],
];
for (const [text, expected] of READ) {
  test(`reads ${text}`, async () => assert.equal(plainValue((await read(text)).value), expected));
}

const doubling = Array.from({ length: 40 }, (_, n) => `const c${n + 1} = [c${n}, c${n}];`).join('');
const REFUSED = [
  ...[
    '[f()]',
    "['a' + f()]",
    `[\`\${x}\`]`,
    '[process.env.X]',
    '{ get a() { return 1; } }',
    '[1, , 2]',
    '[A]',
  ].map((value) => [`export const A = ${value};`, 'source-unreadable']),
  ['export let A = [1];', 'source-unreadable'],
  ['export const A = [1]; if (x) A.push(2);', 'source-unreadable'],
  ["export type A = 'a' | string;", 'source-unreadable'],
  ["export { A } from 'package';", 'source-unreadable'],
  ['export enum A { X } export enum A { Y = 1 }', 'source-unreadable'],
  ['export const A = [;', 'source-unreadable'],
  ['const B = [1];', 'source-missing'],
  ['enum B { X } export const A = Object.values(B);', 'source-unreadable'],
  [`export const A = ${'['.repeat(150)}${']'.repeat(150)};`, 'limit-exceeded'],
  [`export const A = ${'['.repeat(30_000)}${']'.repeat(30_000)};`, 'limit-exceeded'],
  [`const c0 = 1; ${doubling} export const A = c40;`, 'limit-exceeded'],
];
for (const [text, code] of REFUSED) {
  test(`refuses ${text.slice(0, 60)} (${text.length})`, async () => {
    const { findings, value } = await read(text);
    assert.is((findings?.[0] ?? findComputed(value))?.code, code);
  });
}

test('JSDoc goes to the member below it', async () => {
  const { items } = (
    await read(
      "export type A =\n  /** First */\n  | 'a'\n  | 'b'\n  /**\n   * Third\n   * @see x\n   */\n  | 'c';",
    )
  ).value;
  assert.equal(
    items.map(({ comment }) => comment),
    ['First', undefined, 'Third'],
  );
  assert.equal(
    (await read('export const A = {\n  a: 1, /** About a */\n  b: 2 };')).value.entries[1].comment,
    undefined,
  );
});

const KINDS = "export type Kind = 'a' | 'b';";
const IMPORTS = {
  '@/kinds': {
    'app/tsconfig.json': '{ "extends": ["../base"], }',
    'base.json':
      '{ /* shared */ "compilerOptions": { "paths": { "*": ["wrong/*"], "@/*": ["none/*", "lib/*"] } } }',
    'lib/kinds/index.tsx': KINDS,
    'wrong/@/kinds.ts': "export type Kind = 'wrong';",
  },
  'lib/kinds': { 'tsconfig.json': '{ "compilerOptions": { "baseUrl": "src" } }', 'src/lib/kinds.ts': KINDS },
  './kinds.js': { 'app/kinds.d.ts': "type Kind = 'a' | 'b';" },
  '@acme/core': {
    'package.json': '{ "workspaces": ["packages/*"] }',
    'packages/one/package.json': '{ "name": "@acme/core", "types": "dist/index.d.ts" }',
    'packages/one/dist/index.d.ts': "export type Kind = 'stale';",
    'packages/one/src/index.ts': KINDS,
  },
  'core/kinds': {
    'pnpm-workspace.yaml': 'packages: ["libs/**"]',
    'libs/deep/one/package.json': '{ "name": "core", "exports": { "./*": { "import": "./code/*.ts" } } }',
    'libs/deep/one/code/kinds.ts': KINDS,
  },
  '#kinds': { 'package.json': '{ "imports": { "#kinds": "./lib/kinds.js" } }', 'lib/kinds.ts': KINDS },
};
for (const [specifier, files] of Object.entries(IMPORTS)) {
  test(`follows an import from ${specifier}`, async () => {
    const importer = `import type { Kind } from '${specifier}'; type A = Kind | 'c';`;
    const { value } = await readSource('app/a.ts#A', { 'app/a.ts': importer, ...files });
    assert.equal(plainValue(value), ['a', 'b', 'c']);
  });
}

test('a member is named after a dot, and a computed neighbour is no obstacle', async () => {
  const files = {
    'a.ts': `const A = { port: f(), inner: { kinds: ['a'] } };
      interface B { mode?: 'x' | 'y'; self: B }
      const C = z.object({ level: z.enum(['low']).default('low') });`,
  };
  const values = await Promise.all(
    ['A.inner.kinds', 'B.mode', 'C.level'].map((name) => readSource(`a.ts#${name}`, files)),
  );
  assert.equal(
    values.map(({ value }) => plainValue(value)),
    [['a'], ['x', 'y'], ['low']],
  );
  assert.is((await readSource('a.ts#A.iner', files)).findings[0].help, 'did you mean `inner`?');
  assert.is((await readSource('a.ts#A.port', files)).findings[0].message, '`f()` is computed');
});

test.run();
