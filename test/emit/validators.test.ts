import { pathToFileURL } from 'node:url';
import Ajv from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { validate } from '../../tools/compile/schema/validate.js';
import { emitCode } from '../../tools/emit/code/code.js';
import { compiled } from '../support/compile.js';
import { settings } from '../support/random.js';
import { declared } from '../support/samples.js';
import { REPOSITORY, scratch } from '../support/scratch.js';
import { runTypeScript } from '../support/typescript.js';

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
  date: fc.constantFrom('2024-02-29', '2026-12-31'),
  uuid: fc.constant('6F1C2A3E-0b7d-0c58-0e21-5d4f8a7b3c90'),
  url: fc.constantFrom('https://example.com/é', 'mailto:a@example.com'),
  u8: fc.integer({ min: 0, max: 260 }),
  'number (> 0 and < 1)': fc.constantFrom(0, 0.5, 0.25, 1),
  'varchar(2)': fc.constantFrom('ab', '😀😀', '😀😀a'),
  '1 \\| 2': fc.constantFrom(1, 2),
  object: fc.constantFrom({}, { a: [] }, { constructor: 1 }),
  'Map<string, int>': fc.constantFrom({ a: 1 }, { constructor: 1 }, JSON.parse('{"__proto__": 1}')),
  Nested: fc.constantFrom(
    { pets: [{ age: 1 }] },
    { pets: [{ age: 1 }], site: { url: 'a' } },
    { pets: [] },
    { pets: [{}] },
  ),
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
  '2026-02-29',
  '2026-01-31\n',
  'a b:c',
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

test('zod 3, zod 4, the JSON Schema and check agree on random values', async () => {
  const schemas = fc.sample(randomSchema, settings(60));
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
    declared(
      'schema: Nested',
      'Field ; Type ; Min',
      'pets ; array ; 1',
      'pets[].age ; int ;',
      'site.url? ; string ;',
    ),
  ].join('');
  const { model, get } = compiled(text);
  const folder = scratch(
    Object.fromEntries(emitCode(model, 'out').outputs.map((output) => [output.path, output.text])),
  );
  folder.link('node_modules', `${REPOSITORY}/node_modules`);
  folder.write('package.json', { type: 'module' });
  folder.write('out/old.ts', folder.read('out/a.schemas.ts').replace("from 'zod'", "from 'zod-3'"));
  const zods = await Promise.all(
    ['a.schemas', 'old'].map((name) => import(pathToFileURL(folder.at(`out/${name}.ts`)).href)),
  );

  const verdicts = schemas.flatMap((schema, index) => {
    const ajv = new Ajv({ strict: true }).compile(JSON.parse(folder.read(`out/schemas/S${index}.json`)));
    return valuesFor(schema).map((value) => {
      const ours = validate(value, get(`S${index}`), model).length === 0;
      assert.equal(
        [...zods.map((zod) => zod[`S${index}Schema`].safeParse(value).success), ajv(value)],
        [ours, ours, ours],
        JSON.stringify([schema, value]),
      );
      return ours;
    });
  });
  const share = verdicts.filter(Boolean).length / verdicts.length;
  assert.ok(share > 0.2 && share < 0.8, `both verdicts must be common, but ${share} were valid`);
});

test('the generated module type-checks under both versions of zod, with its defaults', () => {
  const fields = Object.keys(VALID)
    .filter((type) => !/^[A-Z]\w+(\[\])?$/.test(type))
    .map((type, index) => `f${index} ; '${type}' ;`);
  const folder = scratch({
    'normark.yaml': '',
    'docs/a.md':
      declared(
        'schema: Tree, open: true',
        'Field ; Type ; Default',
        'next? ; Tree ;',
        'in.note ; any ;',
        ...fields,
      ) +
      declared(
        'schema: Site',
        'Field ; Type ; Default',
        'port ; int ; 80',
        'log.level ; string ; warn',
        'tags ; string[] ; [a]',
      ) +
      declared('schema: Rival', 'Field ; Default', 'a ; 1') +
      '<!-- normark data: RivalDefaults -->\n```yaml\nmine: true\n```\n',
  }).generated();
  folder.write('all.ts', "export * from './generated/a.js';\nexport * from './generated/a.schemas.js';\n");
  folder.write('old.ts', folder.read('generated/a.schemas.ts').replace("from 'zod'", "from 'zod-3'"));
  const program = `import * as all from './all.js';
    import * as old from './old.js';
    const site: old.Site & all.Site = all.SITE_DEFAULTS;
    console.log(JSON.stringify([old.SiteSchema.parse(site), all.SiteSchema.parse({}), all.RIVAL_DEFAULTS]));`;
  assert.equal(runTypeScript(folder, program), [
    { port: 80, log: { level: 'warn' }, tags: ['a'] },
    {},
    { mine: true },
  ]);
});

test.run();
