import { type CaseContext, runCaseFile } from '../../checks/cases/cases.js';
import { locateUse, type Occurrence } from '../../compile/occurrences.js';
import { unknownReference } from '../../compile/references.js';
import type { SchemaDefinition } from '../../compile/schema/definition.js';
import { findViolations } from '../../compile/schema/validate.js';
import { namesInValue } from '../../compile/schema/visit.js';
import { locator, readData } from '../../data/read.js';
import { findShortenedNumbers } from '../../data/shortened.js';
import { type DataSource, fileSource } from '../../data/source.js';
import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { FILE_BYTES } from '../../diagnostics/limits.js';
import { ENGINES } from '../../engines/registry.js';
import { type Config, DEFAULT_FIXTURES } from '../config.js';
import { expandGlobs, type Globs } from '../glob.js';
import { configuredGlobs } from '../inputs.js';
import type { Project } from '../load.js';

export interface Checked {
  readonly findings: readonly Finding[];
  readonly count: number;
}

/** With `onlyFile`, every other file is passed over. */
type Scope = Project & { readonly onlyFile?: string };

function total(results: readonly Checked[]): Checked {
  return {
    findings: results.flatMap(({ findings }) => findings),
    count: results.reduce((sum, { count }) => sum + count, 0),
  };
}

/** `step` names the check of one file, if that has no effect but its result and so can be remembered. */
async function checkEach(
  { snapshot, ownership, memory, onlyFile }: Scope,
  globs: Globs,
  step: string | undefined,
  check: (source: DataSource) => Checked | Promise<Checked>,
): Promise<Checked> {
  const { matches: all, findings } = expandGlobs(snapshot, globs, (path) => ownership.listed.has(path));
  const matches = onlyFile === undefined ? all : all.filter(({ path }) => path === onlyFile);
  snapshot.preload(matches.map(({ path }) => path));
  const checkFile = async (path: string): Promise<Checked> => {
    if (!/\.(?:json|ya?ml)$/i.test(path)) {
      const message = `${path} is not named as JSON or YAML`;
      return {
        count: 0,
        findings: [
          finding('syntax-invalid', wholeFile(path), message, 'narrow the pattern that matches it.'),
        ],
      };
    }
    const read = snapshot.read(path, FILE_BYTES);
    return read && 'value' in read
      ? check(fileSource(path, read.value.text))
      : { count: 0, findings: read ? read.findings : [] };
  };
  const results: Checked[] = [{ findings, count: 0 }];
  for (const { path } of matches)
    results.push(await (step ? memory.asyncStep([step, path], () => checkFile(path)) : checkFile(path)));
  return total(results);
}

/** For a run that passes over the engines' cases. */
export function skippedEngines(): CaseContext['engines'] {
  return new Map(ENGINES.map(({ name }) => [name, async () => []]));
}

export function runCaseFiles(project: Scope, context: CaseContext, step?: 'cases'): Promise<Checked> {
  return checkEach(
    project,
    configuredGlobs(project.config, 'fixtures', DEFAULT_FIXTURES),
    step,
    async (source) => {
      const { cases, findings } = await runCaseFile(source, context);
      return { count: cases, findings };
    },
  );
}

/** Runs the `validate` setting. `occurrences` collects the names that the setting and its files use. */
export async function checkDataFiles(project: Scope, occurrences?: Occurrence[]): Promise<Checked> {
  const { config, model } = project;
  const checkEntry = async (
    { files, schema: name }: Config['validate'][number],
    index: number,
  ): Promise<Checked> => {
    occurrences?.push(
      locateUse({ definition: name, path: ['validate', index, 'schema'], part: 'value' }, config.locate),
    );
    if (model.broken.has(name)) return { count: 0, findings: [] };
    if (model.declared.get(name) !== 'schema') {
      return {
        count: 0,
        findings: [
          unknownReference(name, ['schema'], model.declared, config.locate(['validate', index, 'schema'])),
        ],
      };
    }
    const placeOf = (position: number) => config.locate(['validate', index, 'files', position]);
    return checkEach(
      project,
      { patterns: files, placeOf },
      occurrences ? undefined : `validate ${name}`,
      (source) => ({
        count: 1,
        findings: validateFile(source, model.definitions.get(name) as SchemaDefinition, project, occurrences),
      }),
    );
  };
  const results: Checked[] = [];
  for (const [index, entry] of config.validate.entries()) results.push(await checkEntry(entry, index));
  return total(results);
}

function validateFile(
  source: DataSource,
  schema: SchemaDefinition,
  { model }: Project,
  occurrences?: Occurrence[],
): readonly Finding[] {
  const reading = readData(source);
  if ('findings' in reading) return reading.findings;
  const locate = locator(source);
  if (occurrences)
    for (const use of namesInValue(reading.value, schema, model)) occurrences.push(locateUse(use, locate));
  return [...findShortenedNumbers(source), ...findViolations(reading.value, schema, model, locate)];
}
