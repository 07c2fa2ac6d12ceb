import type { CommandOutput } from '../../../cli/command.js';
import { section, sections } from '../../../cli/views/columns.js';
import { count, quoteAll } from '../../../diagnostics/wording.js';
import type { Report } from '../../../project/runs/report.js';
import type { Scheduled } from '../core/operations.js';
import type { Schedule } from '../core/schedule/schedule.js';

export function showSchedule({ ok, root, diagnostics, ...fields }: Report & Scheduled): CommandOutput {
  const { proposed, inactive, graph_version: version } = fields;
  const folded = new Set(inactive);
  const waiting = fields.waiting.filter(({ node }) => !folded.has(node));
  const counts =
    inactive.length > 0
      ? `${proposed.length} proposed, ${waiting.length} waiting and ${inactive.length} inactive`
      : `${proposed.length} proposed and ${waiting.length} waiting`;
  return {
    report: { ok, root, diagnostics },
    fields,
    get lines() {
      return describe({
        ...fields,
        waiting,
        outcomes: fields.outcomes.filter(({ node }) => !folded.has(node)),
      });
    },
    summary: ok ? `${counts}, at graph version ${version}` : 'Nothing was scheduled',
  };
}

function describe({ proposed, acceptable, held_back, waiting, outcomes, inactive }: Schedule): string[] {
  const reasons = waiting.flatMap(({ action, node, reasons: all }) =>
    all.map(({ code, message }, index) => [
      index === 0 ? action : '',
      index === 0 ? node : '',
      `${code}: ${message}`,
    ]),
  );
  return sections(
    section(
      'Proposed',
      proposed.map(({ action, node, executor }) => [action, node, executor]),
    ),
    section(
      'Ready for RESULT_ACCEPTED',
      acceptable.map((node) => [node]),
    ),
    section(
      'Held back from acceptance',
      held_back.map(({ node, message }) => [node, message]),
    ),
    section('Waiting', reasons),
    section(
      'At a guard',
      outcomes.map(({ node, outcome, message, awaits }) => [
        node,
        outcome,
        awaits ? `${message} (awaits ${awaits})` : message,
      ]),
    ),
    section(
      'Waiting for `normark graph activate`',
      inactive.length > 0 ? [[`${count(inactive.length, 'node')}: ${quoteAll(inactive)}`]] : [],
    ),
  );
}
