import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { wholeFile } from '../../tools/diagnostics/diagnostic.js';
import { exportFinder } from '../../tools/source/exports.js';
import { plainValue } from '../../tools/source/static.js';

function read(text) {
  const files = {
    'a.ts': text,
    'lib/index.ts': "export * from './kind.js';",
    'lib/kind.ts': "export enum Kind { One = 'one' }",
  };
  const found = exportFinder((file) => (file in files ? { value: files[file] } : undefined))(
    'a.ts',
    'A',
    () => wholeFile('a.md'),
  );
  return 'findings' in found ? found : found.value.read();
}

const READ = [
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
  test(`reads ${text}`, () => assert.equal(plainValue(read(text).value), expected));
}

const doubling = Array.from({ length: 40 }, (_, n) => `const c${n + 1} = [c${n}, c${n}];`).join('');
const REFUSED = [
  ...[
    '[f()]',
    "['a' + 'b']",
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
  ['const A = [1];', 'source-missing'],
  [`export const A = ${'['.repeat(150)}${']'.repeat(150)};`, 'limit-exceeded'],
  [`export const A = ${'['.repeat(30_000)}${']'.repeat(30_000)};`, 'limit-exceeded'],
  [`const c0 = 1; ${doubling} export const A = c40;`, 'limit-exceeded'],
];
for (const [text, code] of REFUSED) {
  test(`refuses ${text.slice(0, 60)} (${text.length})`, () => assert.is(read(text).findings?.[0].code, code));
}

test('JSDoc goes to the member below it', () => {
  const { items } = read(
    "export type A =\n  /** First */\n  | 'a'\n  | 'b'\n  /**\n   * Third\n   * @see x\n   */\n  | 'c';",
  ).value;
  assert.equal(
    items.map(({ comment }) => comment),
    ['First', undefined, 'Third'],
  );
  assert.equal(
    read('export const A = {\n  a: 1, /** About a */\n  b: 2 };').value.entries[1].comment,
    undefined,
  );
});

test.run();
