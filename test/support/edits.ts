import fc from 'fast-check';
import { declared, region, TICKETS, table } from './samples.js';

/** A project in which every kind of remembered step depends on some other file. */
export const LINKED = {
  'normark.yaml': [
    'packs:\n  agents: { include: "docs/*.md", out: generated/context, bundle: true }\n',
    'docs: ["**/*.md"]\n',
    'define:\n  - { list: Kind, doc: docs/kinds.md, heading: Kinds }\n',
    'validate: [{ files: "data/*.json", schema: Note }]\n',
  ].join(''),
  'docs/tickets.md': TICKETS,
  'docs/kinds.md': `---\ntitle: Kinds\n---\n# Kinds\n\n- \`a\`\n- \`b\`\n\n[moves](tickets.md#moves), [far][x], [code](../generated/later.ts)\n\n[x]: ../notes/far.md#far\n`,
  'docs/notes.md': [
    '<!-- normative -->\n\n# Notes\n\n[x]\n\n[x]: later.md\n\n',
    declared(
      'schema: Note, optional: none',
      'Field ; Type',
      'kind ; Kind',
      'inner ; [Inner](inner.md#inner)',
    ),
    declared('table: Queue, columns: { State: TicketState }', 'Queue ; State', 'inbox ; new'),
    '<!-- normark { data: Sample, conforms: Note } -->\n```yaml\nkind: a\ninner: { id: 1 }\n```\n',
  ].join(''),
  'docs/inner.md': `# Inner\n\n${declared('schema: Inner, optional: none', 'Field ; Type', 'id ; integer')}`,
  'docs/code.md': [
    declared('table: Level, matches: src/index.ts#LEVELS', 'Level ; Meaning', 'low ; Little', 'high ; Much'),
    declared('table: Tone, matches: src/tone.ts#TONES', 'Tone ; Meaning', 'low ; Deep', 'high ; Shrill'),
    declared('table: Variable, matches: { env: "src/*.ts" }', 'Variable ; Meaning', 'PORT ; Where to listen'),
    declared('machine: Copy, matches: Ticket', 'From ; To', 'new ; triaged', 'triaged ; closed'),
    'The end.\n',
  ].join(''),
  'docs/shown.md': ['Ticket', 'src/index.ts#LEVELS', 'agents', 'generated/kinds.ts', 'notes/far.md']
    .map(region)
    .join('\n'),
  'notes/far.md': '# Far\n',
  'notes/plain.md': '<!-- normative -->\n\n[code](../generated/notes/far.ts)\n\nNo table.\n',
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  'src/index.ts': "export * from '@/levels';\n",
  'src/tone.ts': "import { LEVELS } from '@/levels';\nexport const TONES = [...LEVELS] as const;\n",
  'src/levels.ts': "export const LEVELS = ['low', 'high'] as const;\nconst port = process.env.PORT;\n",
  'data/a.json': '{ "kind": "b", "inner": { "id": 1 } }',
  'fixtures/a.cases.yaml': 'cases:\n  - { name: a, machine: Ticket, path: [new, triaged] }\n',
  'fixtures/b.cases.yaml': 'cases:\n  - { name: b, schema: Note, value: { kind: b, inner: { id: 2 } } }\n',
};

/** Each is made if it has not been, and undone if it has. */
const swap = (path, one, other) => (folder) => {
  const text = folder.has(path) ? folder.read(path) : '';
  if (text.includes(other)) folder.write(path, text.replaceAll(other, one));
  else if (text.includes(one)) folder.write(path, text.replaceAll(one, other));
};
const toggle =
  (path, text = LINKED[path]) =>
  (folder) =>
    folder.has(path) ? folder.remove(path) : folder.write(path, text);

