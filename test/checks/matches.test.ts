import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compareCell } from '../../tools/checks/code/cells.js';
import { wholeFile } from '../../tools/diagnostics/diagnostic.js';
import { check } from '../../tools/index.js';
import { toStatic } from '../../tools/source/static.js';
import { declared } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

/** Each finding as `severity code: message`, without places. */
async function findings(page, files) {
  const cwd = scratch({ 'normark.yaml': 'generated: false', 'a.md': page, ...files }).root;
  const { diagnostics } = await check({ cwd });
  return diagnostics.map(
    ({ severity, code, message }) => `${severity} ${code}: ${message.replace(/ \([^()]+:\d+\)/g, '')}`,
  );
}

const errors = (matches) =>
  declared(
    `table: E, matches: ${matches}`,
    'Code ; Status ; Meaning',
    "'GONE' ; 410 ; It left",
    "'BUSY' ; 503 ; Try later",
  );
const GONE = 'code-drift: `GONE` has Status `410` in the table E, but `404` in the code';

test('a named column is held by an error, an evident one by a warning, and neither under `values: {}`', async () => {
  const files = {
    'a.ts': "const E = { GONE: { http: 404, text: 'Gone', log: f() }, BUSY: { http: 503, text: 'Busy' } };",
  };
  assert.equal(await findings(errors('{ source: a.ts#E, values: { status: http } }'), files), [
    `error ${GONE}`,
  ]);
  assert.equal(await findings(errors('a.ts#E'), files), [`warning ${GONE}`]);
  assert.equal(await findings(errors('{ source: a.ts#E, values: {} }'), files), []);
});

test('the value of a string enum or of a pair is its own', async () => {
  const own = errors('{ source: a.py#E, values: { Status: "." } }');
  for (const text of [
    'class E(Enum):\n    GONE = "404"\n    BUSY = "503"\n',
    'E = [("GONE", 404), ("BUSY", 503)]\n',
  ])
    assert.equal(await findings(own, { 'a.py': text }), [`error ${GONE}`]);
});

const UNSOUND = {
  '{ source: a.ts#E, values: { Status: log } }':
    /^warning code-uncompared: Status is not compared for `GONE`, `BUSY`/,
  '{ source: a.ts#E, values: { Status: htp } }': /^error source-missing: no member in the code has `htp`/,
  '{ source: a.ts#E, values: { State: http } }': /^error column-missing/,
  '{ source: a.ts#E, with: [F] }': /^error reference-unknown/,
  '{ source: a.ts#E, subest: true }': /^error declaration-invalid: unknown key `subest`/,
  '{ source: a.ts#E, env: "*.ts" }': /^error declaration-invalid/,
  '{ env: "src/**" }': /^error glob-unmatched/,
  '{ env: "*.md" }': /^error source-unreadable/,
  '{ env: "../*.ts" }': /^error (?:path-outside|glob-unmatched)/,
  'a.ts': /^error declaration-invalid/,
  '"a.ts#/a/b"': /^error source-missing/,
};
for (const [matches, expected] of Object.entries(UNSOUND)) {
  test(`matches: ${matches} does not pass in silence`, async () => {
    const found = await findings(errors(matches), {
      'a.ts': 'const E = { GONE: { http: 410, log: f() }, BUSY: { http: 503, log: g() } };',
    });
    assert.match(found.join('\n'), expected);
    assert.is(found.length, 1);
  });
}

test('loose names allow remarks, several names and wildcards, and still show a difference', async () => {
  const rows = ["'on-hold' (deprecated)", "'a', 'b'", "'AWS_*'", "'GCP_*'", 'Paid in full', 'Paid late'];
  const page = declared(
    'table: S, matches: { source: a.ts#S, names: loose, ignore: internal_* }',
    'Name',
    ...rows,
  );
  const files = {
    'a.ts': "type S = 'ON_HOLD' | 'a' | 'b' | 'AWS_KEY' | 'AWS_ID' | 'PAID' | 'INTERNAL_X' | 'LOST';",
  };
  assert.equal(await findings(page, files), [
    'error code-drift: `GCP_*` is in the table S, but not in the code',
    'error code-drift: `Paid late` is in the table S, but not in the code',
    'error code-drift: `LOST` is in the code, but not in the table S',
  ]);
});

