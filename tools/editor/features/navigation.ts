import type { Location } from 'vscode-languageserver';
import { findOccurrences } from '../../project/runs/occurrences.js';
import type { Cursor } from '../cursor.js';
import { codeNamedAt, codeOf } from './code.js';
import { isSameName, nameAt } from './names.js';

/** From a use to where the name is defined, and from there on to the code that `matches` names. */
export async function findDefinition(cursor: Cursor): Promise<Location[]> {
  const named = await nameAt(cursor);
  if (!named) return (await codeNamedAt(cursor)).map(cursor.analysis.locationOf);
  const { project, occurrence, origin } = named;
  const code = occurrence.role === 'defines' ? await codeOf(occurrence, project) : [];
  return (code.length > 0 || !origin ? code : [origin.place]).map(cursor.analysis.locationOf);
}

export async function findReferences(cursor: Cursor, includesDefinition: boolean): Promise<Location[]> {
  const named = await nameAt(cursor);
  if (!named) return [];
  return (await findOccurrences(named.project))
    .filter((one) => isSameName(one, named.occurrence))
    .filter(({ role }) => includesDefinition || role === 'uses')
    .map(({ place }) => cursor.analysis.locationOf(place));
}
