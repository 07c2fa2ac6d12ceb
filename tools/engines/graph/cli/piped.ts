import { stringify } from 'yaml';
import type { CommandOutput, Format } from '../../../cli/command.js';
import { withoutControls } from '../../../cli/reporters/printable.js';
import { renderText } from '../../../cli/reporters/text.js';
import { count } from '../../../diagnostics/wording.js';
import { jsonText } from '../../../emit/output.js';
import type { Report } from '../../../project/runs/report.js';
import type { Answer } from '../../work/io/options.js';
import type { Imported } from '../core/import/import.js';
import type { Drawn } from '../core/operations.js';
import type { Proposed } from '../core/propose.js';
import { YAML_STYLE } from '../core/rewrite/layout.js';

export function showDrawing({ mermaid, ...report }: Report & Drawn, format: Format): CommandOutput {
  const result = { report, fields: { mermaid } };
  if (mermaid === null) return { ...result, summary: 'Nothing was drawn', isPiped: true };
  return format === 'text' ? pipe(mermaid.split('\n'), result) : result;
}

export function showImport({ graph, ...report }: Answer<Imported>, format: Format): CommandOutput {
  const result = { report, fields: { graph: graph ?? null } };
  if (!graph) return { ...result, summary: 'Nothing was imported', isPiped: true };
  if (format !== 'text') return result;
  const summary = `Imported ${count(graph.nodes.length, 'node')} and ${count(graph.relations.length, 'relation')}`;
  return pipe(jsonText(graph).trimEnd().split('\n').map(escapeUnprintable), { ...result, summary });
}

/** In YAML beside a YAML graph, and otherwise in JSON. */
export function showProposal(
  { proposal, ...report }: Report & Proposed,
  format: Format,
  graph: string,
): CommandOutput {
  const result = { report, fields: { proposal } };
  if (!proposal) return { ...result, summary: 'Nothing was proposed', isPiped: true };
  if (format !== 'text') return result;
  const plain = JSON.stringify(proposal);
  // Only JSON's escapes carry a control character through the reporter.
  const isYaml = /\.ya?ml$/i.test(graph) && escapeUnprintable(plain) === plain;
  const text = isYaml ? stringify(proposal, YAML_STYLE) : jsonText(proposal);
  const covers =
    proposal.criterion_coverage.length > 0 ? ', and each `child_id` under `criterion_coverage`' : '';
  const summary = `Fill in each child's \`goal\`, \`outputs\`, \`owned_scope\` and \`acceptance_criteria\`${covers}`;
  return pipe(text.trimEnd().split('\n').map(escapeUnprintable), { ...result, summary });
}

/** Standard output gets only the lines, which are meant for a file. The findings go to standard error. */
function pipe(lines: readonly string[], result: CommandOutput): CommandOutput {
  const { report } = result;
  const findings = renderText(result, report.root, false).trimEnd();
  return {
    report: { ...report, diagnostics: [] },
    lines,
    asides: findings === '' ? [] : findings.split('\n'),
  };
}

/** What the reporter would replace is written as a JSON escape, so that the value stays the same. */
function escapeUnprintable(line: string): string {
  return withoutControls(line).replace(
    /\ufffd/g,
    (_mark, offset: number) => `\\u${line.charCodeAt(offset).toString(16).padStart(4, '0')}`,
  );
}
