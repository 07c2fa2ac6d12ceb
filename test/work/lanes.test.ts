import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { work } from '../../tools/index.js';
import { scratch } from '../support/scratch.js';
import {
  block,
  CLOSED,
  childOf,
  codesOf,
  entriesOf,
  issue,
  LATER,
  listsOf,
  lock,
  needs,
  optionsFor,
  payload,
  planOf,
  scope,
} from './samples.js';

const link = (number, state = 'OPEN') => ({
  number,
  state,
  url: `https://github.com/example/shop/issues/${number}`,
});

/** The issues, the list that each goes to, and the errors of `lint`. */
const CASES = {
  'a forbidden zone takes a protected surface out of a scope': [
    [
      issue(1, scope('**/*.yml')),
      issue(2, { ...scope('**/*.toml'), forbidden_zones: ['.github/', 'generated'] }),
    ],
    'gated parallel',
  ],
  'a misspelt protected surface opens no gate': [
    [issue(1, scope('surface:relase'))],
    'owner',
    'scope-invalid',
  ],
  'a declared class only tightens': [
    ['serial-required', 'owner-decision-required', 'high-risk-gated', 'blocked-by-dependency'].map(
      (declared, index) => issue(index + 1, { parallelism_class: declared }),
    ),
    'serial owner gated parallel',
  ],
  'a blocker outranks a question, and a question a collision': [
    [
      issue(1, { ...needs(3), approval_gates: ['legal'] }),
      issue(2, { ...scope('src/p3'), approval_gates: ['legal'] }),
      issue(3),
    ],
    'blocked owner parallel',
  ],
  'an item that cannot be claimed collides with nothing': [
    [issue(1, { ...needs(2), ...scope('src') }), issue(2)],
    'blocked parallel',
  ],
  'an insufficient surface goes to the owner': [
    [issue(1, { execution_surface: 'insufficient-execution-surface' })],
    'owner',
  ],
  'a duplicate delivers nothing, and a closing with no reason does': [
    [
      issue(1, needs(3)),
      issue(2, needs(4)),
      issue(3, {}, { ...CLOSED, stateReason: 'DUPLICATE' }),
      issue(4, {}, { ...CLOSED, stateReason: null }),
    ],
    'blocked parallel closed closed',
    'dependency-abandoned',
  ],
  'a URL and a full name mean the local issue, but not on another host': [
    [
      issue(1, needs('https://github.com/Example/Shop/issues/4#issuecomment-1')),
      issue(2, needs('example/shop#4')),
      issue(3, needs('https://git.example.com/example/shop/issues/4')),
      issue(4, {}, CLOSED),
    ],
    'parallel parallel blocked closed',
  ],
  "GitHub's own links count": [
    [
      issue(1, {}, { blockedBy: { nodes: [link(2)], totalCount: 1 } }),
      issue(2),
      issue(3, {}, { parent: link(2) }),
    ],
    'blocked blocked parallel',
  ],
  'a cut list of blockers blocks': [
    [issue(1, {}, { blockedBy: { nodes: [link(2, 'CLOSED')], totalCount: 2 } }), issue(2, {}, CLOSED)],
    'blocked closed',
  ],
  'a grandchild inherits a blocker from outside, and none from inside': [
    [
      issue(1, needs(4)),
      issue(2, childOf(1)),
      issue(3, childOf(2)),
      issue(4),
      issue(5, needs(7)),
      issue(6, childOf(5)),
      issue(7, childOf(5)),
    ],
    'blocked blocked blocked parallel blocked parallel parallel',
  ],
  'a deadlock of sequencing blocks its members': [
    [issue(1, needs(2, 'sequencing')), issue(2, needs(1, 'sequencing')), issue(3)],
    'blocked blocked parallel',
    'dependency-cycle',
  ],
  'so does one of parents, or of one item': [
    [issue(1, childOf(2)), issue(2, childOf(1)), issue(3, needs(3))],
    'blocked blocked blocked',
    'dependency-cycle',
  ],
  'two parents are a doubt': [
    [issue(1, childOf(2), { parent: link(3) }), issue(2), issue(3)],
    'owner blocked blocked',
    'item-uncertain',
  ],
  'an abandoned item supersedes nothing': [
    [issue(1), issue(2, needs(1, 'supersession'), { ...CLOSED, stateReason: 'NOT_PLANNED' })],
    'parallel closed',
  ],
  'a malformed lock still holds its scope': [
    [issue(1, lock(1, { lease_expires_at: '2030-01-01T02:00:00' })), issue(2, scope('src/p1/a.ts'))],
    'owner blocked',
    'field-invalid',
  ],
  'a slip in the syntax of a payload loses neither its lock nor its blockers': [
    [
      issue(1, {}, { body: block(payload(1, { ...lock(1), ...needs(4) })).replace('\n}', ',\n}') }),
      issue(2, scope('src/p1/a.ts')),
      issue(3, childOf(1)),
      issue(4),
    ],
    'active blocked blocked parallel',
    'syntax-invalid',
  ],
  'a child waits while a dependency of its parent cannot be read, but not for other faults': [
    [
      issue(1, needs(5, 'blocks')),
      issue(2, childOf(1)),
      issue(3, { risk_class: 'mild' }),
      issue(4, childOf(3)),
      issue(5),
    ],
    'blocked blocked blocked parallel parallel',
    'field-invalid',
  ],
  'a path with a remark is not taken for a name': [
    [
      'package.json (scripts only)',
      '`src/**` (the API)',
      'a/** b/**',
      'a.ts b.ts',
      'My Notes/app/(shop)/**',
      'notes[ ](old)',
    ].map((entry, index) => issue(index + 1, scope(entry))),
    'owner owner owner owner parallel parallel',
    'scope-invalid',
  ],
  'a closed issue holds nothing': [
    [issue(1, lock(1), CLOSED), issue(2, scope('src/p1/a.ts'))],
    'closed parallel',
  ],
  '`done` in a lock frees no waiter while the issue is open': [
    [issue(1, lock(1, { state: 'done' })), issue(2, needs(1))],
    'closed blocked',
  ],
};

