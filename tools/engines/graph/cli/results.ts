import type { CommandOutput } from '../../../cli/command.js';
import { section, sections } from '../../../cli/views/columns.js';
import { count, quoteAll } from '../../../diagnostics/wording.js';
import type { Report } from '../../../project/runs/report.js';
import type { NodeSummary, Summary } from '../core/log/summary.js';
import type { Checked, Replayed } from '../core/operations.js';
import type { Recorded } from '../core/record.js';
import type { ActivateReport } from '../io/activate.js';

const FAULTY = 'The graph cannot be used';

export function showCheck({ ok, root, diagnostics, ...fields }: Report & Checked): CommandOutput {
  const { graph_version: version, counts } = fields;
  const summary = ok
    ? `Checked graph version ${version}: ${count(counts.nodes, 'node')}, ${count(counts.relations, 'relation')}`
    : FAULTY;
  return { report: { ok, root, diagnostics }, fields, summary };
}

export function showActivation({
  ok,
  root,
  diagnostics,
  graph: _graph,
  ...fields
}: ActivateReport): CommandOutput {
  const { activated, graph_version: version } = fields;
  const done = activated.length > 0 ? `Activated ${quoteAll(activated)}` : 'Already active';
  return {
    report: { ok, root, diagnostics },
    fields,
    summary: ok ? `${done}, at graph version ${version}` : 'Nothing was activated',
  };
}

export function showRecord({ ok, root, diagnostics, ...fields }: Report & Recorded): CommandOutput {
  const [first, last] = [fields.recorded[0]?.seq, fields.recorded.at(-1)?.seq];
  const done = first === last ? `Recorded event ${first}` : `Recorded events ${first} to ${last}`;
  const undone = ok ? 'Nothing new was recorded' : 'Nothing was recorded';
  return { report: { ok, root, diagnostics }, fields, summary: first === undefined ? undone : done };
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