test('each name in a cell of several must be in the code, unless it is a single letter', async () => {
  const rows = ["'get', 'gone'", "'-v', '--verbose'"];
  const page = declared('table: S, matches: { source: a.ts#S, names: loose }', 'Name', ...rows);
  assert.equal(await findings(page, { 'a.ts': "type S = 'get' | 'verbose';" }), [
    'error code-drift: `gone` is in the table S, but not in the code',
  ]);
});

test('a subset may leave names out, but not add any; `with` counts other tables in', async () => {
  const files = { 'a.ts': "type S = 'a' | 'b' | 'c';" };
  assert.equal(
    await findings(declared('table: S, matches: { source: a.ts#S, subset: true }', 'Name', 'a', 'x'), files),
    ['error code-drift: `x` is in the table S, but not in the code'],
  );
  const parts =
    declared('table: S, matches: { source: a.ts#S, with: T }', 'Name', 'a') +
    declared('table: T', 'Name', 'b', 'y');
  assert.equal(await findings(parts, files), [
    'error code-drift: `y` is in the table T, but not in the code',
    'error code-drift: `c` is in the code, but not in the table S or the table T',
  ]);
});

test('events are compared in any spelling, and sentences are said to be left out', async () => {
  const files = { 'a.ts': "const M = { a: { SEND_IN: 'b' }, b: { approve: 'c', reject: 'a' }, c: {} };" };
  const machine = (...events) =>
    declared(
      'machine: M, matches: a.ts#M',
      'From ; Event ; To',
      `a ; ${events[0]} ; b`,
      `b ; ${events[1]} ; c`,
      `b ; ${events[2]} ; a`,
    );
  assert.equal(await findings(machine('Send in', 'approve', 'reject'), files), []);
  assert.is((await findings(machine('Send in', 'reject', 'approve'), files)).length, 4);
  assert.match(
    (await findings(machine('It is sent', 'All is well', 'It is not'), files)).join(),
    /^warning code-uncompared: the events/,
  );
});

test('variables are compared with their reads, and each fallback with the default', async () => {
  const page = declared(
    'table: V, matches: { env: [src/**, "!**/*.test.ts"], values: { Default: default } }',
    'Variable ; Default',
    "'PORT' ; 80",
    "'MODE' ; 'fast'",
    "'OLD' ; -",
  );
  const files = {
    'src/a.ts': 'process.env.PORT ?? 80; process.env.PORT; process.env.MODE;',
    'src/b.py': 'os.getenv("PORT", "8080")\nos.getenv("PORT", "8080")\nos.getenv("NEW")\n',
    'src/a.test.ts': 'process.env.ONLY_IN_TESTS;',
  };
  assert.equal(await findings(page, files), [
    'error code-drift: `PORT` has Default `80` in the table V, but `8080` in the code',
    'warning code-uncompared: Default is not compared for `MODE`: the table or the code gives no plain value',
    'error code-drift: `OLD` is in the table V, but not in the code (src/**, !**/*.test.ts)',
    'error code-drift: `NEW` is in the code, but not in the table V',
  ]);
});

test('a table may list a variable that the example file has commented out, or leave it out', async () => {
  const page = declared('table: V, matches: .env.example', 'Variable', "'A'", "'B'");
  assert.equal(await findings(page, { '.env.example': '\ufeffA=1\r\n# B=2\r\n# C=3\r\n' }), []);
});

