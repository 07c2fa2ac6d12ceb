import { jsonText } from '../../emit/output.js';
import type { CommandOutput, Format } from '../command.js';
import { renderGithub } from './github.js';
import { renderMarkdown } from './markdown.js';
import { renderSarif } from './sarif.js';
import { renderText } from './text.js';

export const REPORTERS: Record<Format, (result: CommandOutput, cwd: string, isColoured: boolean) => string> =
  {
    text: renderText,
    json: ({ report, fields }) => jsonText({ version: 1, diagnostics: report.diagnostics, ...fields }),
    markdown: renderMarkdown,
    github: renderGithub,
    sarif: renderSarif,
  };
