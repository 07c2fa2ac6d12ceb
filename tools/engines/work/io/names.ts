import { cellsUnder, gridOf } from '../../../compile/cells/grid.js';
import { findWords, phraseOf, spanOfPhrase } from '../../../compile/cells/phrase.js';
import { isNameSet, type Model, namesOf } from '../../../compile/model.js';
import { locateUse, type NameInData, type Occurrence } from '../../../compile/occurrences.js';
import { isBeneath } from '../../../compile/project-path.js';
import { namesInValue } from '../../../compile/schema/visit.js';
import { within } from '../../../data/read.js';
import { isList, isMapping, type Mapping, type Path, type Value } from '../../../data/source.js';
import type { Project } from '../../../project/load.js';
import type { EngineNames } from '../../engine.js';
import { workRulesFolder } from './rules-folder.js';

/** Undefined unless the project has its own work rules among its documents. */
export function findWorkNames(project: Project): EngineNames | undefined {
  const { model, config } = project;
  const folder = workRulesFolder(project);
  const own = model.summaries.filter(({ file }) => folder && isBeneath(file, folder));
  if (!own.some(({ name }) => name === 'WorkItem')) return undefined;
  const inDefaults = inPayload(config.work.defaults, [], model);
  return {
    inCase: (written) => inCase(written, model),
    elsewhere: [
      ...inDefaults.map((name) => locateUse(name, within(config.locate, 'work', 'defaults'))),
      ...inUntypedColumns(project),
    ],
    stored: { definitions: STORED, where: 'issues and receipts' },
  };
}

const STORED = [
  'WorkState',
  'Gate',
  'Evidence',
  'WorkPayload',
  'ExecutionSurface',
  'WorkRisk',
  'WorkClass',
  'DependencyKind',
];

/** To the compiler these columns are only text. The engine holds their cells to the members of a table. */
const UNTYPED_COLUMNS = [
  { table: 'WorkItem', property: 'evidence', definition: 'Evidence' },
  { table: 'WorkItem', property: 'gate', definition: 'Gate' },
  { table: 'WorkWait', property: 'state', definition: 'WorkState' },
  { table: 'WorkWait', property: 'evidence', definition: 'Evidence' },
];

function inUntypedColumns({ model, sources, snapshot }: Project): Occurrence[] {
  return UNTYPED_COLUMNS.flatMap(({ table, property, definition }) => {
    const { file = '', line } = model.definitions.get(table)?.place ?? {};
    const block = sources.get(snapshot.resolve(file).real)?.document.blocks.find((one) => one.line === line);
    const set = model.definitions.get(definition);
    if (block?.type !== 'table' || !set || !isNameSet(set)) return [];
    const grid = gridOf(block);
    const cells = grid.columns.flatMap((column) =>
      column.property === property ? cellsUnder(grid, column) : [],
    );
    return cells.flatMap((cell) =>
      findWords(phraseOf(cell), namesOf(set)).map(
        (word): Occurrence => ({
          definition,
          member: word.text,
          role: 'uses',
          place: { file, ...spanOfPhrase(cell, word) },
        }),
      ),
    );
  });
}

function inPayload(payload: Value | undefined, path: Path, model: Model): NameInData[] {
  const schema = model.definitions.get('WorkPayload');
  if (schema?.kind !== 'schema' || !isMapping(payload)) return [];
  const closeout = 'closeout_receipt_requirements';
  return [
    ...namesInValue(payload, schema, model).map((name) => ({ ...name, path: [...path, ...name.path] })),
    ...valuesOf('Evidence', payload[closeout], [...path, closeout]),
  ];
}

function inCase({ payload, work, steps, states, classes }: Mapping, model: Model): NameInData[] {
  const issues = isList(work) ? work : [];
  return [
    ...inPayload(payload, ['payload'], model),
    ...issues.flatMap((issue, index) =>
      isMapping(issue) ? inPayload(issue.payload, ['work', index, 'payload'], model) : [],
    ),
    ...inSteps(steps, ['steps'], model),
    ...valuesOf('WorkState', states, ['states']),
    ...valuesOf('WorkClass', classes, ['classes']),
  ];
}

function inSteps(step: Value | undefined, path: Path, model: Model): NameInData[] {
  if (isList(step)) return step.flatMap((inner, index) => inSteps(inner, [...path, index], model));
  if (!isMapping(step)) return [];
  const { evidence, missing, gates, payload } = step;
  const [action, id = '', member] = String(step.do).split(' ');
  // The approval of a move has the name of the state that it enters.
  const ofApproval = (name: NameInData): NameInData => ({
    ...name,
    definition: isGate(name, model) ? 'Gate' : 'WorkState',
  });
  const skip = `${action} ${id}`.split(member ?? '').length - 1;
  const named: NameInData[] = member
    ? [{ definition: 'WorkState', member, path: [...path, 'do'], part: 'value', skip }]
    : [];
  return [
    ...(action === 'approve' ? named.map(ofApproval) : named),
    ...valuesOf('Gate', gates, [...path, 'gates']).map(ofApproval),
    ...valuesOf('Evidence', missing, [...path, 'missing']),
    ...(isMapping(evidence)
      ? Object.keys(evidence).map(
          (key): NameInData => ({
            definition: 'Evidence',
            member: key,
            path: [...path, 'evidence', key],
            part: 'key',
          }),
        )
      : valuesOf('Evidence', evidence, [...path, 'evidence'])),
    ...inPayload(payload, [...path, 'payload'], model),
  ];
}

function isGate({ member = '' }: NameInData, { definitions }: Model): boolean {
  const gates = definitions.get('Gate');
  return gates?.kind === 'table' && namesOf(gates).includes(member);
}

/** The texts of a list or a mapping, as members of one table. */
function valuesOf(definition: string, given: Value | undefined, path: Path): NameInData[] {
  const entries = isList(given) ? [...given.entries()] : Object.entries(isMapping(given) ? given : {});
  return entries.flatMap(([step, member]): NameInData[] =>
    typeof member === 'string' ? [{ definition, member, path: [...path, step], part: 'value' }] : [],
  );
}
