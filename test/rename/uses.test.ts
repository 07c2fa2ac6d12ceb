import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRenames, mermaid, refusalOf, table } from './support.js';

const states = (...names) => `<!-- normark list: S -->\n${names.map((name) => `- \`${name}\`\n`).join('')}\n`;
const cases = (...lines) => `cases:\n${lines.map((line) => `  - { name: paid, ${line} }\n`).join('')}`;

test('a state is renamed in options, exceptions, other spellings, cases, data and the configuration', () =>
  assertRenames('M.paid', 'on hold', {
    'normark.yaml': [
      'define: [{ machine: N, doc: b.md, heading: paid, states: S, goal: «paid» }] # paid',
      'validate: [{ files: data.json, schema: F }]',
    ].join('\n'),
    'a.md': [
      states('open', '«paid»', 'sent'),
      "<!-- normark { machine: M, states: S, groups: { live: [open, '«paid»'] }, aliases: { settled: «paid» } } -->",
      table(
        'From | To | Cannot transition to | Notes',
        '`open` | settled | any except `«paid»` and `sent` | `paid`',
        'any except «paid» | `sent` | - | once paid',
        '«paid» | `sent` | «Paid→On hold» | -',
      ),
      '<!-- normark { machine: O, states: S } -->',
      table('From | To', 'any non-«Paid→On hold» | `«paid»`'),
      '<!-- normark schema: F -->',
      table(
        'Field | Type | Default | Values',
        'a | S | `«paid»` | -',
        'b | M? | - | "«paid»", "sent"',
        'c | string | `paid` | -',
      ),
      '<!-- normark list: Other -->\n- `paid`\n',
    ].join('\n'),
    'b.md': `# paid\n\n${table('From \\ To | Open | «Paid→On hold» | Sent', 'open | | ✓ | ', '«paid» | | | ✓', 'sent | | | ')}`,
    'data.json': '{ "a": "«paid»", "b": "«paid»", "c": "paid" }',
    'fixtures/a.cases.yaml': cases('machine: M, path: [open, &p «paid»]', 'machine: N, path: [*p, sent]'),
  }));

test('a definition is renamed in declarations, types, regions, cases and the configuration', async () => {
  const plan = await assertRenames('Role', 'Rank', {
    'normark.yaml': 'define: [{ table: T, doc: a.md, heading: Role, columns: { Role: "«Role»[]" } }]',
    'a.md': [
      '<!-- normark list: «Role» -->\n- `a`\n- `b`\n',
      '<!-- normark schema: F -->',
      table('Field | Type', 'Role | `«Role»[]` \\| "Role"'),
      '<!-- normark\n  machine: M\n  states: «Role»\n-->',
      table('From | To', 'a | b'),
      '<!-- normark { region: «Role», as: list } -->\n<!-- /normark -->\n\n# Role\n',
      table('Key | Role', 'x | a, b'),
    ].join('\n'),
  });
  assert.equal(
    plan.generatedNames.map(({ from, to }) => `${from} ${to}`),
    ['ROLE_VALUES RANK_VALUES', 'Role Rank', 'isRole isRank'],
  );
  await assertRenames('F', 'Form', {
    'package.json': '{}',
    'normark.yaml': 'validate: [{ files: package.json, schema: «F» }]',
    'a.mdx': `{/* normark schema: «F» */}\n\n${table('Field | Type', 'next? | «F»')}`,
    'fixtures/a.cases.json': '{ "cases": [{ "name": "F", "schema": "«F»", "value": {} }] }',
  });
});

test('a typed key, and a list of terminal states, are renamed with what they use, from either side', async () => {
  const page = [
    states('a', '«b»'),
    '<!-- normark { table: T, columns: { Key: S } } -->',
    table('Key | Note', '«b» | b'),
    '<!-- normark { classifier: C, columns: { In: T } } -->',
    table('In | Out', '«b» | b'),
    '<!-- normark { machine: M, terminal: T } -->',
    table('From | To', 'x | «b»'),
  ].join('\n');
  for (const target of ['S.b', 'T.b', 'M.b']) {
    const { renamings } = await assertRenames(target, 'c', page);
    assert.equal(renamings.map(({ name }) => name.definition).sort(), ['M', 'S', 'T']);
  }
});

