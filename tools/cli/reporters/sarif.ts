import { CATALOGUE } from '../../diagnostics/catalogue.js';
import type { Place } from '../../diagnostics/diagnostic.js';
import { jsonText } from '../../emit/output.js';
import type { CommandOutput } from '../command.js';
import { pathFrom, repositoryTop } from './paths.js';

export function renderSarif({ report }: CommandOutput): string {
  const top = repositoryTop(report.root);
  const locate = (place: Place) => locationOf(place, pathFrom(top, report.root, place.file));
  const codes = [...new Set(report.diagnostics.map(({ code }) => code))];
  const results = report.diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.code,
    ruleIndex: codes.indexOf(diagnostic.code),
    level: diagnostic.severity,
    message: messageOf(`${diagnostic.message}\nhelp: ${diagnostic.help}`),
    ...(diagnostic.file !== '' && { locations: [locate(diagnostic)] }),
    ...(diagnostic.related && {
      relatedLocations: diagnostic.related.map((other, id) => ({
        id,
        ...locate(other),
        message: messageOf(other.message),
      })),
    }),
  }));
  const rules = codes.map((id) => ({ id, shortDescription: { text: CATALOGUE[id].meaning } }));
  return jsonText({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'normark', rules } }, columnKind: 'utf16CodeUnits', results }],
  });
}

/** In SARIF a bracket starts a link, and a brace a placeholder. */
function messageOf(text: string): object {
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function locationOf({ line, column, length }: Place, path: string): object {
  const uri = Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');
  const region = { startLine: line, ...(length > 0 && { startColumn: column, endColumn: column + length }) };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}