export const EDITS = {
  'a moved table': swap('docs/tickets.md', '# Tickets\n', '# Tickets!\n\nWords.\n'),
  'a renamed state': swap('docs/tickets.md', '`new`', '`fresh`'),
  'a lost move': swap('docs/tickets.md', '| assign | `triaged`', '| assign | `closed`'),
  'a broken table': swap('docs/tickets.md', '| Nobody has looked |', '| Nobody | has looked |'),
  'a renamed definition': swap('docs/tickets.md', 'table: TicketState', 'table: TicketStage'),
  'a renamed heading': swap('docs/tickets.md', '## Moves', '## Steps'),
  'a lost page': toggle('docs/tickets.md'),
  'a lost member': swap('docs/kinds.md', '- `b`', '- `c`'),
  'a new title': swap('docs/kinds.md', 'title: Kinds', 'title: Sorts'),
  'a hidden page': swap('docs/kinds.md', '---\n#', 'corpus_visible: false\n---\n#'),
  'a lost configured page': toggle('docs/kinds.md'),
  'a new type': swap('docs/inner.md', 'integer', 'boolean'),
  'a broken schema': swap('docs/inner.md', '| id |', '| id | x |'),
  'a heading that a type links to': swap('docs/inner.md', '# Inner', '# Within'),
  'an undeclared table': swap('docs/notes.md', 'normark { table: Queue', 'nothing { table: Queue'),
  'a table in a page without rules': swap('notes/plain.md', 'No table.', table('Left ; Right', 'a ; b')),
  'a second match of one file': swap(
    'docs/notes.md',
    'Queue, columns',
    'Queue, matches: src/tone.ts#TONES, columns',
  ),
  'a new page': toggle('docs/later.md', declared('table: Later', 'Name ; Meaning', 'x ; Some')),
  'a duplicate': toggle('docs/copy.md', declared('table: Level', 'Name ; Meaning', 'x ; Some')),
  'a name that an export gives way to': toggle(
    'notes/event.md',
    '<!-- normark list: TicketEvent -->\n- `x`\n',
  ),
  'a far heading': swap('notes/far.md', '# Far', '# Near'),
  'a far declaration': swap('notes/far.md', '#', '<!-- normark list: Far -->\n- `x`\n\n#'),
  'a far region': swap('notes/far.md', '# ', `${region('Kind')}\n# `),
  'a lost far page': toggle('notes/far.md'),
  'an imported value': swap('src/levels.ts', "'high'", "'peak'"),
  'a variable': swap('src/levels.ts', 'PORT', 'HOST'),
  'a new program': toggle('src/more.ts', 'process.env.MORE;\n'),
  'a lost module': toggle('src/levels.ts'),
  'an alias': swap('tsconfig.json', './src/*', './lib/*'),
  'a matched row': swap('docs/code.md', 'high | Much', 'peak | Much'),
  'a last sentence': swap('docs/code.md', 'The end.', 'See [the rest](rest.md).'),
  'a data file': swap('data/a.json', '"b"', '"z"'),
  'a case': swap('fixtures/a.cases.yaml', 'triaged', 'closed'),
  'a muted link': swap('normark.yaml', '\ndocs:', '\nlinks: { ignore: ["docs/later.md"] }\ndocs:'),
  'a summary': swap('normark.yaml', 'true }', 'true, summary: All }'),
  'an edited module': swap('generated/tickets.ts', 'closed', 'shut'),
  'an edited mirror': swap('generated/context/inner.md', 'Field', 'Meadow'),
  'a mirror with CRLF': swap('generated/context/kinds.md', '\n', '\r\n'),
  'a page with CRLF': swap('docs/inner.md', '\n', '\r\n'),
  'a lost bundle': toggle('generated/context/llms-full.txt', 'Mine.\n'),
  'an edited region': swap('docs/shown.md', 'low', 'lower'),
};

/** Rounds of edits. After each a test compares runs, and may then `generate`, or undo the round. */
export const rounds = (most) =>
  fc.array(
    fc.record({
      edits: fc.array(fc.noBias(fc.constantFrom(...Object.keys(EDITS))), { minLength: 1, maxLength: 2 }),
      generates: fc.boolean(),
      isUndone: fc.noBias(fc.constantFrom(true, true, true, false)),
    }),
    { minLength: most, maxLength: most },
  );
