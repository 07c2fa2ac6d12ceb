import { pathToFileURL } from 'node:url';
import Ajv from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { describeType } from '../../tools/compile/schema/types.js';
import { validate } from '../../tools/compile/schema/validate.js';
import { emitCode } from '../../tools/emit/code/code.js';
import { compiled } from '../support/compile.js';
import { settings } from '../support/random.js';
import { declared } from '../support/samples.js';
import { REPOSITORY, scratch } from '../support/scratch.js';

const fieldsOf = (options, ...rows) =>
  compiled(declared(`schema: S, ${options}`, ...rows))
    .get('S')
    .fields.map(({ name, required, type }) => `${name}${required ? '' : '?'}: ${describeType(type)}`);

test('without a Type column, fields take anything unless a cell is a choice of code spans', () => {
  const rows = [
    'Field ; Requirement ; Example',
    "'a' ; Words and 'code'. ; 'x'",
    "'b' ; 'x', 'y', or 'z'. ;",
    "'c' ; Anything ;",
  ];
  assert.equal(fieldsOf('types: { c: "integer[]" }', ...rows), [
    'a: any',
    'b: "x" | "y" | "z"',
    'c: integer[]',
  ]);
});

test('types and Required are read in their usual spellings', () => {
  const rows = [
    'Name ; TYPE ; Required?',
    "a ; 'String' ; ✓",
    "b ; '(int \\| null)[]' ; Optional",
    'c ; "x" \\| "y" ; ',
    'd ; S[] or bool ; **MUST**',
  ];
  assert.equal(fieldsOf('', ...rows), [
    'a: string',
    'b?: (integer | null)[]',
    'c?: "x" | "y"',
    'd: S[] | boolean',
  ]);
  assert.equal(fieldsOf('', 'Field ; Optional', 'a ; yes', 'b ; no'), ['a?: any', 'b: any']);
  assert.equal(fieldsOf('field: Feld, type: Typ', 'Feld ; Typ', 'größe? ; number'), ['größe?: number']);
});

test('Nullable, and a label at the start of a description, are honoured', () => {
  assert.equal(fieldsOf('', 'Field ; Type ; Nullable', 'a ; string ; yes'), ['a: string | null']);
  assert.equal(fieldsOf('', 'Field ; Type ; Description', 'a ; any ; **REQUIRED**. Why', 'b ; any ; Why'), [
    'a: any',
    'b?: any',
  ]);
  assert.equal(fieldsOf('', 'Field ; Maps to', "a ; 'b'", "c ; 'true' or 'false'"), ['a: any', 'c: boolean']);
  assert.equal(compiled(declared('schema: S', 'Field ; Required on create', 'a ; no')).found, [
    '2 cell-unreadable',
  ]);
  assert.equal(compiled(declared('schema: S', 'Field', 'a', 'a.b', 'log.level')).found, [
    '5 cell-unreadable',
  ]);
});

const REFUSED = {
  'a ; strng ; yes': 'type-unknown',
  'a ; Missing ; yes': 'reference-unknown',
  'a ; string, max 20 ; yes': 'type-unknown',
  'a ; ; yes': 'type-unknown',
  'a ; Array<string> ; yes': 'cell-unreadable',
  'a ; string ; conditional': 'cell-unreadable',
  'a ; string ; yes (if paid)': 'cell-unreadable',
  "'a', 'b' ; string ; yes": 'cell-unreadable',
  "'__proto__' ; string ; yes": 'cell-unreadable',
};
for (const [row, code] of Object.entries(REFUSED)) {
  test(`refuses ${row}`, () =>
    assert.equal(compiled(declared('schema: S', 'Field ; Type ; Required', row)).found, [`4 ${code}`]));
}

test('a violation leads to the innermost wrong value', () => {
  const { model, get } = compiled(
    declared('schema: S', 'Field ; Type', 'when ; datetime', 'next ; S \\| null'),
  );
  const faults = validate(
    { when: '2026-01-31T09:30:00Z', next: { when: '2026-02-30T09:30:00Z', nxt: null } },
    get('S'),
    model,
  );
  assert.equal(
    faults.map(({ code, path }) => `${code} ${path.join('.')}`),
    ['field-invalid next.when', 'field-missing next.next', 'field-unknown next.nxt'],
  );
});

