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
import { DEFAULT_FIXTURES } from '../config.js';
import { expandGlobs, type Globs } from '../glob.js';
import { configuredGlobs } from '../inputs.js';
import type { Project } from '../load.js';

export interface Checked {
  readonly findings: readonly Finding[];
  readonly count: number;
}

function total(results: readonly Checked[]): Checked {
  return {
    findings: results.flatMap(({ findings }) => findings),
    count: results.reduce((sum, { count }) => sum + count, 0),
  };
}

async function checkEach(
  { snapshot, ownership }: Project,
  globs: Globs,
  check: (source: DataSource) => Checked | Promise<Checked>,
): Promise<Checked> {
  const { matches, findings } = expandGlobs(snapshot, globs, (path) => ownership.listed.has(path));
  snapshot.preload(matches.map(({ path }) => path));
  const results = matches.map(async ({ path }): Promise<Checked> => {
    if (!/\.(?:json|ya?ml)$/i.test(path)) {
      return {
        count: 0,
        findings: [
          finding(
            'syntax-invalid',
            wholeFile(path),
            `${path} is not named as JSON or YAML`,
            'narrow the pattern that matches it.',
          ),
        ],
      };
    }
    const read = snapshot.read(path, FILE_BYTES);
    return read && 'value' in read
      ? check(fileSource(path, read.value.text))
      : { count: 0, findings: read ? read.findings : [] };
  });
  return total([{ findings, count: 0 }, ...(await Promise.all(results))]);
}

/** For a run that passes over the engines' cases. */
export function skippedEngines(): CaseContext['engines'] {
  return new Map(ENGINES.map(({ name }) => [name, async () => []]));
}

export function runCaseFiles(project: Project, context: CaseContext): Promise<Checked> {
  return checkEach(project, configuredGlobs(project.config, 'fixtures', DEFAULT_FIXTURES), async (source) => {
    const { cases, findings } = await runCaseFile(source, context);
    return { count: cases, findings };
  });
}

/** Runs the `validate` setting. `occurrences` collects the names that the setting and its files use. */
export async function checkDataFiles(project: Project, occurrences?: Occurrence[]): Promise<Checked> {
  const { config, model } = project;
  const results = config.validate.map(async ({ files, schema: name }, index): Promise<Checked> => {
    occurrences?.push(
      locateUse({ definition: name, path: ['validate', index, 'schema'], part: 'value' }, config.locate),
    );
    const schema = model.definitions.get(name);
    if (model.broken.has(name)) return { count: 0, findings: [] };
    if (schema?.kind !== 'schema') {
      return {
        count: 0,
        findings: [
          unknownReference(name, ['schema'], model.declared, config.locate(['validate', index, 'schema'])),
        ],
      };
    }
    const placeOf = (position: number) => config.locate(['validate', index, 'files', position]);
    return checkEach(project, { patterns: files, placeOf }, (source) => ({
      count: 1,
      findings: validateFile(source, schema, project, occurrences),
    }));
  });
  return total(await Promise.all(results));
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
