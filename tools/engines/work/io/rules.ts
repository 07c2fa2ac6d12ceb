import { compile } from '../../../compile/compile.js';
import type { Result } from '../../../diagnostics/diagnostic.js';
import { severityOf, wholeFile } from '../../../diagnostics/diagnostic.js';
import type { Document } from '../../../markdown/document.js';
import { expandGlobs } from '../../../project/glob.js';
import type { Workspace } from '../../../project/load.js';
import { readSource } from '../../../project/source.js';
import { invalidRules } from '../core/rules/needs.js';
import { readRules } from '../core/rules/read.js';
import type { Rules } from '../core/rules/rules.js';

/** Compiles one folder by itself, so that a fault in another document never stops a plan. */
export async function readWorkRules(folder: string, workspace: Workspace): Promise<Result<Rules>> {
  const { snapshot, config } = workspace;
  const place = config.work.rules === undefined ? wholeFile(folder) : config.locate(['work', 'rules']);
  const pattern = `${folder.replace(/[^\w/.-]/g, '\\$&')}/**/*.md`;
  const { matches, findings: unlisted } = expandGlobs(snapshot, { patterns: [pattern] });
  if (matches.length + unlisted.length === 0) {
    const help = '`normark init --preset work` writes them; or remove the setting, for the built-in rules.';
    return { findings: [invalidRules(place, `${folder} has no work rules`, help)] };
  }
  const documents = new Map<string, Document>();
  for (const match of matches)
    documents.set(match.path, (await readSource(match, 'outline', workspace)).document);
  const { model, findings } = compile(documents, { entries: [], locate: config.locate });
  const errors = [
    ...unlisted,
    ...[...documents.values()].flatMap((document) => document.findings),
    ...findings,
  ].filter(({ code }) => severityOf(code, {}) === 'error');
  return errors.length > 0 ? { findings: errors } : readRules(model, place);
}
