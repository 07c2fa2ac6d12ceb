import { type CompiledModel, machinesUsing } from '../../compile/model.js';
import { keyOfName, type Name, type Occurrence } from '../../compile/occurrences.js';
import type { Project } from '../../project/load.js';
import { findOccurrences } from '../../project/runs/occurrences.js';
import { type Cursor, isOn } from '../cursor.js';

/** The name under the cursor. */
export interface Named {
  readonly project: Project;
  readonly occurrence: Occurrence;
  /** Absent for a name that does not exist. */
  readonly origin?: Occurrence;
}

/** One place can hold two names, as a typed key does. The one that it uses counts. */
export async function nameAt(cursor: Cursor): Promise<Named | undefined> {
  const { project } = cursor.analysis;
  if (!project) return undefined;
  const here = (await findOccurrences(project, cursor.file)).filter(({ place }) => isOn(cursor, place));
  const occurrence = here.find(({ role }) => role === 'uses') ?? here[0];
  return occurrence && { project, occurrence, origin: originOf(occurrence, project.model) };
}

export function isSameName(left: Name, right: Name): boolean {
  return left.member === right.member && keyOfName(left) === keyOfName(right);
}

function originOf(name: Name, model: CompiledModel): Occurrence | undefined {
  // The Groups column of a table is read by the machines that take their states from it.
  const readers = name.category === 'group' ? machinesUsing([name.definition], model) : [];
  return model
    .occurrences([name.definition, ...readers])
    .find((one) => one.role === 'defines' && isSameName(one, name));
}

/** For a field within others, its whole path. */
export function memberPathOf({ within = [], member }: Name): string | undefined {
  return member === undefined ? undefined : [...within, member].join('.');
}
