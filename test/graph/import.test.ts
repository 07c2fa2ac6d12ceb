import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GRAPH_RISK_FLOOR_VALUES } from '../../generated/spec/graph-import.js';
import { WORK_RISK_VALUES } from '../../generated/spec/work-payload.js';
import * as graphs from '../../tools/engines/graph/api.js';
import { plan } from '../../tools/engines/work/api.js';
import { settings } from '../support/random.js';
import { scratch } from '../support/scratch.js';
import { BOT, numbered } from './samples.js';

const DONE = { state: 'CLOSED', stateReason: 'COMPLETED' };
const DROPPED = { state: 'CLOSED', stateReason: 'NOT_PLANNED' };
const needs = (kind, ...refs) => ({ dependencies: refs.map((ref) => ({ kind, ref })) });

function issue(number, fields = {}, record = {}) {
  const payload = {
    objective: `Deliver part ${number}`,
    parent_issue: null,
    standalone_rationale: 'It stands alone',
    dependencies: [],
    required_labels: [],
    execution_surface: 'codex-local-repo-executor',
    risk_class: 'routine-docs',
    parallelism_class: 'safe-parallel',
    allowed_files_or_domains: ['docs/**'],
    forbidden_zones: [],
    validation_commands: ['npm test'],
    acceptance_criteria: ['It is there'],
    closeout_receipt_requirements: ['merge_commit'],
    approval_gates: [],
    lock_lease: null,
    retry_policy: 'Once',
    rollback_expectations: 'Revert it',
    ...fields,
  };
  const body = `\`\`\`json\n${JSON.stringify(payload)}\n\`\`\``;
  const links = {
    url: `https://example.com/a/b/issues/${number}`,
    blockedBy: [],
    parent: null,
    subIssues: [],
  };
  const open = { state: 'OPEN', stateReason: '', labels: [], comments: [] };
  return { number, title: `Part ${number}`, body, ...open, ...links, ...record };
}

function imported(issues, files = {}) {
  const result = scratch({ 'issues.json': issues, ...files }).run('graph import --issues issues.json');
  const { nodes, relations } = result.json.graph;
  return {
    ...result,
    contracts: Object.fromEntries(nodes.map(({ id, contract }) => [id, contract])),
    ties: relations.map(
      ({ from, type, to, mandatory }) => `${from} ${type} ${to}${mandatory === false ? '?' : ''}`,
    ),
  };
}

