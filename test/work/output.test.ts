import fc from 'fast-check';
import { toString as textIn } from 'mdast-util-to-string';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { planMarkdown } from '../../tools/engines/work/cli/plan-markdown.js';
import { planMermaid } from '../../tools/engines/work/cli/plan-mermaid.js';
import { parseMarkdown } from '../../tools/markdown/parse.js';
import { parseFlowchart } from '../support/flowchart.js';
import { awkwardText, settings } from '../support/random.js';
import { scratch } from '../support/scratch.js';
import { clone, issue, needs, planOf } from './samples.js';

const awkward = (text) => [
  issue(1, {}, { title: `a${text}z` }),
  issue(2, { dependencies: [{ kind: 'owner-decision', ref: 1, note: `a${text}z` }] }),
  issue(3, needs(1)),
];

test("users' text stays text in Markdown", async () => {
  const typesIn = (node) => [
    node.type === 'html' ? node.value : node.type,
    ...(node.children ?? []).flatMap(typesIn),
  ];
  const allowed = [
    'root',
    'paragraph',
    'heading',
    'table',
    'tableRow',
    'tableCell',
    'text',
    'inlineCode',
    'list',
    'listItem',
    '<br>',
  ];
  await fc.assert(
    fc.asyncProperty(fc.oneof(awkwardText, fc.constant(' @team ')), async (text) => {
      const markdown = planMarkdown(await planOf(awkward(text)), [])
        .slice(1)
        .join('\n');
      const tree = parseMarkdown(markdown);
      assert.equal(
        typesIn(tree).filter((type) => !allowed.includes(type)),
        [],
      );
      const rows = tree.children
        .filter(({ type }) => type === 'table')
        .map(({ children }) => children[1].children);
      assert.equal(
        rows.map((cells) => cells.length),
        [3, 3, 3],
      );
      assert.is(textIn(rows[0][1]).replaceAll('<br>', '\n').replaceAll('\u2060', ''), `a${text}z`);
      assert.not.match(markdown, '@team');
    }),
    settings(300),
  );
});

test("users' text stays a label in Mermaid", async () => {
  await fc.assert(
    fc.asyncProperty(awkwardText, async (text) => {
      const { model, diagnostics } = parseFlowchart(planMermaid(await planOf(awkward(text))).join('\n'));
      assert.equal([diagnostics, model.edges.map(({ start, end }) => `${start} ${end}`)], [[], ['n1 n2']]);
    }),
    settings(100),
  );
});

test('text folds issues with no payload into one line, and lets no title drive the terminal', () => {
  const issues = Array.from({ length: 60 }, (_, index) =>
    issue(index + 1, {}, index > 1 ? { body: 'A bug.' } : { title: '\u001b[2J\n::error::' }),
  );
  const folder = scratch({ 'issues.json': issues });
  const { status, stdout } = folder.text('work plan --issues issues.json');
  assert.equal(
    [status, stdout.includes('\u001b'), /^\s*::/m.test(stdout), stdout.split('\n').length < 12],
    [0, false, false, true],
  );
  assert.match(stdout, /58 issues have no payload.*#3, .*#60\n/);
  assert.is(folder.text('work lint --issues issues.json').stdout.match(/error payload-missing/g).length, 1);
});

test('an act prints its comment or nothing on standard output, and all else on standard error', () => {
  const team = clone([], { 'issues.json': [{ ...issue(1), comments: undefined }] });
  const [won, lost] = ['a', 'b'].map((name) => team.text(`work claim 1 --as ${name} --issues issues.json`));
  assert.equal([won.status, lost.status, lost.stdout], [0, 1, '']);
  assert.match(won.stdout, /^`a` claimed #1 [\s\S]*<\/details>\n$/);
  assert.match(won.stderr, 'claims made on other machines were not seen');
  assert.match(lost.stderr, 'claim-conflict');
});

test('wrong usage exits with 2, and an act outside a repository names the way out', () => {
  const folder = scratch({ 'issues.json': [issue(1)] });
  const wrong = [
    'plan',
    'plan --issues - --labels -',
    'plan --issues issues.json --now today',
    'claim 1 --issues issues.json',
    'claim 1 --as a --issues issues.json --evidence plan',
    'claim 1 --as a --issues issues.json --lease 0',
    'claim 1 --as a --issues issues.json --receipts=',
  ];
  assert.equal(
    wrong.filter((line) => folder.run(`work ${line}`).status !== 2),
    [],
  );
  assert.match(folder.run('work claim 1 --as a --issues issues.json').json.diagnostics[0].help, '--receipts');
  assert.equal(folder.run('work claim 1 --as a --issues issues.json --receipts r').json.missing, [
    'branch',
    'base_commit',
  ]);
});

test.run();