test('a machine that matches another keeps up with it, in its own spelling', async () => {
  const page = (state, drawn, event, label) =>
    `<!-- normark machine: M -->\n${table('From | Event | To', `\`open\` | ${event} | \`${state}\``)}\n` +
    `<!-- normark { machine: D, matches: M } -->\n${mermaid(`Open --> ${drawn} : ${label}`)}`;
  await assertRenames(
    'M.in-review',
    'on-hold',
    page('«in-review»', '«InReview→OnHold»', 'send_in', 'SEND_IN'),
  );
  await assertRenames(
    'M.send_in',
    'hand_over',
    page('in-review', 'InReview', '«send_in»', '«SEND_IN→HAND_OVER»'),
  );
});

test('an event is renamed in every layout and in cases, and a state of that name is not', async () => {
  const blocks = [
    table('From | Event | To', 'a | `«pay»`, `gift` | pay', 'pay | `«pay»` | a'),
    table('State / Event | «pay» | stop', 'a | pay | -', 'pay | a | a'),
    table('From | To', '`a` | `pay` on `«pay»`', '`pay` | `a` on `«pay»` if pay'),
    '- `«pay»`: `a` → `pay`\n- `pay` → `a` on `«pay»`\n',
    mermaid('a --> pay : prepay, «pay»', 'pay --> a : «pay» [pay] / pay'),
  ];
  for (const block of blocks) {
    const files = {
      'a.md': `<!-- normark machine: M -->\n${block}`,
      'fixtures/a.cases.yaml': cases('machine: M, path: [a, pay], events: [«pay»]'),
    };
    await assertRenames('M.pay', 'settle', files, { as: 'event' });
  }
});

test('a group is renamed where it is listed and in wildcards', async () => {
  const moves = table(
    'From | To',
    'any «live» state | c',
    'any non-«live» | a',
    'any except the «Live→Busy» states | b',
  );
  await assertRenames(
    'M.live',
    'busy',
    `<!-- normark { machine: M, states: [a, b, c], groups: { «live»: [a, b] } } -->\n${moves}`,
  );
  const listed = `<!-- normark table: S -->\n${table('State | Groups', 'a | «live»', 'b | x, «live»', 'c | -')}`;
  await assertRenames('M.live', 'busy', `${listed}\n<!-- normark { machine: M, states: S } -->\n${moves}`);
});

test("a classifier's own values and its columns are renamed in cases too", async () => {
  const files = (method, get, allow) => ({
    'a.md': `<!-- normark { classifier: C, inputs: [${method}, Via] } -->\n${table(`${method} | Via | Verdict`, `${get}, HEAD | GET | ${allow}`, `${get} | TCP | \`${allow}\``, 'PUT | - | deny', 'HEAD | TCP | deny')}`,
    'fixtures/a.cases.yaml': cases(
      `classifier: C, given: { ${method.toLowerCase().replace('verb', 'Verb')}: ${get}, via: GET }, expect: ${allow}`,
    ),
  });
  await assertRenames('C.method.GET', 'READ', files('Method', '«GET»', 'allow'));
  await assertRenames('C.allow', 'permit', files('Method', 'GET', '«allow»'));
  const headed = files('«Method»', 'GET', 'allow');
  headed['fixtures/a.cases.yaml'] = headed['fixtures/a.cases.yaml'].replace('«method»', '«method→http verb»');
  await assertRenames('C.Method', 'HTTP verb', headed);
  assert.equal(await refusalOf('C.GET', 'READ', files('Method', 'GET', 'allow')), [':1 rename-refused']);
});

test("a table's column is renamed in its options and its regions", () =>
  assertRenames(
    'T.Cost',
    'Price',
    {
      'a.md': [
        '<!-- normark { table: T, columns: { «cost→price»: number }, matches: { source: a.ts#T, values: { «Cost»: cost } } } -->',
        table('Key | «Cost»', 'Cost | 1'),
        '<!-- normark { region: T, columns: [Key, «Cost»], sort: «Cost» } -->\n<!-- /normark -->\n',
      ].join('\n'),
      'a.ts': 'export const T = { Cost: { cost: 1 } };',
    },
    { as: 'column' },
  ));

test('a nested field, and a value that a field lists, are renamed in options and data', async () => {
  const page = (site, fast) =>
    [
      `<!-- normark { schema: F, optional: [${site}.url], types: { other: '"fast"' } } -->`,
      table(
        'Field | Type | Default',
        `\`${site}.url\` | string | -`,
        `${site}.site | "${fast}" \\| "slow" | \`${fast}\``,
        'other | x | -',
      ),
      `<!-- normark { data: D, conforms: F } -->\n\`\`\`yaml\n${site}: { site: ${fast}, url: fast }\nother: fast\n\`\`\`\n`,
    ].join('\n');
  await assertRenames('F.site', 'host', page('«site»', 'fast'));
  await assertRenames('F.site.site.fast', 'quick', page('site', '«fast»'));
});

test('a key that is a number stays one', () =>
  assertRenames('T.404', '410', {
    'a.md': `<!-- normark { table: T, columns: { Code: integer } } -->\n${table('Code | Note', '«404» | 404')}\n<!-- normark schema: F -->\n${table('Field | Type', 'code | T')}`,
    'fixtures/a.cases.json': '{ "cases": [{ "name": "a", "schema": "F", "value": { "code": «404» } }] }',
  }));