for (const [name, [issues, lists, ...errors]] of Object.entries(CASES))
  test(name, async () => {
    assert.is(listsOf(await planOf(issues)), lists);
    assert.equal(codesOf(await work.lint(optionsFor(issues))), errors);
  });

test('each lane gives what it owes', async () => {
  const issues = [
    issue(1),
    issue(2, scope('lib/**')),
    issue(3, scope('lib/a.ts')),
    issue(4, needs(1)),
    issue(5, {}, { body: '' }),
    issue(6, { risk_class: 'high-risk' }),
  ];
  const plan = await planOf(issues);
  const [parallel, , serial, blocked, owner, gated] = entriesOf(plan);
  assert.equal(parallel.reasons, [{ code: 'scope-disjoint', message: 'has `src/p1/**` to itself' }]);
  assert.equal([serial.after, serial.reasons[0].witness], [['#2'], 'lib/a.ts']);
  assert.equal([blocked.reasons[0].items, blocked.unblock], [['#1'], 'complete #1']);
  assert.equal([owner.question.endsWith('?'), owner.noGuessing.includes('guess')], [true, true]);
  assert.equal([gated.gates, gated.approved], [['high-risk'], false]);
  assert.equal(
    [plan.waves, plan.criticalPath],
    [
      [
        ['#1', '#2'],
        ['#3', '#4'],
      ],
      ['#2', '#3'],
    ],
  );
});

test('a lease is stale from its last instant, in any offset, and silence only warns', async () => {
  const lintAt = (now, changes) => work.lint(optionsFor([issue(1, lock(1, changes))], { now }));
  assert.equal(codesOf(await lintAt('2030-01-01T02:59:59+01:00')), []);
  assert.equal(codesOf(await lintAt('2030-01-01T03:00:00+01:00')), ['lease-expired']);
  const idle = await lintAt(LATER, { lease_expires_at: '2030-01-02T00:00:00Z' });
  assert.equal([idle.ok, codesOf(idle, 'warning')], [true, ['lease-idle']]);
  assert.equal(codesOf(await lintAt('2030-01-01T02:00:00')), ['usage-invalid']);
});

test("with `work.trusted`, a stranger's payload holds, parents and supersedes nothing", async () => {
  const folder = scratch({ 'normark.yaml': 'work: { trusted: [Member] }' });
  const grasping = { ...lock(1), ...scope('src'), ...childOf(2), ...needs(2, 'supersession') };
  const issues = [
    issue(1, grasping, { author: { login: 'stranger' } }),
    issue(2, {}, { author: { login: 'member' } }),
  ];
  assert.is(listsOf(await planOf(issues, { cwd: folder.root })), 'owner parallel');
});

test('`why` cites each rule, and names the far end of a chain', async () => {
  const why = await work.why(optionsFor([issue(1, needs(2)), issue(2, needs(3)), issue(3)], { id: 1 }));
  assert.equal(
    [why.lane, why.startWith, why.reasons[0].rule.file],
    ['blocked', ['#3'], 'docs/spec/work-planning.md'],
  );
  assert.equal(codesOf(await work.why(optionsFor([issue(1)], { id: 2 }))), ['item-unknown']);
});

test.run();