test('what is printed is a graph that passes, even when there are warnings and the text is awkward', () => {
  const title = 'a\u202eb \u009b ##[x] \ufffd "字"';
  const folder = scratch({ 'issues.json': [issue(1), issue(2, {}, { title, body: 'No payload' })] });
  const { status, stdout, stderr } = folder.text('graph import --issues issues.json');
  assert.is(status, 0);
  assert.match(stderr, /import-inexact: for #2, no payload.*Imported 2 nodes and 0 relations: 1 warning/s);
  assert.equal(
    JSON.parse(stdout).nodes.map(({ goal, lifecycle_state: state }) => [goal, state]),
    [
      ['Deliver part 1', 'PROPOSED'],
      [title, 'PROPOSED'],
    ],
  );
  assert.is(folder.text('graph check -', { input: stdout }).status, 0);
  assert.is(folder.text('graph import --issues issues.json --strict').status, 1);
});

test('parents, waits and supersessions become relations, and waits outside the graph become conditions', () => {
  const { json, ties, contracts } = imported([
    issue(1),
    issue(2, { parent_issue: 1 }, DONE),
    issue(3, { parent_issue: 2, ...needs('blocking', 2, 4, 8, 99, 'other/repository#1') }),
    issue(4, { parent_issue: 5, ...needs('informational', 3) }, { parent: { number: 1 } }),
    issue(5, needs('sequencing', 6), { blockedBy: [{ number: 7 }] }),
    issue(6, needs('supersession', 7, 8)),
    issue(7, {}, { sub_issues_summary: { total: 1, completed: 0 } }),
    issue(8, {}, DROPPED),
  ]);
  assert.equal(
    json.diagnostics.map(({ message }) => message.split(' stops')[0]),
    ['for #4, `record-uncertain`', 'for #7, `superseded`'],
  );
  assert.equal(ties, [
    '#3 CHILD_OF #1?',
    '#3 DEPENDS_ON #4',
    '#4 CHILD_OF #1',
    '#5 DEPENDS_ON #6',
    '#5 DEPENDS_ON #7',
    '#5 DEPENDS_ON #4',
    '#6 SUPERSEDES #7',
    '#1 INTEGRATES #1',
  ]);
  assert.equal(Object.keys(contracts), ['#1', '#3', '#4', '#5', '#6', '#7']);
  assert.equal(
    [contracts['#3'].dependency_conditions, contracts['#7'].dependency_conditions],
    [
      ['#8 is complete', '#99 is complete', 'other/repository#1 is complete'],
      ['all sub-issues of #7 are complete', 'superseded is settled for #7'],
    ],
  );
});

test('each risk class has its floor, and a protected surface or an unread payload is critical', () => {
  assert.equal(GRAPH_RISK_FLOOR_VALUES, WORK_RISK_VALUES);
  const { contracts } = imported([
    ...WORK_RISK_VALUES.map((risk, index) => issue(index + 1, { risk_class: risk })),
    issue(6, { allowed_files_or_domains: ['.github/workflows/test.yml'] }),
    issue(7, { allowed_files_or_domains: ['../outside'] }),
  ]);
  assert.equal(
    Object.values(contracts).map((contract) => contract.risk_classification),
    ['LOW', 'MEDIUM', 'HIGH', 'HIGH', 'CRITICAL', 'CRITICAL', 'CRITICAL'],
  );
});

test("what needs the owner still does, and a stranger's payload gives no contract", () => {
  const asking = {
    ...needs('owner-decision', 9),
    approval_gates: ['Which colour?'],
    execution_surface: 'insufficient-execution-surface',
    forbidden_zones: ['src/'],
  };
  const { json, contracts } = imported(
    [
      issue(1, asking, { author: { login: 'ada' } }),
      issue(2, {}, { author: { login: 'visitor' } }),
      issue(3, { parallelism_class: 'owner-decision-required' }, { author: { login: 'ada' } }),
    ],
    { 'normark.yaml': 'work: { owners: [ada], trusted: [] }' },
  );
  const { decisions, permissions, inherited_invariants: invariants } = contracts['#1'];
  assert.equal(
    [decisions.map(({ id }) => id), permissions, invariants[0].forbidden_scope],
    [['which-colour', 'question in #9'], ['insufficient-execution-surface'], ['src/']],
  );
  assert.equal(contracts['#2'].owned_scope, []);
  assert.equal(contracts['#3'].decisions, [{ id: 'go-ahead', kind: 'owner-decision' }]);
  assert.equal(json.graph.authorities[0], { actor: 'ada', node: '#1' });
});

test('a deadlock fails at its issue, a loss warns, and a broken export prints no graph', () => {
  const circle = imported([issue(1), issue(2, { parent_issue: 1, ...needs('blocking', 1) })]);
  assert.equal([circle.status, circle.found], [1, ['#2:1 dependency-cycle']]);
  const lossy = imported([
    issue(1, { parent_issue: 9 }),
    ...[2, 3].map((one) => issue(one, needs('supersession', 1))),
  ]);
  assert.equal([lossy.status, lossy.found.length, lossy.ties], [0, 3, ['#2 SUPERSEDES #1']]);
  const { status, stdout, stderr } = scratch().text('graph import --issues -', { input: '[{"number":' });
  assert.equal([status, stdout], [1, '']);
  assert.match(stderr, /export-invalid/);
});

test('the scheduler proposes nothing that a claim would be refused for, until the log says otherwise', async () => {
  const own = (number, fields) =>
    issue(number, { allowed_files_or_domains: [`part${number}/**`], ...fields });
  const issues = [
    own(1),
    own(2, { allowed_files_or_domains: ['part1/a.md'] }),
    own(3, { required_labels: ['ready'] }),
    own(4, { parallelism_class: 'serial-required' }),
    own(5, { parallelism_class: 'serial-required' }),
    own(6),
  ];
  const folder = scratch({ 'issues.json': issues }).committed();
  assert.is(folder.run('work claim 1 --as ada --issues issues.json').status, 0);
  const { graph: draft, diagnostics } = folder.run('graph import --issues issues.json').json;
  assert.equal(
    diagnostics.map(({ message }) => message.split(' ').slice(0, 6).join(' ')),
    ['for #1, #2, a live claim', 'for #3, `label-missing` stops a claim,', 'for #4, #5, the serial group'],
  );
  const { graph } = await graphs.activate({ graph: draft, node: draft.nodes.map(({ id }) => id) });
  const proposedAfter = async (...conditions) => {
    const recorded = conditions.map((condition) => ({ type: 'CONDITION_RECORDED', condition, holds: true }));
    const { proposed } = await graphs.schedule({ graph, events: numbered([BOT, ...recorded]) });
    return proposed.map(({ node }) => node);
  };
  assert.equal(await proposedAfter(), ['#4', '#6']);
  assert.equal(await proposedAfter('the claim on #1 has ended', 'label-missing is settled for #3'), [
    '#1',
    '#3',
    '#4',
    '#6',
  ]);
});

const SIZE = 7;
const part = fc.record({
  parent: fc.nat(SIZE),
  blockers: fc.uniqueArray(fc.integer({ min: 1, max: SIZE + 1 }), { maxLength: 1 }),
  record: fc.constantFrom({}, {}, {}, DONE, DROPPED),
});

const hasDroppedChild = (parts) =>
  parts.some(({ parent, record }, index) => record === DROPPED && parent % (index + 1) > 0);

test('once activated, a node waits for others just when the work engine blocks its issue', async () => {
  const { root: cwd } = scratch();
  const property = fc.asyncProperty(fc.array(part, { minLength: SIZE, maxLength: SIZE }), async (parts) => {
    const issues = parts.map(({ parent, blockers, record }, index) =>
      issue(
        index + 1,
        { parent_issue: parent % (index + 1) || null, ...needs('blocking', ...blockers) },
        record,
      ),
    );
    const { ok, graph } = await graphs.importIssues({ cwd, issues });
    fc.pre(ok);
    for (const node of graph.nodes) node.lifecycle_state = 'ACTIVE';
    const { waiting, diagnostics } = await graphs.schedule({ graph, events: numbered([BOT]) });
    const blocked = waiting.filter(({ reasons }) => reasons.some(({ stage }) => stage === 'logical'));
    const { lanes } = await plan({ cwd, issues });
    assert.equal(diagnostics, []);
    // Children inherit their parent's condition even if it is about one of their own, which no issue does.
    const expected = lanes.blocked.map(({ id }) => id);
    const isExcused = ({ node, reasons }) =>
      !expected.includes(node) &&
      reasons.some(({ code }) => code === 'condition-unmet') &&
      hasDroppedChild(parts);
    assert.equal(
      blocked
        .filter((one) => !isExcused(one))
        .map(({ node }) => node)
        .sort(),
      expected.sort(),
    );
  });
  await fc.assert(property, settings(60));
});

test.run();
