import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CATALOGUE } from '../../diagnostics/catalogue.js';
import type { Place, SuggestedEdit } from '../../diagnostics/diagnostic.js';
import { jsonText } from '../../emit/output.js';
import { CONFIG_FILES, DEFAULT_CONFIG_FILE } from '../../project/find-config.js';
import type { CommandOutput } from '../command.js';
import { pathFrom, repositoryTop } from './paths.js';

export function renderSarif({ report }: CommandOutput): string {
  const top = repositoryTop(report.root);
  // GitHub rejects a whole upload if one result has no file, so a fault of the run is put on the configuration.
  const config = CONFIG_FILES.find((file) => existsSync(join(report.root, file))) ?? DEFAULT_CONFIG_FILE;
  const artifactOf = (file: string) => ({ uri: uriOf(pathFrom(top, report.root, file || config)) });
  const locate = (place: Place) => ({
    physicalLocation: { artifactLocation: artifactOf(place.file), region: regionOf(place) },
  });
  const codes = [...new Set(report.diagnostics.map(({ code }) => code))];
  const results = report.diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.code,
    ruleIndex: codes.indexOf(diagnostic.code),
    level: diagnostic.severity,
    message: messageOf(`${diagnostic.message}\nhelp: ${diagnostic.help}`),
    locations: [locate(diagnostic)],
    ...(diagnostic.related && {
      relatedLocations: diagnostic.related.map((other, id) => ({
        id,
        ...locate(other),
        message: messageOf(other.message),
      })),
    }),
    ...(diagnostic.edits && {
      fixes: [
        { description: messageOf(diagnostic.help), artifactChanges: changesOf(diagnostic.edits, artifactOf) },
      ],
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

function uriOf(path: string): string {
  return Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/');
}

/** A built-in rule is at line 0, which SARIF does not allow. */
function regionOf({ line, column, length }: Place): object {
  return {
    startLine: Math.max(line, 1),
    ...(length > 0 && { startColumn: column, endColumn: column + length }),
  };
}

function changesOf(edits: readonly SuggestedEdit[], artifactOf: (file: string) => object): object[] {
  return [...new Set(edits.map(({ file }) => file))].map((file) => ({
    artifactLocation: artifactOf(file),
    replacements: edits
      .filter((edit) => edit.file === file)
      .map(({ line, column, length, text }) => ({
        deletedRegion: { startLine: line, startColumn: column, endColumn: column + length },
        insertedContent: { text },
      })),
  }));
}
