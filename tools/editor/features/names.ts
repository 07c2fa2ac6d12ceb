import { keyOfName, type Name, type Occurrence } from '../../compile/occurrences.js';
import type { Project } from '../../project/load.js';
import { findOccurrences } from '../../project/runs/occurrences.js';
import { type Cursor, isOn } from '../cursor.js';

/** The name under the cursor. */
export interface Named {
  readonly project: Project;
  readonly occurrence: Occurrence;
  /** Every place where it is written. */
  readonly all: readonly Occurrence[];
  /** Absent for a name that does not exist. */
  readonly origin?: Occurrence;
}

const known = new WeakMap<Project, Promise<readonly Occurrence[]>>();

/** One place can hold two names, as a typed key does. The one that it uses comes first. */
export async function namesAt(cursor: Cursor): Promise<Named[]> {
  const { project } = cursor.analysis;
  if (!project) return [];
  if (!known.has(project)) known.set(project, findOccurrences(project));
  const occurrences = (await known.get(project)) ?? [];
  return occurrences
    .filter(({ place }) => isOn(cursor, place))
    .sort((left, right) => Number(right.role === 'uses') - Number(left.role === 'uses'))
    .map((occurrence) => {
      const all = occurrences.filter(
        (other) => other.member === occurrence.member && keyOfName(other) === keyOfName(occurrence),
      );
      return { project, occurrence, all, origin: all.find(({ role }) => role === 'defines') };
    });
}

/** For a field within others, its whole path. */
export function memberPathOf({ within = [], member }: Name): string | undefined {
  return member === undefined ? undefined : [...within, member].join('.');
}
