import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as z from 'zod';
import { plainValue } from '../../tools/source/static.js';
import { scratch } from '../support/scratch.js';
import { readSource } from '../support/source.js';
import { runTypeScript } from '../support/typescript.js';

const DECLARATIONS = `
export const TUPLE = ['a', 'b'] as const;
export const LOOSE = ['a', 'b'];
export const DECLARED: readonly ('a' | 'b' | 'c')[] = ['a'];
export const CAST = ['a'] as Array<'a' | 'z'>;
export const SPREAD = [...TUPLE, 'c'] as const;
export const MIXED = [...LOOSE, 'c'] as const;
export const SUM = ['a' + 'b'] as const;
export const OBJECT = { x: 'a', y: 'b' };
export const FROZEN = Object.freeze({ x: 'a', y: 'b' });
export const FROZEN_LIST = Object.freeze(['a']);
export const CHECKED = { x: 'a' } as const satisfies Record<string, string>;
export const PARTIAL: Partial<Record<'x' | 'y', number>> = { x: 1 };
export const OPEN: Record<string, number> = { x: 1 };
export const ROWS = [{ id: 'a', n: 1 }, { id: 'b', n: 2 }] as const;
export const NESTED = { kinds: ['k'], run: Math.random() } as const;
export const ONE = 'one';
export const WIDE: string = 'one';
export interface Base { id: string; mode?: 'fast' | 'slow'; secret: string }
export interface Child extends Omit<Base, 'secret'> { extra?: number }
export interface Indexed { id: string; [key: string]: string }
`;

const UNIONS = [
  ...['TUPLE', 'DECLARED', 'CAST', 'SPREAD', 'NESTED.kinds'].map((name) => `(typeof ${name})[number]`),
  ...['OBJECT', 'PARTIAL', 'FROZEN'].map((name) => `keyof typeof ${name}`),
  ...['FROZEN', 'CHECKED'].map((name) => `(typeof ${name})[keyof typeof ${name}]`),
  "(typeof ROWS)[number]['id']",
  "typeof ONE | 'two'",
  'keyof Child',
  "keyof Pick<Base, 'id' | 'mode'>",
  'keyof (Child & { more: 1 })',
  "NonNullable<Base['mode']>",
  "Exclude<(typeof SPREAD)[number], 'a'>",
  "Extract<keyof Base, 'id' | 'other'>",
  `\`on-\${(typeof TUPLE)[number]}\``,
];
const NOT_UNIONS = [
  ...['LOOSE', 'MIXED', 'SUM', 'FROZEN_LIST'].map((name) => `(typeof ${name})[number]`),
  '(typeof OBJECT)[keyof typeof OBJECT]',
  'keyof typeof OPEN',
  'keyof Indexed',
  "typeof WIDE | 'two'",
];
const OBJECTS = [
  'Child',
  'Partial<Base>',
  "Required<Pick<Base, 'mode'>>",
  'Base & { id?: string; more?: 1 }',
];

const readType = (type) => readSource('a.ts#A', { 'a.ts': `${DECLARATIONS}type A = ${type};` });
const unionOf = (values) => values.map((value) => JSON.stringify(value)).join(' | ') || 'never';

test('the compiler agrees with each reading, and finds no literals where normark refuses', async () => {
  const claims = [];
  for (const type of UNIONS)
    claims.push(`Same<${type}, ${unionOf(plainValue((await readType(type)).value))}>`);
  for (const type of NOT_UNIONS) {
    assert.is((await readType(type)).findings?.[0].code, 'source-unreadable', type);
    claims.push(`(string extends ${type} ? true : false)`);
  }
  for (const type of OBJECTS) {
    const { properties } = (await readType(type)).value;
    const names = (some) => unionOf(some.map(({ name }) => name));
    claims.push(`Same<keyof (${type}), ${names(properties)}>`);
    claims.push(`Same<Optional<${type}>, ${names(properties.filter(({ isOptional }) => isOptional))}>`);
  }
  const program = `${DECLARATIONS}
    type Same<A, B> = [A, B] extends [B, A] ? true : false;
    type Optional<T> = { [K in keyof T]-?: {} extends Pick<T, K> ? K : never }[keyof T];
    ${claims.map((claim, index) => `export const claim${index}: ${claim} = true;`).join('\n')}
    console.log(${claims.length});`;
  assert.is(runTypeScript(scratch(), program), claims.length);
});

const BASE =
  "z.object({ a: z.string(), b: z.coerce.number().int().default(2 * 5), c: z.enum(['x']).optional(), d: z.string().nullable() })";
const SCHEMAS = [
  'Base.strict().refine(() => true)',
  'Base.extend({ a: z.string().nullish(), e: z.optional(z.string()) })',
  'Base.pick({ a: true, b: true })',
  'Base.omit({ a: true }).partial({ d: true })',
  'z.strictObject({ ...Base.shape, e: z.array(z.string().optional()), f: z.string().optional().array(), g: Base.shape.b })',
];
for (const written of SCHEMAS) {
  test(`zod agrees on the fields of ${written}`, async () => {
    const { value } = await readSource('a.ts#A', { 'a.ts': `const Base = ${BASE}; const A = ${written};` });
    const { shape } = new Function('z', `const Base = ${BASE}; return ${written};`)(z);
    assert.equal(
      value.properties.map((field) => [field.name, field.isOptional, field.default?.value]),
      Object.entries(shape).map(([name, field]) => [
        name,
        field.safeParse(undefined).success,
        field.safeParse(undefined).data,
      ]),
    );
  });
}

test.run();