const VALID = {
  string: fc.string(),
  number: fc.constantFrom(0.5, -3, 2 ** 60),
  integer: fc.integer(),
  boolean: fc.boolean(),
  datetime: fc.constantFrom('2024-02-29T23:59:59.5+05:30', '2026-01-31T00:00:00Z'),
  any: fc.jsonValue({ maxDepth: 1 }),
  null: fc.constant(null),
  Colour: fc.constantFrom('red', 'green'),
  'Colour[]': fc.constantFrom([], ['red']),
  '(integer \\| "x")[] \\| null': fc.constantFrom(null, [1, 'x']),
  Inner: fc.constantFrom({ id: 1 }, { id: 1, child: { id: 2 } }),
};
const NEAR_MISSES = [
  undefined,
  null,
  1.5,
  2 ** 53,
  '',
  'Red',
  [null],
  {},
  { id: 1, child: {} },
  { id: 1, more: 1 },
  '2026-02-29T00:00:00Z',
  '2026-01-31T00:00Z',
  '2026-01-31T00:00:00',
];
const randomSchema = fc.record({
  open: fc.boolean(),
  fields: fc.array(fc.tuple(fc.constantFrom(...Object.keys(VALID)), fc.boolean()), {
    minLength: 1,
    maxLength: 4,
  }),
});

function valuesFor({ fields }) {
  const fieldValue = (type) =>
    fc.oneof(
      { weight: 5, arbitrary: VALID[type] },
      { weight: 1, arbitrary: fc.constantFrom(...NEAR_MISSES) },
    );
  const object = fc.record(
    Object.fromEntries(fields.map(([type], index) => [`f${index}`, fieldValue(type)])),
  );
  const extra = fc.constantFrom({}, {}, {}, { extra: 1 }, { constructor: 1 }, JSON.parse('{"__proto__": 1}'));
  const values = fc.oneof(
    { weight: 9, arbitrary: fc.tuple(object, extra).map(([own, more]) => ({ ...own, ...more })) },
    { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 1 }) },
  );
  return fc.sample(values, settings(60)).map((value) => JSON.parse(JSON.stringify(value)));
}

test('zod, the JSON Schema and check agree on random values', async () => {
  const schemas = fc.sample(randomSchema, settings(40));
  const text = [
    '<!-- normark list: Colour -->\n- red\n- green\n\n',
    ...schemas.map(({ open, fields }, index) =>
      declared(
        `schema: S${index}, open: ${open}`,
        'Field ; Type ; Required',
        ...fields.map(([type, required], row) => `f${row} ; '${type}' ; ${required}`),
      ),
    ),
    declared('schema: Inner', 'Field ; Type', 'id ; integer', 'child? ; Inner'),
  ].join('');
  const { model, get } = compiled(text);
  const folder = scratch(
    Object.fromEntries(emitCode(model, 'out').outputs.map((output) => [output.path, output.text])),
  );
  folder.link('node_modules', `${REPOSITORY}/node_modules`);
  folder.write('package.json', { type: 'module' });
  const zod = await import(pathToFileURL(folder.at('out/a.schemas.ts')).href);

  const verdicts = schemas.flatMap((schema, index) => {
    const ajv = new Ajv({ strict: true }).compile(JSON.parse(folder.read(`out/schemas/S${index}.json`)));
    return valuesFor(schema).map((value) => {
      const ours = validate(value, get(`S${index}`), model).length === 0;
      assert.equal(
        [zod[`S${index}Schema`].safeParse(value).success, ajv(value)],
        [ours, ours],
        JSON.stringify([schema, value]),
      );
      return ours;
    });
  });
  const share = verdicts.filter(Boolean).length / verdicts.length;
  assert.ok(share > 0.2 && share < 0.8, `both verdicts must be common, but ${share} were valid`);
});

test.run();
