import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runDraft } from '../../tools/engines/work/io/questions.js';
import { check, work } from '../../tools/index.js';
import { scratch } from '../support/scratch.js';
import {
  block,
  CLOSED,
  clone,
  codesOf,
  issue,
  listsOf,
  needs,
  optionsFor,
  payload,
  planOf,
} from './samples.js';

const { objective, allowed_files_or_domains, acceptance_criteria, ...DEFAULTS } = payload(1, {
  forbidden_zones: ['keys/'],
});
const SHORT = { objective, allowed_files_or_domains, acceptance_criteria };
const configured = (defaults) =>
  scratch({ 'normark.yaml': JSON.stringify({ work: { owners: ['boss'], defaults } }, null, 2) });
const cwd = configured(DEFAULTS).root;
const saying = (body, number = 1) => issue(number, {}, { body });
const draftOf = (body, options = { cwd }) => runDraft(optionsFor([saying(body)], { id: 1, ...options }));

test('defaults fill what a payload leaves out, and nothing that it has, nor an issue without one', async () => {
  const forbiddenWith = async (fields) =>
    (await work.brief(optionsFor([saying(block({ ...SHORT, ...fields }))], { cwd, id: 1 }))).scope.forbidden;
  assert.equal([await forbiddenWith({}), await forbiddenWith({ forbidden_zones: [] })], [['keys/'], []]);
  const issues = [
    saying(block({ ...SHORT, risk_clas: 'high-risk' })),
    saying('Slow.', 2),
    saying(block({ objective }), 3),
  ];
  assert.is(listsOf(await planOf(issues, { cwd })), 'owner owner owner');
});

test('a form needs only the fields that have no default, and a skipped answer takes the default', async () => {
  const form =
    '### Objective\n\nSum\n\n### Allowed files or domains\n\nsrc\n\n### Acceptance criteria\n\nIt sums\n\n### Forbidden zones\n\n';
  const forbiddenBy = async (answer) =>
    (await work.brief(optionsFor([saying(form + answer)], { cwd, id: 1 }))).scope.forbidden;
  assert.equal([await forbiddenBy('_No response_'), await forbiddenBy('none')], [['keys/'], []]);
  assert.match((await work.template({ cwd })).markdown, '\n# forbidden_zones: ["keys/"]\n');
});

test('a slip in the defaults is reported once, at its line, by `plan` and by `check`', async () => {
  for (const slip of [
    { risk_clas: 'governance' },
    { risk_class: 'mild' },
    { forbidden_zones: ['/etc'] },
    { dependencies: [{ kind: 'blocking' }] },
  ]) {
    const { root } = configured(slip);
    const { diagnostics } = await work.plan(optionsFor([issue(1), issue(2)], { cwd: root }));
    assert.equal(
      diagnostics.map(({ code, file, line }) => [code, file, line > 6]),
      [['config-invalid', 'normark.yaml', true]],
    );
    assert.ok(codesOf(await check({ cwd: root })).includes('config-invalid'));
  }
});

test('adopting defaults voids no approval of a whole payload', async () => {
  const team = clone([
    issue(1, { risk_class: 'high-risk', parent_issue: 2, standalone_rationale: undefined }),
    issue(2),
  ]);
  await team.force('approve 1 high-risk', 'boss');
  team.write('normark.yaml', JSON.stringify({ work: { owners: ['boss'], defaults: DEFAULTS } }));
  assert.ok((await team.plan()).lanes.gated[0].approved);
});

for (const [body, paths] of [
  [
    'See `src/a.ts:12:3`, (docs/api/) and **lib/*.js**; also ./b/c.py.',
    ['src/a.ts', 'docs/api/', 'lib/*.js', 'b/c.py'],
  ],
  ['Update `README.md`, `app/[id]/page.tsx` and `src/**`.', ['README.md', 'app/[id]/page.tsx', 'src/**']],
  [
    'Read and/or write `application/json` in Node.js, `total.ts`, `origin/main`, `@scope/a.js`, 1/2.5, React/Next.js',
    undefined,
  ],
  [
    'https://example.com/a/b.html, example.com/a.html, /etc/a.conf, ../a/b.ts, node_modules/a/b.js',
    undefined,
  ],
  [
    'Fix a/b.ts. Do not touch `pay/`.\n\n## Out of scope\n\n- c/d.ts\n\n## Notes\n\ne/f.ts',
    ['a/b.ts', 'e/f.ts'],
  ],
  ['Out of scope:\n- c/d.ts\n- pay/\n\nFix a/b.ts w/ care, as .git/hooks/ shows.', ['a/b.ts']],
  ['- These must not be changed:\n  - c/d.ts\n- Fix a/b.ts', ['a/b.ts']],
  ['## Non-goals\n### Server\n- c/d.ts\n\n**Client**\ne/f.ts\n## Files\na/b.ts', ['a/b.ts']],
  ['Please do not touch\n`pay/` for this.\nFix a/b.ts\n\nNot in scope: c/d.ts', ['a/b.ts']],
  ['```\nat a/b.ts:1\n```\n> c/d.ts\n<!-- e/f.ts -->', undefined],
])
  test(`the scope of ${JSON.stringify(body)}`, async () => {
    const draft = await draftOf(body);
    assert.equal(
      [draft.payload.allowed_files_or_domains, draft.missing.includes('allowed_files_or_domains')],
      [paths, !paths],
    );
  });