test('a schema is compared by its fields, within each other too, by what is required and by its defaults', async () => {
  const rows = [
    "'url' ; yes ; -",
    "'workers' ; no ; 10",
    "'seed' ; no ; made at random",
    "'tags' ; no ; -",
    "'wait' ; no ; 5",
    "'mode' ; yes ; -",
    "'site.host' ; no ; 'a'",
    "'site.old' ; no ; -",
  ];
  const page = declared(
    'schema: S, prose: [made at random], matches: a.ts#S',
    'Name ; Required ; Default',
    ...rows,
  );
  const source = `const S = z.object({ url: z.url(), workers: z.number().default(1), seed: z.number().default(4), tags: z.string().default('t'),
    wait: z.number().optional(), mode: z.string().default('m'), site: z.object({ host: z.string().default('b'), port: z.number() }) });`;
  assert.equal(await findings(page, { 'a.ts': source }), [
    'error code-drift: `workers` has Default `10` in the table S, but `1` in the code',
    'warning code-uncompared: Default is not compared for `seed`: the table or the code gives no plain value',
    'error code-drift: `tags` has no Default in the table S, but `t` in the code',
    'warning code-drift: `wait` has Default `5` in the table S, but none in the code',
    'error code-drift: `mode` is required in the table S, but optional in the code',
    'error code-drift: `site.host` has Default `a` in the table S, but `b` in the code',
    'error code-drift: `site.old` is in the table S, but not in the code',
    'error code-drift: `site.port` is in the code, but not in the table S',
  ]);
});

test('under loose names, rows that share a path are held to the type at its end', async () => {
  const page = declared(
    'table: S, matches: { source: a.go#Mail, names: loose }',
    'Key',
    "'mail'",
    "'mail.host'",
    "'mail.rules[].to'",
    "'mail.old'",
    "'mail.tls.key'",
  );
  const source =
    'package a\n\ntype Mail struct {\n\tHost string\n\tTLS *tls.Config\n\tRules []Rule\n}\ntype Rule struct { To, From string }\n';
  assert.equal(await findings(page, { 'a.go': source }), [
    'error code-drift: `mail.Rules.From` is in the code, but not in the table S',
    'error code-drift: `mail.old` is in the table S, but not in the code',
    'warning code-uncompared: `mail.tls.key` cannot be compared: the type that would have them is not read',
  ]);
});

const CELLS = [
  ['1,000', 1000, 'same'],
  ['404 Not Found', 404, 'same'],
  ['404 Not Found', 410, 'different'],
  ['30 s', 30_000, 'unknown'],
  ['5 (per host)', 6, 'different'],
  ['"info"', 'info', 'same'],
  ['info', 'Info', 'different'],
  ['the system locale', 'en', 'unknown'],
  ['30k', 30, 'unknown'],
  ['5-10', 5, 'unknown'],
  ['1h30m', 1, 'unknown'],
  ['enabled', 'required', 'different'],
  ['✓', true, 'same'],
  ['false', 'no', 'same'],
  ['false', true, 'different'],
  ['if set', true, 'unknown'],
  ['-', null, 'same'],
  ['-', 0, 'different'],
  ["['a', 'b']", ['a', 'b'], 'same'],
  ['a', ['a', 'b'], 'different'],
];
test('a cell is the same as a value, different from it, or beyond comparing', () => {
  const place = wholeFile('a');
  const verdicts = CELLS.map(([text, value]) => [
    text,
    value,
    compareCell(
      { text, place },
      toStatic(value, () => place),
    ),
  ]);
  assert.equal(verdicts, CELLS);
});

test('`generated: false` writes no code, removes what was written, and still fills regions', () => {
  const folder = scratch({ 'normark.yaml': '', 'a.md': declared('table: S', 'Name', 'a') }).generated();
  assert.ok(folder.has('generated/a.ts'));
  folder.write('normark.yaml', 'generated: false');
  folder.write('b.md', '<!-- normark region: S -->\n<!-- /normark -->\n');
  assert.equal([folder.generated().has('generated'), folder.run('check').found], [false, []]);
  assert.match(folder.read('b.md'), '`a`');
});

test.run();
