import { fence } from '../../emit/markdown-text.js';
import type { CommandOutput } from '../command.js';
import { printable } from './printable.js';
import { renderText } from './text.js';

/** For a comment or a job summary. Diagnostics go in a fence, where nothing in them can be markup or a mention. */
export function renderMarkdown({ report, markdown = [] }: CommandOutput, cwd: string): string {
  const faults = report.diagnostics.length > 0 ? [fence(renderText({ report }, cwd, false), 'text')] : [];
  return `${[markdown.map(printable).join('\n'), ...faults].join('\n\n')}\n`;
}
