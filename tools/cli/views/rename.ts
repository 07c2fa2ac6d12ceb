import { structuredPatch } from 'diff';
import { count, quote } from '../../diagnostics/wording.js';
import { splice } from '../../emit/splice.js';
import type { FileEdits } from '../../project/rename/edits.js';
import type { Mention } from '../../project/rename/mentions.js';
import type { RenamePlan } from '../../project/rename/plan.js';
import type { Renaming } from '../../project/rename/renamings.js';
import { describeName } from '../../project/rename/target.js';
import type { RenameReport } from '../../project/runs/rename.js';
import type { CommandOutput } from '../command.js';
import { pathFrom } from '../reporters/paths.js';
import { section, sections } from './columns.js';

const MOST_MENTIONS = 30;
const LONGEST_EXCERPT = 100;

type PathOf = (file: string) => string;

export function describeRename(report: RenameReport, isDryRun: boolean, cwd: string): CommandOutput {
  const { plan, finished } = report;
  const pathOf: PathOf = (file) => pathFrom(cwd, report.root, file);
  const plans = [finished, plan].filter((one) => one !== undefined);
  const files = plans.flatMap((one) => one.files);
  const fields = {
    renamed: plans.flatMap(({ renamings }) => renamings.map(({ name, to }) => ({ ...name, to }))),
    files: files.map((edited) => ({
      file: edited.file,
      uses: edited.uses,
      diff: diffOf(edited, edited.file).join('\n'),
    })),
    written: isDryRun ? [] : [...new Set(files.map(({ file }) => file))],
    generatedNames: plans.flatMap(({ generatedNames }) => generatedNames),
    mentions: plans.flatMap(({ mentions }) => mentions),
  };
  const lines = sections(
    finished ? ['', `Finished the interrupted rename of ${describeFirst(finished)}.`] : [],
    isDryRun
      ? files.flatMap((edited) => ['', ...diffOf(edited, pathOf(edited.file))])
      : section(
          'Wrote',
          files.map(({ file, uses }) => [pathOf(file), count(uses, 'place')]),
        ),
    section(
      'Renamed with it',
      plans.flatMap(({ renamings }) => renamings.slice(1).map(describeTied)),
    ),
    section(
      'Generated names that change',
      fields.generatedNames.map(({ from, to }) => [from, `→ ${to}`]),
    ),
    mentionSection(
      'Left in code',
      fields.mentions.filter((one) => one.in === 'code'),
      pathOf,
    ),
    mentionSection(
      'Left in prose',
      fields.mentions.filter((one) => one.in === 'prose'),
      pathOf,
    ),
  );
  const summary = summarise(report, isDryRun);
  if (!plan || isDryRun) return { report, fields, lines, summary };
  const next = `Next, run ${report.needsGenerate ? '`normark generate` and ' : ''}\`normark check\``;
  // The number of warnings is added to the summary, and must not read as the result of `check`.
  return report.diagnostics.length > 0
    ? { report, fields, lines: [...lines, '', `${next}.`], summary }
    : { report, fields, lines, summary: `${summary}. ${next}` };
}

function describeFirst({ renamings: [first] }: RenamePlan): string {
  return first
    ? `${first.name.category ? `the ${first.name.category} ` : ''}${describeName(first.name)} to ${quote(first.to)}`
    : '';
}

function describeTied({ name, to }: Renaming): string[] {
  return [describeName(name), `→ ${to}`];
}

function diffOf({ before: { text }, edits }: FileEdits, path: string): string[] {
  const { hunks } = structuredPatch('', '', text, splice(text, edits), '', '', { context: 1 });
  return [
    `--- a/${path}`,
    `+++ b/${path}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ]),
  ];
}

function mentionSection(title: string, mentions: readonly Mention[], pathOf: PathOf): string[] {
  const byLine = [...new Map(mentions.map((one) => [`${pathOf(one.file)}:${one.line}`, one]))];
  const rows = byLine.slice(0, MOST_MENTIONS).map(([place, mention]) => [place, excerptOf(mention)]);
  const hidden = byLine.length - rows.length;
  return [
    ...section(title, rows),
    ...(hidden > 0 ? [`  … and ${hidden} more, which \`--format json\` lists`] : []),
  ];
}

function excerptOf({ source, column }: Mention): string {
  const start =
    source.length > LONGEST_EXCERPT ? Math.max(0, Math.min(column, source.length) - LONGEST_EXCERPT / 2) : 0;
  const shown = source
    .slice(start, start + LONGEST_EXCERPT)
    .trim()
    .replace(/\s+/g, ' ');
  return `${start > 0 ? '…' : ''}${shown}${source.length > start + LONGEST_EXCERPT ? '…' : ''}`;
}

function summarise({ plan, finished }: RenameReport, isDryRun: boolean): string {
  if (!plan) return finished ? 'Nothing else was renamed' : 'Nothing was renamed';
  const uses = plan.files.reduce((sum, file) => sum + file.uses, 0);
  const what = `${describeFirst(plan)} at ${count(uses, 'place')} in ${count(plan.files.length, 'file')}`;
  return isDryRun ? `Would rename ${what}. Nothing was written` : `Renamed ${what}`;
}
