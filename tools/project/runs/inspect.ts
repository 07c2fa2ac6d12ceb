import { describeClassifier } from '../../compile/classifier/description.js';
import { describeMachine } from '../../compile/machine/description.js';
import { type Definition, namesOf } from '../../compile/model.js';
import { describeSchema } from '../../compile/schema/description.js';
import { finding, isFatal, wholeFile } from '../../diagnostics/diagnostic.js';
import { quote, suggest } from '../../diagnostics/wording.js';
import { planCode } from '../plan.js';
import type { Options } from './options.js';
import type { Description, InspectReport } from './reports.js';
import { type Hooks, runInProject } from './run.js';

export function runInspect(
  options: Options,
  name: string | undefined,
  hooks: Hooks = {},
): Promise<InspectReport> {
  const nothing: Pick<InspectReport, 'definitions'> = { definitions: {} };
  return runInProject({ ...options, staged: false }, hooks, nothing, async ({ project, report }) => {
    const { model, subjects } = project;
    const isWanted = (subject: string | undefined): boolean => name === undefined || subject === name;
    const all = [...project.findings, ...planCode(project).findings];
    // An error elsewhere may be the reason why this definition is missing or incomplete.
    const findings = all.filter((one) => isWanted(subjects.get(one)) || isFatal(one));
    if (name !== undefined && !model.definitions.has(name) && !findings.some(isFatal)) {
      findings.push(
        finding(
          'usage-invalid',
          wholeFile(''),
          `no definition is named ${quote(name)}`,
          suggest(name, [...model.definitions.keys()]),
        ),
      );
    }
    const shown = [...model.definitions].filter(([one]) => isWanted(one) && !model.broken.has(one));
    return {
      ...report(findings),
      definitions: Object.fromEntries(shown.map(([one, definition]) => [one, describe(definition)])),
    };
  });
}

function describe(definition: Definition): Description {
  const at = { file: definition.place.file, line: definition.place.line };
  switch (definition.kind) {
    case 'list':
      return { kind: 'list', ...at, keys: namesOf(definition) };
    case 'table': {
      const rows = definition.members.map(({ values }) =>
        Object.fromEntries(
          definition.columns.map(({ property }, index) => [property, values[index] ?? null]),
        ),
      );
      const numbers = definition.members.flatMap(({ number }) => number ?? []);
      return {
        kind: 'table',
        ...at,
        keys: namesOf(definition),
        ...(numbers.length > 0 && { numbers }),
        rows,
      };
    }
    case 'data':
      return { kind: 'data', ...at, value: definition.value };
    case 'machine':
      return { kind: 'machine', ...at, ...describeMachine(definition) };
    case 'schema':
      return { kind: 'schema', ...at, ...describeSchema(definition) };
    case 'classifier':
      return { kind: 'classifier', ...at, ...describeClassifier(definition) };
  }
}
