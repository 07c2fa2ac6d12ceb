import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { check, generate } from '../../tools/index.js';
import { FRAGMENTS, settings } from '../support/random.js';
import { holdToRemark } from '../support/remark.js';
import { declared, PACKED, region, TICKETS } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const FILES = {
  'normark.yaml': `${PACKED}define:\n  - { list: Kind, doc: docs/more.md, heading: Kinds }\nvalidate: [{ files: data.json, schema: Note }]\n`,
  'docs/tickets.md': TICKETS,
  'docs/more.md': [
    '---\ntitle: More\n---\n# Kinds\n\n- `a`\n- `b`\n\n[moves](tickets.md#moves)\n\n',
    declared('schema: Note, optional: none', 'Field ; Type', 'kind ; Kind[] \\| null'),
    declared('classifier: Lane', 'Urgent ; Result', 'yes ; page', '- ; queue'),
    declared('machine: Grid, matches: a.ts#A', 'From \\ To ; a ; b', 'a ; - ; ✓', 'b ; - ; -'),
    declared(
      'machine: Flow, terminal: c',
      'Transition ; Event',
      'a → b (why) ; go',
      'any non-terminal except a → c ; stop',
    ),
    `${region('a.ts#A')}\n${region('Ticket')}\n<!-- normark { data: D, conforms: Note } -->\n\`\`\`yaml\nkind: [a]\n\`\`\`\n`,
  ].join(''),
  'a.ts': "export const A = { a: ['b'], b: [] } as const;\n",
  'data.json': '{ "kind": null }',
  'fixtures/a.cases.yaml':
    'cases:\n  - { name: a, machine: Ticket, path: [new] }\n  - { name: b, classifier: Lane, given: { urgent: true }, expect: page }\n  - { name: c, schema: Note, value: { kind: [b] } }\n',
};
const NOISE = [
  ...'|`*_[]{}():,#&!"\'\\\n\t\r <>-→/.0',
  '',
  '',
  '',
  '__proto__',
  'constructor',
  'any',
  'null',
  '\ufeff',
  '\u2028',
  '🙂',
  ...FRAGMENTS.map((fragment) => `\n${fragment}\n`),
];

const mutation = fc.record({
  path: fc.constantFrom(...Object.keys(FILES), 'docs/more.md', 'docs/more.md', 'docs/tickets.md'),
  at: fc.noBias(fc.nat(9999)),
  cut: fc.constantFrom(0, 0, 1, 1, 4, 30),
  text: fc.noBias(fc.constantFrom(...NOISE)),
});
const mutated = fc.array(mutation, { minLength: 1, maxLength: 3 }).map((mutations) => {
  const files = { ...FILES };
  for (const { path, at, cut, text } of mutations) {
    const offset = at % (files[path].length + 1);
    files[path] = files[path].slice(0, offset) + text + files[path].slice(offset + cut);
  }
  return files;
});

test('the unmutated project is sound', () => {
  assert.equal(scratch(FILES).generated().run('check --strict').found, []);
});

test('mutated inputs never crash, every fault has a place and help, and one generate settles', async () => {
  const property = fc.asyncProperty(mutated, async (files) => {
    const cwd = scratch(files).root;
    const first = await generate({ cwd });
    for (const { line, column, help } of (await check({ cwd })).diagnostics)
      assert.ok(line >= 1 && column >= 1 && help !== '');
    assert.equal(first.ok ? (await generate({ cwd })).written : first.written, []);
    const page = { file: 'a.md', text: files['docs/more.md'].replace(/\r\n?/g, '\n').replace(/^\ufeff/, '') };
    holdToRemark(page, 'outline');
  });
  await fc.assert(property, settings(250));
});

test('cached and uncached runs agree on mutated inputs', () => {
  const folder = scratch(FILES).generated();
  for (const files of fc.sample(mutated, { ...settings(10), numRuns: 10 })) {
    for (const [path, text] of Object.entries(files)) folder.write(path, text);
    folder.run('generate');
    const uncached = folder.run('check --no-cache');
    assert.equal([folder.run('check'), folder.run('check')], [uncached, uncached]);
  }
});

test.run();
