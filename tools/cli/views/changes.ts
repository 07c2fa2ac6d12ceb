import { type Alert, code } from '../../checks/diff/change.js';
import type { RuleChange } from '../../checks/diff/diff.js';
import { count } from '../../diagnostics/wording.js';
import type { DiffEffect } from '../../engines/engine.js';
import type { Compared } from '../../project/runs/diff.js';
import type { Report } from '../../project/runs/report.js';
import type { CommandOutput } from '../command.js';
import { pathFrom, repositoryTop } from '../reporters/paths.js';

const ALERTS: Readonly<Record<Alert, string>> = { trap: 'new trap', 'gate-weakened': 'weaker gate' };
/** A comment on GitHub holds 65,536 characters. */
const MOST_MARKDOWN = 60_000;

export function describeDiff(
  { changes, effects = [], ...report }: Report & Compared,
  revision: string,
  cwd: string,
): CommandOutput {
  if (!changes) return { report, summary: 'Nothing was compared', markdown: ['**Nothing was compared.**'] };
  const summary = [summarise(changes, revision), ...effects.map((effect) => effect.summary)].join('. ');
  const top = repositoryTop(report.root);
  const paragraphs = [
    textOf(changes, (file) => pathFrom(cwd, report.root, file)),
    ...effects.map(({ lines }) => lines),
  ];
  const sections = sectionsOf(changes, effects, (file) => pathFrom(top, report.root, file));
  return {
    report,
    fields: Object.assign({ changes }, ...effects.map(({ fields }) => fields)),
    summary,
    lines: paragraphs
      .filter((lines) => lines.length > 0)
      .flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines)),
    markdown: [`**${summary}.**`, ...withinComment(sections)],
  };
}

function summarise(changes: readonly RuleChange[], revision: string): string {
  if (changes.length === 0) return `No definition has changed in meaning since ${code(revision)}`;
  const alerts = Object.entries(ALERTS)
    .map(([alert, noun]) => [changes.filter((change) => change.alert === alert).length, noun] as const)
    .filter(([amount]) => amount > 0)
    .map(([amount, noun]) => `, ${count(amount, noun)}`);
  const breaking = changes.filter((change) => change.breaking).length || 'none';
  const accepted = changes.filter((change) => change.accepted).length;
  const tally = `${breaking} breaking${alerts.join('')}${accepted > 0 ? `; ${accepted} accepted` : ''}`;
  return `${count(changes.length, 'change')} since ${code(revision)}: ${tally}`;
}

type PathOf = (file: string) => string;

function placeOf({ type, file, line }: RuleChange, pathOf: PathOf, style: (text: string) => string): string {
  return `${type === 'removed' ? 'was ' : ''}${style(`${pathOf(file)}:${line}`)}`;
}

function textOf(changes: readonly RuleChange[], pathOf: PathOf): string[] {
  return changes.flatMap((change, index) => {
    const { definition, breaking, alert, accepted, message } = change;
    const isFirst = changes[index - 1]?.definition !== definition;
    const label = (accepted ? 'accepted' : breaking ? 'breaking' : change.type).padEnd(8);
    const line = `  ${label}  ${alert === 'gate-weakened' ? `${ALERTS[alert]}: ` : ''}${message}`;
    return [
      ...(isFirst ? [...(index > 0 ? [''] : []), definition] : []),
      `${line} (${placeOf(change, pathOf, String)})`,
    ];
  });
}

/** The gravest first, so that a list which must be cut loses the mildest. */
function sectionsOf(
  changes: readonly RuleChange[],
  effects: readonly DiffEffect[],
  pathOf: PathOf,
): string[] {
  const bullets = (isListed: (change: RuleChange) => boolean): string[] =>
    changes
      .filter(isListed)
      .map(
        (change) =>
          `- **${change.definition}**${change.accepted ? ' (accepted)' : ''}: ${change.message} (${placeOf(change, pathOf, code)})`,
      );
  const sections = {
    'New traps': bullets(({ alert }) => alert === 'trap'),
    'Weaker gates': bullets(({ alert }) => alert === 'gate-weakened'),
    Breaking: bullets(({ alert, breaking }) => !alert && breaking),
    ...Object.fromEntries(effects.map(({ markdown }) => [markdown.title, markdown.bullets])),
    'Not breaking': bullets(({ alert, breaking }) => !alert && !breaking),
  };
  return Object.entries(sections).flatMap(([title, listed]) =>
    listed.length > 0 ? ['', `### ${title}`, '', ...listed] : [],
  );
}

function withinComment(lines: readonly string[]): readonly string[] {
  let size = 0;
  const cut = lines.findIndex((line) => {
    size += line.length + 1;
    return size > MOST_MARKDOWN;
  });
  if (cut < 0) return lines;
  const hidden = lines.slice(cut).filter((line) => line.startsWith('- ')).length;
  return [...lines.slice(0, cut), '', `… and ${hidden} more, which \`normark diff\` lists.`];
}
