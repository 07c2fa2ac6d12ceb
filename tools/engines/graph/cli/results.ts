import type { CommandOutput } from '../../../cli/command.js';
import { section, sections } from '../../../cli/views/columns.js';
import { count } from '../../../diagnostics/wording.js';
import type { Report } from '../../../project/runs/report.js';
import type { NodeSummary, Summary } from '../core/log/summary.js';
import type { Checked, Replayed, Scheduled } from '../core/operations.js';

const FAULTY = 'The graph cannot be used';

export function showCheck({ ok, root, diagnostics, ...fields }: Report & Checked): CommandOutput {
  const { graph_version: version, counts } = fields;
  const summary = ok
    ? `Checked graph version ${version}: ${count(counts.nodes, 'node')}, ${count(counts.relations, 'relation')}`
    : FAULTY;
  return { report: { ok, root, diagnostics }, fields, summary };
}

export function showSchedule({ ok, root, diagnostics, ...fields }: Report & Scheduled): CommandOutput {
  const { proposed, waiting, acceptable, outcomes, graph_version: version } = fields;
  const reasons = waiting.flatMap(({ action, node, reasons: all }) =>
    all.map(({ code, message }, index) => [
      index === 0 ? action : '',
      index === 0 ? node : '',
      `${code}: ${message}`,
    ]),
  );
  return {
    report: { ok, root, diagnostics },
    fields,
    get lines() {
      return sections(
        section(
          'Proposed',
          proposed.map(({ action, node, executor }) => [action, node, executor]),
        ),
        section(
          'Ready for RESULT_ACCEPTED',
          acceptable.map((node) => [node]),
        ),
        section('Waiting', reasons),
        section(
          'At a guard',
          outcomes.map(({ node, outcome, message }) => [node, outcome, message]),
        ),
      );
    },
    summary: ok
      ? `${proposed.length} proposed and ${waiting.length} waiting, at graph version ${version}`
      : 'Nothing was scheduled',
  };
}

export function showReplay({ ok, root, diagnostics, ...fields }: Report & Replayed): CommandOutput {
  const { state, next_seq: next } = fields;
  return {
    report: { ok, root, diagnostics },
    fields,
    get lines() {
      return state ? describeState(state) : [];
    },
    summary: next === null ? FAULTY : `Replayed ${count(next - 1, 'event')}`,
  };
}

function describeState({ nodes, attempts, executors, resources, budgets, timers }: Summary): string[] {
  return sections(
    section(
      'Nodes',
      nodes.map((node) => [node.id, node.state, describeResult(node)]),
    ),
    section(
      'Live attempts',
      attempts
        .filter(({ live }) => live)
        .map(({ id, state, action, node, executor }) => [id, state, action, node, executor]),
    ),
    section(
      'Executors',
      executors.map(({ id, status, live, concurrency }) => [id, status, `${live} of ${concurrency} in use`]),
    ),
    section(
      'Resources',
      resources.map(({ id, used, capacity }) => [id, `${used} of ${capacity} in use`]),
    ),
    section(
      'Budgets',
      budgets.map(({ id, units, spent, committed }) => [
        id,
        `${spent} spent and ${committed} committed, of ${units}`,
      ]),
    ),
    section(
      'Scheduled timers',
      timers.filter(({ status }) => status === 'scheduled').map(({ id }) => [id]),
    ),
  );
}

function describeResult({ result, failures }: NodeSummary): string {
  const marks = (['validated', 'reviewed', 'published'] as const).filter((mark) => result?.[mark]);
  const facts =
    result?.stale_because === undefined ? ['fresh', ...marks] : [`stale, as ${result.stale_because}`];
  return [
    result && `result ${result.version}: ${facts.join(', ')}`,
    failures > 0 && count(failures, 'failure'),
  ]
    .filter(Boolean)
    .join('; ');
}
