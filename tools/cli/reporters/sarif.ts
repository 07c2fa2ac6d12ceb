import { CATALOGUE } from '../../diagnostics/catalogue.js';
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { jsonText } from '../../emit/output.js';
import type { CommandOutput } from '../command.js';
import { pathFrom, repositoryTop } from './paths.js';

export function renderSarif({ report }: CommandOutput): string {
  const top = repositoryTop(report.root);
  const codes = [...new Set(report.diagnostics.map(({ code }) => code))];
  const results = report.diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.code,
    ruleIndex: codes.indexOf(diagnostic.code),
    level: diagnostic.severity,
    // In SARIF a bracket starts a link, and a brace a placeholder.
    message: {
      text: `${diagnostic.message}\nhelp: ${diagnostic.help}`
        .replace(/[\\[\]]/g, '\\$&')
        .replace(/[{}]/g, '$&$&'),
    },
    ...(diagnostic.file !== '' && {
      locations: [locationOf(diagnostic, pathFrom(top, report.root, diagnostic.file))],
    }),
  }));
  const rules = codes.map((id) => ({ id, shortDescription: { text: CATALOGUE[id].meaning } }));
  return jsonText({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'normark', rules } }, columnKind: 'utf16CodeUnits', results }],
  });
}

function locationOf({ line, column, length }: Diagnostic, path: string): object {
  const uri = Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');
  const region = { startLine: line, ...(length > 0 && { startColumn: column, endColumn: column + length }) };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}
