import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { describeSchema } from '../../tools/compile/schema/description.js';
import { validate } from '../../tools/compile/schema/validate.js';
import { compiled } from '../support/compile.js';
import { declared } from '../support/samples.js';

const linesOf = (definition) =>
  describeSchema(definition).fields.map(
    (field) =>
      `${field.name}${field.required ? '' : '?'}: ${field.type}${'default' in field ? ` = ${JSON.stringify(field.default)}` : ''}`,
  );
const read = (options, ...rows) => compiled(declared(`schema: S, ${options}`, ...rows));
const fieldsOf = (...given) => linesOf(read(...given).get('S'));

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
  assert.equal(read('optional: none', 'Field ; Required on create', 'a ; no').found, [
    '2 cell-unreadable',
    '2 column-unread',
  ]);
});

const SPELLINGS = {
  string: ['str', 'TEXT', 'varchar'],
  number: ['f64', 'double precision', 'number (seconds)'],
  'integer (0 to 255)': ['u8', 'uint8', 'uint8_t', 'integer (0-255)'],
  'integer (-2147483648 to 2147483647)': ['i32', 'Int32', 'integer (int32)'],
  'integer (≥ 0)': ['u64', 'unsigned long', 'usize'],
  'string (length ≤ 9)': ['VARCHAR(9)'],
  uuid: ['GUID', 'string (uuid)'],
  datetime: ['DateTime', 'ISO8601 timestamp', 'string (date-time)'],
  object: ['Object', 'dict', '{}', 'Record<string, unknown>', 'map[string]interface{}'],
  'any[]': ['array', 'list', 'array[]'],
  'string[]': [
    'Array<string>',
    'Array.<string>',
    '[]string',
    '[String]',
    'list(string)',
    'List[str]',
    'an array of strings',
    'string array',
    'Vec<String>',
  ],
  '(string | number)[]': ['array of strings or numbers', 'Array<string \\| number>'],
  'string[] | null': ['array of strings or null', '?string[]', 'Optional[list[str]]'],
  'Map<string, integer[]>': [
    'map[string][]int',
    'dict[str, list[int]]',
    '{ [key: string]: int[] }',
    'map(list(int))',
    'map of strings to int[]',
  ],
  'string | null': ['?string', 'string?', 'str \\| None', '*string', 'Option<String>', 'string (nullable)'],
  'string | integer': ['string/int', 'string, integer', 'Union[str, int]'],
  '"a" | "b"': ['Literal["a", "b"]', 'enum("a", "b")'],
  '1 | 2': ['1 \\| 2'],
};
test('types as people write them', () => {
  for (const [type, spellings] of Object.entries(SPELLINGS)) {
    for (const written of spellings) {
      const { get, found } = read('optional: none', 'Field ; Type', `a ; '${written}'`);
      assert.equal([found, found.length === 0 && linesOf(get('S'))], [[], [`a: ${type}`]], written);
    }
  }
});

test('a note on a type that nothing enforces is named, and so is `Date`', () => {
  const found = (options, type) => read(`optional: none, ${options}`, 'Field ; Type', `a ; ${type}`).found;
  assert.equal(found('', 'string (email)'), ['4 column-unread']);
  assert.equal(found('prose: email', 'string (email)'), []);
  assert.equal(found('', 'Date'), ['4 cell-assumed']);
  assert.equal(found('aliases: { Date: datetime }', 'Date'), []);
});

test("`aliases` and links give a document's own words a meaning", () => {
  const rows = [
    'ids ; array of flakes',
    'at ; Unix time?',
    'by ; [the owner](#people)',
    'pets ; [Pet Object](#pets)[]',
    'size ; [one of these](#sizes)',
  ];
  const { get, model } = compiled(
    [
      declared('schema: S, aliases: { flake: string, unix time: u64 }', 'Field ; Type', ...rows),
      `## People\n${declared('schema: Person', 'Field', 'name')}`,
      `## Pets\n### Fields\n${declared('schema: Pet', 'Field', 'name')}`,
      `## Sizes\n${declared('table: Size', 'Size', 'small')}`,
    ].join(''),
  );
  assert.equal(linesOf(get('S')), [
    'ids: string[]',
    'at: integer (≥ 0) | null',
    'by: Person',
    'pets: Pet[]',
    'size: Size',
  ]);
  assert.equal([...model.dependencies.get('S')], ['Person', 'Pet', 'Size']);
});

test('a default is a value of the type, or is named in a warning', () => {
  const rows = [
    "a ; int ; '3' (tries)",
    "b ; string ; '3'",
    'c ; bool ; Off',
    `d ; string[] ; '["x"]'`,
    "e ; ?string ; 'None'",
    'f ; string ; (empty)',
    'g ; string ; unset',
    'h ; int ; no limit',
    'i ; string ; random',
    'j ; string ; **required**',
  ];
  assert.equal(fieldsOf('', 'Variable ; Type ; Default', ...rows), [
    'a?: integer = 3',
    'b?: string = "3"',
    'c?: boolean = false',
    'd?: string[] = ["x"]',
    'e?: string | null = null',
    'f?: string = ""',
    'g?: string',
    'h?: integer',
    'i?: string',
    'j: string',
  ]);
  assert.equal(read('', 'Variable ; Type ; Default', ...rows).found, [
    '11 column-unread',
    '12 column-unread',
  ]);
  assert.equal(read('prose: [no limit, random]', 'Variable ; Type ; Default', ...rows).found, []);
  assert.equal(fieldsOf('', 'Field ; Required ; Default', 'a ; yes ; 80', 'b ; no ; 3.10'), [
    'a: any = 80',
    'b?: any = "3.10"',
  ]);
});