for (const [body, refs] of [
  ['**Depends on:** #2 (the store), #3/#4 and PR #5. Blocks #6', '#2 #3 #4 #5'],
  ['## Blocked by\r\n\r\n- #2: follows #9\r\n- [ ] #3\r\n\r\n## Related\r\n\r\n- #4', '#2 #3'],
  ['Depends-on: #2\nBlocked-By: #3\n\n| Depends on | #4 |', '#2 #3 #4'],
  ['It depends on the new `Store` type (#2). It requires care. See (#3). Blocked by nothing (#4)', '#2'],
  ['## Dependencies\n- The store (#2)\n- Blocks the mailer (#3)\n- Related work (#4)', '#2'],
  ['Blocked by [#2](https://github.com/example/shop/issues/2) and example/bank#7', '#2 example/bank#7'],
  [
    'No longer depends on #2. Not blocked by #3. #4 depends on #5. ~~Depends on #6~~ `depends on #7` Depends on #1',
    '',
  ],
])
  test(`the dependencies of ${JSON.stringify(body)}`, async () => {
    assert.is(((await draftOf(body)).payload.dependencies ?? []).map(({ ref }) => ref).join(' '), refs);
  });

test('criteria come from their own list, or else from the check boxes that are no pledges', async () => {
  const criteriaOf = async (body) => (await draftOf(body)).payload.acceptance_criteria;
  assert.equal(
    await criteriaOf('- [x] I have searched\n- [X] It sums \n* [ ] I can pay\n- [ ] #4\n- a note'),
    ['It sums', 'I can pay'],
  );
  assert.equal(await criteriaOf('- [ ] Look\n\n### Acceptance criteria\n\n1. It sums\n\n### Notes\n- None'), [
    'It sums',
  ]);
});

for (const [body, criteria] of [
  [
    '- [ ] It sums, unless\n      the cart is empty\n- [ ] It rounds\nThanks',
    ['It sums, unless the cart is empty', 'It rounds'],
  ],
  ['Success Criteria:\n- It sums\n\nNotes:\n- None', ['It sums']],
  [
    '## Done when\n\n**First:**\n- It sums\n### Then\n- It rounds\n## Notes\n- None',
    ['It sums', 'It rounds'],
  ],
  ['Slow.\n**Done when:** it sums\nin a second.', ['it sums in a second.']],
  ['The last try did not meet the acceptance criteria:\n- It crashed', undefined],
])
  test(`the criteria of ${JSON.stringify(body)}`, async () => {
    assert.equal((await draftOf(body)).payload.acceptance_criteria, criteria);
  });

test('a class that comes from the defaults is no mismatch', async () => {
  const plan = await planOf([saying(block(SHORT)), saying(block(SHORT), 2)], { cwd });
  assert.equal([listsOf(plan), codesOf(plan, 'warning')], ['serial serial', []]);
});

test('a draft counts only once it is pasted, and only if it lacks nothing', async () => {
  const placeWith = async (body, options) =>
    listsOf(await planOf([saying(`${body}\n\n${(await draftOf(body, options)).block}`)], options));
  const whole = 'Part of #9.\n\n- [ ] `docs/*.md` has "```": #yes';
  assert.equal(
    [await placeWith(whole, { cwd }), await placeWith('- [ ] It sums', { cwd }), await placeWith(whole, {})],
    ['parallel', 'owner', 'owner'],
  );
  assert.ok((await draftOf(whole, {})).missing.includes('risk_class'));
  assert.equal(codesOf(await runDraft(optionsFor([issue(1)], { id: 1 }))), ['item-unready']);
});

test('the plan lists first the drafts that lack least and wait for nothing', async () => {
  const bodies = ['Slow.', 'a/b.ts', 'a/b.ts, depends on #1\n- [ ] It sums', 'a/b.ts\n- [ ] It sums'];
  const { nearest } = await planOf(
    bodies.map((body, index) => saying(body, index + 1)),
    { cwd },
  );
  assert.equal(
    nearest.map(({ id }) => id),
    ['#4', '#3', '#2'],
  );
});

test('an open dependency that stands only in prose, or in a blocker, is a warning', async () => {
  const warned = async (changes, other) => {
    const plan = await planOf([
      saying(`Intro\n\nDepends on #2.\n\n${block(payload(1, changes))}`),
      issue(2, {}, other),
    ]);
    return plan.diagnostics.filter(({ code }) => code === 'dependency-prose').map(({ line }) => line);
  };
  assert.equal(
    [await warned({}), await warned(needs(2, 'informational')), await warned({}, CLOSED)],
    [[3], [], []],
  );
  const team = clone([issue(1), issue(2)]);
  for (const line of ['claim 1', 'move 1 agent-working']) await team.force(line, 'a');
  const evidence = {
    blocker: 'Needs #2',
    affected_criteria: 'All',
    required_actor: 'a',
    unblock_condition: 'A merge',
  };
  await team.force('move 1 blocked', 'a', { evidence });
  assert.equal(codesOf(await team.plan(), 'warning'), ['dependency-prose']);
});

test.run();
