import { type Alert, code } from '../../checks/diff/change.js';
import type { RuleChange } from '../../checks/diff/diff.js';
import { count } from '../../diagnostics/wording.js';
import type { Compared } from '../../project/runs/diff.js';
import type { Report } from '../../project/runs/report.js';
import type { Result } from '../command.js';
import { pathFrom, repositoryTop } from '../reporters/paths.js';

const ALERTS: Readonly<Record<Alert, string>> = { trap: 'new trap', 'gate-weakened': 'weaker gate' };
/** A comment on GitHub holds 65,536 characters. */
const MOST_MARKDOWN = 60_000;

export function describeDiff(
  { changes, ...report }: Report & Compared,
  revision: string,
  cwd: string,
): Result {
  if (!changes) return { report, summary: 'Nothing was compared', markdown: ['**Nothing was compared.**'] };
  const summary = summarise(changes, revision);
  const top = repositoryTop(report.root);
  return {
    report,
    fields: { changes },
    summary,
    lines: textOf(changes, (file) => pathFrom(cwd, report.root, file)),
    markdown: [`**${summary}.**`, ...markdownOf(changes, (file) => pathFrom(top, report.root, file))],
  };
}

function summarise(changes: readonly RuleChange[], revision: string): string {
  if (changes.length === 0) return `No definition has changed in meaning since ${code(revision)}`;
  const alerts = Object.entries(ALERTS)
    .map(([alert, noun]) => [changes.filter((change) => change.alert === alert).length, noun] as const)
    .filter(([amount]) => amount > 0)
    .map(([amount, noun]) => `, ${count(amount, noun)}`);
  const breaking = changes.filter((change) => change.breaking).length || 'none';
  return `${count(changes.length, 'change')} since ${code(revision)}: ${breaking} breaking${alerts.join('')}`;
}

type PathOf = (file: string) => string;

function placeOf({ type, file, line }: RuleChange, pathOf: PathOf, style: (text: string) => string): string {
  return `${type === 'removed' ? 'was ' : ''}${style(`${pathOf(file)}:${line}`)}`;
}

function textOf(changes: readonly RuleChange[], pathOf: PathOf): string[] {
  return changes.flatMap((change, index) => {
    const { definition, breaking, alert, message } = change;
    const isFirst = changes[index - 1]?.definition !== definition;
    const label = (breaking ? 'breaking' : change.type).padEnd(8);
    const line = `  ${label}  ${alert === 'gate-weakened' ? `${ALERTS[alert]}: ` : ''}${message}`;
    return [
      ...(isFirst ? [...(index > 0 ? [''] : []), definition] : []),
      `${line} (${placeOf(change, pathOf, String)})`,
    ];
  });
}

/** The gravest first, so that a list which must be cut loses the mildest. */
function markdownOf(changes: readonly RuleChange[], pathOf: PathOf): string[] {
  const sections = [
    ['New traps', changes.filter(({ alert }) => alert === 'trap')],
    ['Weaker approval gates', changes.filter(({ alert }) => alert === 'gate-weakened')],
    ['Breaking', changes.filter(({ alert, breaking }) => !alert && breaking)],
    ['Not breaking', changes.filter(({ alert, breaking }) => !alert && !breaking)],
  ] as const;
  const bullet = (change: RuleChange): string =>
    `- **${change.definition}**: ${change.message} (${placeOf(change, pathOf, code)})`;
  const lines = sections.flatMap(([title, listed]) =>
    listed.length > 0 ? ['', `### ${title}`, '', ...listed.map(bullet)] : [],
  );
  let size = 0;
  const cut = lines.findIndex((line) => {
    size += line.length + 1;
    return size > MOST_MARKDOWN;
  });
  if (cut < 0) return lines;
  const hidden = lines.slice(cut).filter((line) => line.startsWith('- ')).length;
  return [...lines.slice(0, cut), '', `… and ${hidden} more, which \`normark diff\` lists.`];
}
