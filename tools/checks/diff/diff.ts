import type { Definition } from '../../compile/model.js';
import { added, changed, type Difference, removed } from './change.js';
import { compareClassifiers } from './classifier.js';
import { compareData } from './data.js';
import { weakening } from './gates.js';
import { compareMachines, findNewTraps } from './machine.js';
import { alignNames } from './renames/model.js';
import { compareSchemas, type Models } from './schema.js';
import { compareListings, opensGate } from './table.js';

export interface RuleChange extends Omit<Difference, 'at'> {
  readonly definition: string;
  /** Where it stands or, if it was removed, where it stood. */
  readonly file: string;
  readonly line: number;
  /** Whether `--accept` lets it through. */
  readonly accepted?: true;
}

/** Every change of meaning between two models that compiled, definition by definition. */
export function compareModels(versions: Models): RuleChange[] {
  const { before: aligned, renames } = alignNames(versions);
  const models = { ...versions, before: aligned };
  const names = new Set([...models.after.definitions.keys(), ...models.before.definitions.keys()]);
  return [...names].flatMap((definition) => {
    const [before, after] = [models.before, models.after].map(({ definitions }) =>
      definitions.get(definition),
    );
    const differences = [...(renames.get(definition) ?? []), ...compareVersions(before, after, models)];
    return differences.map(({ at, ...difference }) => {
      const file = (difference.type === 'removed' ? before : after)?.place.file ?? '';
      return { definition, ...difference, file, line: at.line };
    });
  });
}

function compareVersions(
  before: Definition | undefined,
  after: Definition | undefined,
  models: Models,
): Difference[] {
  if (!after) return before ? [describeRemoved(before)] : [];
  const differences = before && compareAlike(before, after, models);
  if (differences) return differences;
  return [
    before
      ? changed(after.place, `its kind changes from ${before.kind} to ${after.kind}`)
      : added(after.place, `the ${after.kind} is added`),
    ...(after.kind === 'machine' ? findNewTraps(undefined, after) : []),
  ];
}

function describeRemoved({ kind, name, place }: Definition): Difference {
  const isGate = kind !== 'schema' && kind !== 'machine' && opensGate(name, 'removed');
  return weakening(removed(place, `the ${kind} is removed`), isGate);
}

/** Undefined if the two are of kinds that have nothing in common. */
function compareAlike(before: Definition, after: Definition, models: Models): Difference[] | undefined {
  switch (after.kind) {
    case 'table':
    case 'list':
      return before.kind === 'table' || before.kind === 'list' ? compareListings(before, after) : undefined;
    case 'data':
      return before.kind === 'data' ? compareData(before, after) : undefined;
    case 'machine':
      return before.kind === 'machine' ? compareMachines(before, after) : undefined;
    case 'schema':
      return before.kind === 'schema' ? compareSchemas(before, after, models) : undefined;
    case 'classifier':
      return before.kind === 'classifier' ? compareClassifiers(before, after) : undefined;
  }
}
