import type { CommandOutput } from '../../../cli/command.js';
import { section, sections } from '../../../cli/views/columns.js';
import type { CoverageRow } from '../core/admit/matrix.js';
import type { AdmitReport } from '../io/admit.js';

export function showAdmission({
  ok,
  root,
  diagnostics,
  graph: _graph,
  ...fields
}: AdmitReport): CommandOutput {
  const { gates, coverage, serialised } = fields;
  const wasJudged = gates.some(({ result }) => result !== 'skipped');
  const lines = sections(
    section('Gates', wasJudged ? gates.map(({ gate, result }) => [gate, result]) : []),
    section(
      'Coverage',
      coverage.map((row) => [row.criterion, row.mandatory ? 'mandatory' : 'optional', coversOf(row)]),
    ),
    section(
      'Serialised, because their scopes overlap',
      serialised.map((group) => [group.join(', ')]),
    ),
  );
  return { report: { ok, root, diagnostics }, fields, lines, summary: summarise(fields) };
}

function coversOf({ covered_by, supported_by }: CoverageRow): string {
  const support = supported_by.length > 0 ? ` (not counted: ${supported_by.join(', ')})` : '';
  return `${covered_by.join(', ') || 'uncovered'}${support}`;
}

function summarise({
  admitted,
  applied,
  graph_version,
  outcome,
}: Pick<AdmitReport, 'admitted' | 'applied' | 'graph_version' | 'outcome'>): string {
  if (applied) return `Admitted, and applied as graph version ${graph_version}`;
  if (admitted) return 'Admitted, but not applied without --apply';
  return outcome === null ? 'Not admitted' : `Not admitted, with the outcome ${outcome}`;
}
