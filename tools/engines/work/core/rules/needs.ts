import { type Definition, isNameSet, type Model, namesOf } from '../../../../compile/model.js';
import { type Finding, finding, type Place } from '../../../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../../../diagnostics/wording.js';
import { builtInRules } from './built-in.js';
import type { Rules } from './rules.js';

/** What the engine's code relies on in one definition. */
interface Need {
  /** `all`: every built-in name. `exactly`: those and no more, since each has code behind it. */
  readonly names?: readonly string[] | 'all' | 'exactly';
  /** What was added after the first release, so that a team's copy may lack it: some names, or the whole definition. */
  readonly later?: readonly string[] | 'whole';
  /** The type of each column that is read. */
  readonly columns?: Readonly<Record<string, 'boolean' | 'number' | 'list' | 'text'>>;
}

const NEEDS: Readonly<Record<string, Need>> = {
  WorkState: { columns: { groups: 'list', evidence: 'list' } },
  WorkItem: { names: ['ready', 'queued', 'claimed', 'done', 'failed'] },
  Gate: { names: 'all', columns: { meaning: 'text' } },
  Evidence: { names: ['lease', 'closeout', 'reason'], columns: { meaning: 'text' } },
  WorkPayload: {
    names: [
      ...['objective', 'parent_issue', 'dependencies', 'required_labels', 'execution_surface', 'risk_class'],
      ...[
        'parallelism_class',
        'allowed_files_or_domains',
        'forbidden_zones',
        'closeout_receipt_requirements',
      ],
      ...['approval_gates', 'lock_lease'],
    ],
  },
  WorkDependency: { names: ['kind', 'ref'] },
  WorkLock: { names: 'all' },
  EssentialField: {},
  ExecutionSurface: { columns: { runnable: 'boolean' } },
  WorkRisk: { columns: { gated: 'boolean' } },
  DependencyKind: { columns: { effect: 'text' } },
  DependencyEffect: { names: 'exactly' },
  WorkFact: { names: 'exactly' },
  WorkReason: {
    names: 'exactly',
    later: ['holdup-open', 'dependency-disputed'],
    columns: { rule: 'text', fact: 'text', gate: 'text' },
  },
  WorkClass: { columns: { whenDeclared: 'text' } },
  WorkClassifier: {},
  WorkLane: { names: 'exactly', columns: { title: 'text', claimable: 'boolean' } },
  WorkRoute: {},
  SharedSurface: {},
  ProtectedSurface: {},
  LeaseSetting: { names: 'exactly', columns: { minutes: 'number' } },
  WorkWait: { later: 'whole', columns: { kind: 'text', evidence: 'text' } },
  RecoveryCondition: { names: 'exactly' },
  CommonBranch: {},
  TrustedAssociation: {},
};

export function invalidRules(place: Place, message: string, help: string): Finding {
  return finding('rules-invalid', place, message, help);
}

/** `folder` is where to report a definition that is absent. */
export function findUnmetNeeds(model: Model, folder: Place): Finding[] {
  return Object.entries(NEEDS).flatMap(([name, need]) => {
    const [own, original] = [model.definitions.get(name), builtInRules().model.definitions.get(name)];
    if (!original) throw new Error(`${name} is not among the built-in rules`);
    if (!own && need.later === 'whole') return [];
    if (own?.kind === original.kind) return [...checkNames(own, original, need), ...checkColumns(own, need)];
    const help = `restore it; the original is in the package's ${original.place.file}.`;
    return [invalidRules(own?.place ?? folder, `the work rules have no ${original.kind} ${name}`, help)];
  });
}

/** Takes from the built-in rules what a copy is too old to have. */
export function withLaterRules(own: Rules): Rules {
  const { reasons, waits } = builtInRules();
  return {
    ...own,
    reasons: new Map([...reasons, ...own.reasons]),
    waits: own.model.definitions.has('WorkWait') ? own.waits : waits,
  };
}

function namesIn(definition: Definition): string[] {
  if (definition.kind === 'schema') return definition.fields.map(({ name }) => name);
  return isNameSet(definition) ? namesOf(definition) : [];
}

function checkNames(own: Definition, original: Definition, { names = [], later = [] }: Need): Finding[] {
  const [present, needed] = [namesIn(own), typeof names === 'string' ? namesIn(original) : names];
  const absent = needed.filter((name) => !present.includes(name) && !later.includes(name));
  const added = names === 'exactly' ? present.filter((name) => !needed.includes(name)) : [];
  const report = (faulty: readonly string[], message: string, help: string): Finding[] =>
    faulty.length > 0 ? [invalidRules(own.place, message, help)] : [];
  return [
    ...report(
      absent,
      `${own.name} lacks ${quoteAll(absent)}, which the work engine needs`,
      'restore the row.',
    ),
    ...report(
      added,
      `the work engine would ignore ${quoteAll(added)} in ${own.name}`,
      'remove it: this table takes no new rows.',
    ),
  ];
}

function checkColumns(own: Definition, { columns = {} }: Need): Finding[] {
  if (own.kind !== 'table') return [];
  return Object.entries(columns).flatMap(([property, type]) => {
    const index = own.columns.findIndex((column) => column.property === property);
    const fits = own.members.every(({ values }) => {
      const value = values[index];
      if (type === 'list') return Array.isArray(value);
      return type === 'text' ? value === null || typeof value === 'string' : typeof value === type;
    });
    const message = `${own.name} needs a column ${quote(property)} with a ${type} value in each row`;
    return fits
      ? []
      : [invalidRules(own.place, message, 'restore the column, and its type in the declaration.')];
  });
}
