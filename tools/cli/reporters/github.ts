import type { CommandOutput } from '../command.js';
import { pathFrom, repositoryTop } from './paths.js';
import { withoutControls } from './printable.js';
import { summaryLine } from './text.js';

function escapeData(text: string): string {
  return text.replaceAll('%', '%25').split('\n').map(withoutControls).join('%0A');
}

function escapeProperty(text: string): string {
  return escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
}

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function renderGithub({ report, summary }: CommandOutput): string {
  const top = repositoryTop(report.root);
  const annotations = report.diagnostics.map(
    ({ severity, code, file, line, column, length, message, help, diff }) => {
      const position =
        file === ''
          ? ''
          : `file=${escapeProperty(pathFrom(top, report.root, file))},line=${line},col=${column},endColumn=${column + length},`;
      return `::${severity} ${position}title=${code}::${escapeData([message, ...(diff ? [diff] : []), `help: ${help}`].join('\n'))}\n`;
    },
  );
  return (
    annotations.join('') + (summary === undefined ? '' : `${summaryLine(summary, report.diagnostics)}\n`)
  );
}
