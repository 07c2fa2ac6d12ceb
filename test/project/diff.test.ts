import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parseMarkdown } from '../../tools/markdown/parse.js';
import { declared, TICKETS, tickets } from '../support/samples.js';
import { scratch } from '../support/scratch.js';

const RESOLVE = '| `triaged` | resolve | `closed` |\n';
const messages = ({ json }) => json.changes.map(({ message }) => message);

test('a move that is lost fails, with the line at which it stood, and nothing is written', () => {
  const folder = tickets().committed();
  folder.edit('docs/tickets.md', RESOLVE, '| `new` | drop | `closed` |\n');
  const before = folder.tree();
  const { status, stdout } = folder.text('diff main');
  assert.is(status, 1);
  assert.is(
    stdout,
    [
      'Ticket',
      '  breaking  the move `triaged` → `closed` on `resolve` is removed (was docs/tickets.md:18)',
      '  added     the move `new` → `closed` on `drop` is added (docs/tickets.md:18)',
      '  breaking  `triaged` is a new trap: it can never reach a terminal state (docs/tickets.md:15)',
      '',
      '3 changes since `main`: 2 breaking, 1 new trap.\n',
    ].join('\n'),
  );
  assert.equal(folder.tree(), before);
});

test('moving a document, and saving it another way, is no change', () => {
  const folder = tickets({ 'normark.yaml': 'docs: docs/*.md' }).committed();
  folder.remove('docs');
  folder.write('normark.yaml', 'docs: rules/*.md');
  folder.write('rules/naïve name.md', Buffer.from(`\ufeff${TICKETS.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const { status, json } = folder.run('diff HEAD');
  assert.equal([status, json.changes], [0, []]);
  assert.equal(folder.committed().run('diff HEAD').json.changes, []);
});

test('a declaration that is dropped from the configuration is a removal', () => {
  const files = { 'a.md': '# A\n\n- x\n', 'normark.yaml': 'define: [{ list: A, doc: a.md, heading: A }]' };
  const folder = scratch(files).committed();
  folder.write('normark.yaml', '');
  assert.equal(messages(folder.run('diff HEAD')), ['the list is removed']);
});

test('it reads a package of a monorepo from a subfolder, by an annotated tag', () => {
  const folder = scratch({
    'normark.yaml': '',
    'shop/normark.yaml': '',
    'shop/docs/t.md': TICKETS,
  }).committed();
  folder.git('tag', '--annotate', '--message=one', 'v1');
  folder.edit('shop/docs/t.md', 'assign', 'take');
  folder.committed();
  const cwd = folder.at('shop/docs');
  assert.match(folder.text('diff v1', { cwd }).stdout, /`assign` is renamed to `take` \(t\.md:17\)/);
  assert.match(folder.text('diff v1 --format markdown', { cwd }).stdout, '(`shop/docs/t.md:17`)');
});

test('a side that does not compile is never "no change"', () => {
  const folder = tickets({
    'docs/tickets.md': TICKETS.replace(RESOLVE, RESOLVE.replace('closed', 'closd')),
  }).committed();
  folder.write('docs/tickets.md', TICKETS);
  const old = folder.run('diff HEAD');
  assert.equal([old.status, old.found, old.json.changes], [1, [':1 revision-unreadable'], undefined]);
  assert.match(old.json.diagnostics[0].message, 'docs/tickets.md:18 has state-unknown');
  folder.committed().edit('docs/tickets.md', '| assign |', '| assign | more |');
  const fresh = folder.run('diff HEAD');
  assert.equal(
    [fresh.status, fresh.found, fresh.json.changes],
    [1, ['docs/tickets.md:17 row-ragged'], undefined],
  );
  assert.match(folder.text('diff HEAD --format markdown').stdout, /^\*\*Nothing was compared.*row-ragged/s);
});

test('before the configuration was committed, its documents are still compared', () => {
  const folder = scratch({ 'docs/tickets.md': TICKETS }).committed();
  folder.write('normark.yaml', '');
  folder.edit('docs/tickets.md', 'assign', 'take');
  const { status, found } = folder.run('diff HEAD');
  assert.equal([status, found], [1, [':1 revision-unconfigured']]);
});

test('rules in a submodule do not pass for additions', () => {
  const folder = scratch({ 'normark.yaml': '', 'docs/shared/t.md': TICKETS });
  for (const step of ['init', 'add .', 'commit -m rules'])
    folder.git('-C', 'docs/shared', ...step.split(' '));
  const { status, json } = folder.committed().run('diff HEAD');
  assert.is(status, 1);
  assert.match(json.diagnostics[0].message, 'submodule');
});

test('what is not one commit is wrong usage', () => {
  const folder = tickets().committed();
  for (const revision of ['nowhere', 'HEAD..HEAD', 'HEAD:docs', 'HEAD~5', '--output=x', 'HEAD\nHEAD']) {
    const { status, found } = folder.text(`diff --format json -- ${revision}`);
    assert.equal([status, found], [2, [':1 git-failed']], revision);
  }
  assert.equal(tickets().run('diff HEAD').found, [':1 git-failed']);
});

test('--strict fails on a way round a gate, though it breaks nothing', () => {
  const gated = (...rows) =>
    declared('machine: M', 'From ; To ; Approval', 'a ; b ; no', 'b ; c ; yes', ...rows);
  const folder = scratch({ 'normark.yaml': '', 'a.md': gated() }).committed();
  folder.write('a.md', gated('a ; c ; no'));
  assert.equal([folder.run('diff HEAD').status, folder.run('diff HEAD --strict').status], [0, 1]);
  assert.match(folder.text('diff HEAD --format markdown').stdout, '### Weaker gates\n\n- **M**: the move');
});

test("in Markdown, the user's text is only ever code, and a long list is cut to fit a comment", () => {
  const data = (value) => `<!-- normark data: D -->\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\`\n`;
  const folder = scratch({ 'normark.yaml': '', 'a.md': data({ a: '' }) }).committed();
  const texts = ['` @team [x](y) `', '<img src=x>\n# Big', 'a\\|b @team', '``', 'a\u2028@team', ' '];
  folder.write('a.md', data({ a: '', ...texts }));
  const [, , list] = parseMarkdown(folder.text('diff HEAD --format markdown').stdout).children;
  assert.equal(
    list.children.map(({ children: [paragraph] }) => paragraph.children.map(({ type }) => type).join(' ')),
    texts.map(() => 'strong text inlineCode text inlineCode text inlineCode text'),
  );
  folder.write('a.md', data({ ...Array(3000).fill('text') }));
  const { stdout } = folder.text('diff HEAD --format markdown');
  assert.ok(stdout.length < 65_536);
  assert.match(stdout, /### Breaking\n\n- \*\*D\*\*: `a` is removed.*and \d+ more/s);
});

test('`main...` leaves out what main has gained since the branch left it', () => {
  const folder = tickets().committed();
  folder.git('branch', 'topic');
  folder.write('docs/more.md', '<!-- normark list: A -->\n- x\n');
  folder.committed().git('switch', '--quiet', 'topic');
  folder.write('docs/mine.md', '<!-- normark list: B -->\n- x\n');
  assert.equal(messages(folder.run('diff main')), ['the list is added', 'the list is removed']);
  assert.equal(messages(folder.run('diff main...')), ['the list is added']);
  assert.is(folder.run('diff main...HEAD').status, 2);
});

test('a project that has moved is compared with its old self, and a new one with nothing', () => {
  const other = declared('table: Colour', 'Colour', 'red');
  const folder = scratch({
    'old/normark.yaml': 'docs: rules/*.md',
    'old/rules/t.md': TICKETS,
    'kept/normark.yaml': '',
    'kept/c.md': other,
  }).committed();
  folder.git('mv', 'old', 'shop');
  const cwd = folder.at('shop');
  const same = folder.run('diff HEAD', { cwd });
  assert.equal([same.status, same.found, same.json.changes], [0, [], []]);
  folder.edit('shop/rules/t.md', RESOLVE, '| `new` | drop | `closed` |\n');
  const { status, json } = folder.run('diff HEAD', { cwd });
  assert.equal([status, json.changes[0].file], [1, '../old/rules/t.md']);

  folder.write('fresh/normark.yaml', '');
  folder.write('fresh/c.md', other);
  const fresh = folder.run('diff HEAD', { cwd: folder.at('fresh') });
  assert.equal(
    [fresh.status, fresh.found, messages(fresh)],
    [0, [':1 revision-unconfigured'], ['the table is added']],
  );
});

test('an accepted break is listed in every format, and lets no other definition through', () => {
  const lists = (one, other) =>
    `<!-- normark list: One -->\n${one}\n\n<!-- normark list: Other -->\n${other}\n`;
  const folder = scratch({ 'normark.yaml': '', 'a.md': lists('- a\n- b', '- x\n- y') }).committed();
  folder.write('a.md', lists('- a\n- c', '- x'));
  const { status, json } = folder.run('diff HEAD --accept One');
  assert.equal([status, json.changes.map(({ accepted }) => accepted)], [1, [true, undefined, undefined]]);
  const text = folder.text('diff HEAD --accept One, --accept Other --strict');
  assert.is(text.status, 0);
  assert.match(text.stdout, /accepted {2}the value `b` is removed.*2 breaking; 2 accepted\./s);
  assert.match(
    folder.text('diff HEAD --accept=One --format markdown').stdout,
    '- **One** (accepted): the value `b`',
  );
});

test('a name that lets nothing through is reported, and a renamed definition has both names', () => {
  const page = (name) => declared(`machine: ${name}`, 'From ; To', 'a ; b');
  const folder = scratch({ 'normark.yaml': '', 'a.md': page('Ticket') }).committed();
  folder.write('a.md', page('Case'));
  const typo = folder.run('diff HEAD --accept Csae');
  assert.equal([typo.status, typo.found], [1, [':1 accept-unused']]);
  assert.match(typo.json.diagnostics[0].help, '`Case`');
  const statuses = ['Ticket --strict', 'Case --strict', 'Case,Gone', 'Case,Gone --strict'].map(
    (words) => folder.run(`diff HEAD --accept ${words}`).status,
  );
  assert.equal(statuses, [0, 0, 0, 1]);
});

test.run();
