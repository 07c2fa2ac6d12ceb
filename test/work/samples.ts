import * as assert from 'uvu/assert';
import { runAct } from '../../tools/engines/work/io/act.js';
import { work } from '../../tools/index.js';
import { scratch } from '../support/scratch.js';

export const NOW = '2030-01-01T00:00:00Z';
export const LATER = '2030-01-01T03:00:00Z';
export const CLOSED = { state: 'CLOSED', stateReason: 'COMPLETED' };

export function payload(number, changes = {}) {
  return {
    objective: `Do part ${number}`,
    parent_issue: null,
    standalone_rationale: 'It is small',
    dependencies: [],
    required_labels: [],
    execution_surface: 'codex-local-repo-executor',
    risk_class: 'routine-docs',
    parallelism_class: 'safe-parallel',
    allowed_files_or_domains: [`src/p${number}/**`],
    forbidden_zones: [],
    validation_commands: ['npm test'],
    acceptance_criteria: ['It works'],
    closeout_receipt_requirements: ['merge_commit'],
    approval_gates: [],
    lock_lease: null,
    retry_policy: 'Once',
    rollback_expectations: 'Revert it',
    ...changes,
  };
}

export const block = (value) => `\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\`\n`;

/** As `gh issue list` gives it. */
export function issue(number, changes = {}, fields = {}) {
  return {
    number,
    title: `Part ${number}`,
    state: 'OPEN',
    stateReason: '',
    url: `https://github.com/example/shop/issues/${number}`,
    labels: [],
    comments: [],
    blockedBy: [],
    parent: null,
    subIssues: [],
    body: `Context.\n\n${block(payload(number, changes))}`,
    ...fields,
  };
}

export const scope = (...entries) => ({ allowed_files_or_domains: entries });
export const needs = (ref, kind = 'blocking') => ({ dependencies: [{ kind, ref }] });
export const childOf = (number) => ({ parent_issue: number });

export function lock(number, changes = {}) {
  const held = { lock_id: `lock-${number}`, work_item_id: `#${number}`, claimed_by: 'first' };
  const where = { execution_surface: 'codex-local-repo-executor', branch: 'topic', base_commit: '1a2b3c4' };
  const lease = { claimed_at: NOW, lease_expires_at: '2030-01-01T02:00:00Z', stale_after_minutes: 120 };
  return { lock_lease: { ...held, ...where, ...lease, renewal_count: 0, state: 'claimed', ...changes } };
}

const bare = scratch();
export const optionsFor = (issues, options = {}) => ({ cwd: bare.root, now: NOW, issues, ...options });

export async function planOf(issues, options) {
  const plan = await work.plan(optionsFor(issues, options));
  assert.ok(plan.ok, plan.diagnostics[0]?.message);
  return plan;
}

/** Each entry of a plan with its `list`, in the order of the ids. */
export function entriesOf({ lanes, active, closed }) {
  return Object.entries({ ...lanes, active, closed })
    .flatMap(([list, entries]) => entries.map((entry) => ({ ...entry, list })))
    .sort((left, right) => left.id.localeCompare(right.id, 'en', { numeric: true }));
}

export const listsOf = (plan) =>
  entriesOf(plan)
    .map(({ list }) => list)
    .join(' ');
export const codesOf = ({ diagnostics }, severity = 'error') => [
  ...new Set(diagnostics.filter((one) => one.severity === severity).map(({ code }) => code)),
];

/** A real repository with an owner, in which acts run in this process. */
export function clone(issues, files = {}) {
  const folder = scratch({ 'normark.yaml': 'work: { owners: [boss] }\n', ...files }).committed();
  const team = {
    ...folder,
    issues,
    act(line, actor, { evidence = {}, ...options } = {}) {
      const [action, id, name] = line.split(' ');
      const request = {
        id,
        actor,
        act: { action, state: name, gate: name },
        evidence: Object.entries(evidence),
      };
      return runAct({ cwd: folder.root, now: NOW, issues: team.issues, ...request, ...options }, {});
    },
    /** Acts with whatever evidence is asked for. */
    async force(line, actor, options = {}) {
      const asked = await team.act(line, actor, options);
      const evidence = Object.fromEntries(asked.missing.map((key) => [key, 'given']));
      const done = asked.ok ? asked : await team.act(line, actor, { ...options, evidence });
      assert.ok(done.ok, done.diagnostics[0]?.message);
      return done;
    },
    plan: (options) => planOf(team.issues, { cwd: folder.root, ...options }),
  };
  return team;
}

export const posted = ({ comment }, login = 'boss', authorAssociation = 'MEMBER') => ({
  author: { login },
  authorAssociation,
  body: comment,
});
