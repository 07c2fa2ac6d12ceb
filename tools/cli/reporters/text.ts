import { styleText } from 'node:util';
import type { Diagnostic, Place } from '../../diagnostics/diagnostic.js';
import { count } from '../../diagnostics/wording.js';
import { displayWidth } from '../../emit/markdown-text.js';
import type { CommandOutput } from '../command.js';
import { pathFrom } from './paths.js';
import { printable } from './printable.js';

type Paint = (style: 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan', text: string) => string;

const WIDEST_LINE = 160;

export function renderText(
  { report, lines = [], summary }: CommandOutput,
  cwd: string,
  isColoured: boolean,
): string {
  const paint: Paint = (style, text) =>
    isColoured ? styleText(style, text, { validateStream: false }) : text;
  const paragraphs = [
    lines.map(printable),
    ...report.diagnostics.map((diagnostic) =>
      describe(diagnostic, (file) => pathFrom(cwd, report.root, file), paint),
    ),
    summary === undefined ? [] : [summaryLine(summary, report.diagnostics)],
  ];
  return `${paragraphs
    .filter((paragraph) => paragraph.length > 0)
    .map((paragraph) => paragraph.join('\n'))
    .join('\n\n')}\n`;
}

export function summaryLine(summary: string, diagnostics: readonly Diagnostic[]): string {
  const totals = (['error', 'warning'] as const)
    .map((severity) => [diagnostics.filter((one) => one.severity === severity).length, severity] as const)
    .filter(([amount]) => amount > 0)
    .map(([amount, severity]) => count(amount, severity));
  return totals.length > 0 ? `${summary}: ${totals.join(', ')}.` : `${summary}.`;
}

function describe(diagnostic: Diagnostic, pathOf: (file: string) => string, paint: Paint): string[] {
  const { code, severity, message, help, diff, related = [] } = diagnostic;
  const positionOf = ({ file, line, column }: Place): string =>
    printable(`${pathOf(file)}:${line}:${column}`);
  const colour = severity === 'error' ? 'red' : 'yellow';
  const position = diagnostic.file === '' ? '' : `${paint('bold', positionOf(diagnostic))} `;
  const changes = (diff?.split('\n') ?? []).map((change) => {
    const shown = printable(
      change.length > WIDEST_LINE * 2 ? `${change.slice(0, WIDEST_LINE * 2)}…` : change,
    );
    return `  ${paint('dim', '|')} ${paint(change.startsWith('+') ? 'green' : change.startsWith('-') ? 'red' : 'dim', shown)}`;
  });
  return [
    `${position}${paint(colour, `${severity} ${code}`)}: ${printable(message)}`,
    ...excerpt(diagnostic, (carets) => paint(colour, carets)),
    ...changes,
    ...related.map((other) => `  ${paint('cyan', 'see')}: ${positionOf(other)}: ${printable(other.message)}`),
    `  ${paint('cyan', 'help')}: ${printable(help)}`,
  ];
}

/** The source line, cut to a window round the fault, with carets beneath. */
function excerpt({ source, line, column, length }: Diagnostic, paint: (carets: string) => string): string[] {
  if (source === undefined || column > source.length + 1) return [];
  const start = source.length > WIDEST_LINE && column > WIDEST_LINE / 2 ? column - WIDEST_LINE / 4 : 0;
  const end = start + WIDEST_LINE;
  const before = `${start > 0 ? '…' : ''}${source.slice(start, column - 1)}`;
  const shown = `${before}${source.slice(column - 1, end)}${source.length > end ? '…' : ''}`;
  const width = displayWidth(printable(source.slice(column - 1, Math.min(end, column - 1 + length))));
  const carets = ' '.repeat(displayWidth(printable(before))) + paint('^'.repeat(Math.max(1, width)));
  return [`  ${line} | ${printable(shown)}`, `  ${' '.repeat(String(line).length)} | ${carets}`];
}
