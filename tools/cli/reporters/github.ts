import { CATALOGUE } from '../../diagnostics/catalogue.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { CommandOutput } from '../command.js';
import { pathFrom, repositoryTop } from './paths.js';
import { withoutControls } from './printable.js';
import { renderText, summaryLine } from './text.js';

/** Of each severity, Actions shows this many for a step, and drops the others without a word. */
const MOST_ANNOTATIONS = 10;
/** An input that was not understood comes before what is merely wrong or stale. */
const LEVELS = ['usage', 'fatal', 'error', 'warning'];

function escapeData(text: string): string {
  return text.replaceAll('%', '%25').split('\n').map(withoutControls).join('%0A');
}

function escapeProperty(text: string): string {
  return escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
}

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function renderGithub({ report, summary }: CommandOutput, cwd: string): string {
  const top = repositoryTop(report.root);
  const shown = new Set(mostSerious(report.diagnostics));
  const rest = report.diagnostics.filter((diagnostic) => !shown.has(diagnostic));
  return [
    ...[...shown].map((diagnostic) => annotation(diagnostic, pathFrom(top, report.root, diagnostic.file))),
    ...(rest.length > 0
      ? [
          `::notice title=normark::${summaryLine("Only in this step's log", rest)}`,
          renderText({ report: { ...report, diagnostics: rest } }, cwd, false).trimEnd(),
        ]
      : []),
    ...(summary === undefined ? [] : [summaryLine(summary, report.diagnostics)]),
  ]
    .map((line) => `${line}\n`)
    .join('');
}

function mostSerious(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const rank = ({ code }: Diagnostic): number => LEVELS.indexOf(CATALOGUE[code].level);
  const ranked = diagnostics.toSorted((left, right) => rank(left) - rank(right));
  return ['error', 'warning'].flatMap((wanted) =>
    ranked.filter(({ severity }) => severity === wanted).slice(0, MOST_ANNOTATIONS),
  );
}

function annotation(diagnostic: Diagnostic, path: string): string {
  const { severity, code, file, line, column, length, message, help, diff } = diagnostic;
  const position =
    file === ''
      ? ''
      : `file=${escapeProperty(path)},line=${line},col=${column},endColumn=${column + length},`;
  const text = [message, ...(diff ? [diff] : []), `help: ${help}`].join('\n');
  return `::${severity} ${position}title=${code}::${escapeData(text)}`;
}