test('a taken, invalid or unknown name is refused', async () => {
  const page = `${states('a', 'é')}<!-- normark list: T -->\n- x\n`;
  assert.equal(await refusalOf('S.a', 'e\u0301', page), ['a.md:3 rename-refused']);
  assert.equal(await refusalOf('S', 'T', page), ['a.md:5 rename-refused']);
  for (const [target, name] of [
    ['S', 'lower'],
    ['S.a', 'a'],
    ['S.a', 'S.b'],
    ['S.a', ''],
    ['S.a', 'b\nc'],
    ['S.a', ' b'],
  ])
    assert.equal(await refusalOf(target, name, page), [':1 rename-refused']);
  for (const target of ['Q', 'S.q', 'S.'])
    assert.equal(await refusalOf(target, 'B', page), [':1 reference-unknown']);
  const shown = {
    'a.md': `${page}\n<!-- normark region: Makefile -->\n<!-- /normark -->\n`,
    Makefile: 'all:\n',
  };
  assert.equal(await refusalOf('S', 'Makefile', shown), [':1 rename-refused']);
  const packed = { 'a.md': page, 'normark.yaml': 'packs: { P: { include: a.md } }' };
  assert.equal(await refusalOf('S', 'P', packed), ['normark.yaml:1 rename-refused']);
});

test('a project with a file that is not understood is refused, and one with a failing case is not', async () => {
  const machine = `<!-- normark machine: M -->\n${table('From | To', '«a» | b')}`;
  const plain = machine.replace(/[«»]/g, '');
  assert.equal(await refusalOf('M.a', 'c', `${plain}\n<!-- normark list: L -->\n`), [
    'a.md:6 definition-missing',
  ]);
  const unread = { 'a.md': plain, 'fixtures/a.cases.yaml': cases('machine: M, paht: [a]') };
  assert.ok((await refusalOf('M.a', 'c', unread)).includes('fixtures/a.cases.yaml:2 fixture-invalid'));
  await assertRenames('M.a', 'c', {
    'a.md': machine,
    'fixtures/a.cases.yaml': cases('machine: M, path: [b, «a»]'),
  });
});

test('a rename that would change a rule or break a case is refused at that place', async () => {
  const machines = ['M', 'N']
    .map((name) => `<!-- normark machine: ${name} -->\n${table('From | To', 'a | b')}`)
    .join('\n');
  const shared = `defaults: { machine: { path: [a, b] } }\n${cases('machine: M', 'machine: N')}`;
  const ignored = 'severity: { fixture-failed: "off" }';
  assert.equal(
    await refusalOf('M.a', 'c', {
      'a.md': machines,
      'fixtures/a.cases.yaml': shared,
      'normark.yaml': ignored,
    }),
    ['fixtures/a.cases.yaml:4 rename-unsafe'],
  );
  const shadowing = `${states('a')}<!-- normark schema: F -->\n${table('Field | Type', 'x | S', 'y | String')}`;
  assert.equal(await refusalOf('S', 'String', shadowing), ['a.md:8 rename-unsafe']);
  const flagged = `<!-- normark table: S -->\n${table('State | Terminal', 'a | no', 'b | no')}\n<!-- normark { machine: M, states: S } -->\n${table('From | To', 'a | b')}`;
  assert.ok((await refusalOf('S.Terminal', 'Over', flagged)).includes('a.md:8 rename-unsafe'));
});

test('a default follows a field or a number that it names', async () => {
  const schema = (...rows) => `<!-- normark schema: F -->\n${table('Field | Type | Default', ...rows)}`;
  await assertRenames(
    'F.a.b',
    'c',
    schema('a | object | `{"«b»": 1}`', 'a.«b» | number | -', 'b | string | `b`'),
  );
  const codes = `<!-- normark { table: H, columns: { Code: integer } } -->\n${table('Code | Notes', '«404» | a', '200 | b')}`;
  await assertRenames('H.404', '410', `${codes}\n${schema('a | H | «404»', 'b | integer | 404')}`);
});

test('`startsWith` follows the names that it repeats', async () => {
  const files = (page, entry) => ({
    'a.md': `# A\n\n${page}`,
    'normark.yaml': `define:\n  - { doc: a.md, heading: A, ${entry} }\n`,
  });
  const levels = table('«Level» | Level two', 'a | b');
  await assertRenames('T.Level', 'Rank', files(levels, 'table: T, startsWith: "«level→rank» | Level two"'));
  await assertRenames(
    'L.b',
    'c',
    files('Use `ab`, `«b»` or `d`.\n', 'list: L, startsWith: "Use ab, «b» or"'),
  );
});

test('a name that is the label of its own link keeps that link', async () => {
  const page = (row) =>
    `<!-- normark table: T -->\n${table('Key | Notes', row, 'b | c')}\n[a]: https://example.com\n[\`a\`]: https://example.com\n`;
  await assertRenames('T.a', 'x', page('[«a»]«→[a]» | c'));
  await assertRenames('T.a', 'x', page('[`«a»`]«[]→[`a`]» | c'));
  await assertRenames('T.a', 'x', page('[«a»][a] | c'));
});

test.run();