test('a bare word that describes a default is not one', () => {
  for (const words of ['Generated', '1,000', 'number of CPUs'])
    assert.equal(read('', 'Field ; Default', `a ; ${words}`).found, ['4 column-unread'], words);
});

test('where the table does not say what is required, `optional` does', () => {
  const rows = ['Field ; Type ; Default', 'a ; int ; 1', 'b ; int ; -', 'c ; int ;'];
  assert.equal(read('', ...rows).found, ['5 required-assumed']);
  assert.equal(fieldsOf('optional: [c]', ...rows), ['a?: integer = 1', 'b: integer', 'c?: integer']);
  assert.equal(read('optional: [d]', ...rows).found, ['1 reference-unknown']);
  assert.equal(read('', 'Field ; Type', 'a? ; int', 'b ; int').found, []);
  assert.equal(fieldsOf('', 'Field ; Type', 'a (required) ; int', 'b ; int'), ['a: integer', 'b?: integer']);
  assert.equal(fieldsOf('', 'Field ; Type', 'a ; int, optional', 'b ; int'), ['a?: integer', 'b: integer']);
  assert.equal(fieldsOf('optional: [a]', 'Field ; Required', 'a ; if paid', 'b ; No, but wise'), [
    'a?: any',
    'b?: any',
  ]);
});

test('Values, Min and Max narrow a type, or are named in a warning', () => {
  const narrowed = (type, cells) => {
    const { found, get } = read(
      'optional: none',
      'Field ; Type ; Allowed values ; Min ; Max',
      `a ; ${type} ; ${cells}`,
    );
    return found.length > 0 ? found.join() : linesOf(get('S'))[0].slice(3);
  };
  assert.is(narrowed('enum', '["on", "off"] ; ;'), '"on" | "off"');
  assert.is(narrowed('string[]', 'GET, PUT ; 1 ;'), '("GET" | "PUT")[] (length ≥ 1)');
  assert.is(narrowed('?int', '1, 2, 4 ; ;'), '1 | 2 | 4 | null');
  assert.is(narrowed('u8', '> 0 ; ; 9'), 'integer (> 0 and ≤ 9)');
  assert.is(narrowed('string', '; 2 ; 4'), 'string (length 2 to 4)');
  for (const [type, cells] of [
    ['int', '[1, 60] ; ;'],
    ['string', 'URL or path ; ;'],
    ['string', 'a, b, etc. ; ;'],
    ['string', "'YYYY-MM' ; ;"],
    ['date', '; 1 ;'],
    ['int', '; 5 ; 1'],
  ])
    assert.is(narrowed(type, cells), '4 column-unread', cells);
});

test('a column that is neither understood nor prose is named', () => {
  const rows = ['Field ; Required ; Since ; Example ; Notes', 'a ; yes ; 1.2 ; x ; y'];
  assert.equal(read('', ...rows).found, ['2 column-unread']);
  assert.equal(read('prose: [since]', ...rows).found, []);
  assert.equal(read('prose: [Since, Until]', ...rows).found, ['1 column-missing']);
});

test('paths make nested objects', () => {
  const rows = [
    'Field ; Type ; Required',
    'pets ; ?array ; no',
    'pets.age ; int ; yes',
    'site.to[].url ; url ; yes',
    'v1.2 ; int ; no',
  ];
  assert.equal(fieldsOf('', ...rows), [
    'pets?: object[] | null',
    'pets[].age: integer',
    'site: object',
    'site.to: object[]',
    'site.to[].url: url',
    'v1.2?: integer',
  ]);
  const flat = ['Field ; Type ; Required', 'log ; bool ; no', 'log.level ; int ; no'];
  assert.equal(read('', ...flat).found, ['4 cell-unreadable']);
  assert.equal(fieldsOf('nested: false', ...flat), ['log?: boolean', 'log.level?: integer']);
  assert.equal(read('optional: all', 'Field', 'a.b', 'a.b').found, ['5 key-duplicate']);
});

test('each step of a path is an occurrence of its field', () => {
  const text = `${declared('schema: S, optional: [a.a]', 'Field', 'a.a', 'a.b')}<!-- normark { data: D, conforms: S } -->\n\`\`\`yaml\na: { b: 1 }\n\`\`\`\n`;
  const fields = compiled(text)
    .model.occurrences()
    .filter(({ member }) => member);
  for (const { member, place } of fields)
    assert.is(text.split('\n')[place.line - 1].substr(place.column - 1, place.length), member);
  assert.equal(
    fields.map(({ role, within = [], member }) => `${role} ${[...within, member].join('.')}`),
    ['uses a', 'uses a.a', 'defines a', 'defines a.a', 'uses a', 'defines a.b', 'uses a', 'uses a.b'],
  );
});

const REFUSED = {
  'a ; strng ; yes': 'type-unknown',
  'a ; Missing ; yes': 'reference-unknown',
  'a ; string, max 20 ; yes': 'type-unknown',
  "a ; 'Map<int, string>' ; yes": 'type-unknown',
  "a ; '[string, int]' ; yes": 'type-unknown',
  'a ; timestamp ; yes': 'type-unknown',
  "'a[0].b' ; string ; yes": 'cell-unreadable',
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

test.run();
