import { type Comparable, documentedMembers, isComparable } from '../../checks/code/documented.js';
import { chooseMembers } from '../../checks/code/members.js';
import { pairNames } from '../../checks/code/names.js';
import { asDocumented } from '../../checks/code/paths.js';
import type { Counterpart } from '../../compile/matches.js';
import type { Summary } from '../../compile/model.js';
import type { Name } from '../../compile/occurrences.js';
import { locator } from '../../data/read.js';
import { type Place, wholeFile } from '../../diagnostics/diagnostic.js';
import type { Project } from '../../project/load.js';
import { findPrograms } from '../../project/runs/check-code.js';
import { openCode, sourceFiles } from '../../project/source-files.js';
import { readEnvironment } from '../../source/environment.js';
import { addressOf } from '../../source/exports.js';
import { machineOf } from '../../source/machines.js';
import { type CodeMember, memberSetsOf } from '../../source/members.js';
import type { Static } from '../../source/static.js';
import { guarded } from '../../source/unreadable.js';
import { type Cursor, documentNamed, isOn } from '../cursor.js';
import { definitionsWhere } from '../definitions.js';
import { memberPathOf } from './names.js';

type Matching = Comparable & { readonly matches: Counterpart };

/** The code that a definition or one of its members is compared with. */
export async function codeOf(name: Name, project: Project): Promise<Place[]> {
  if (name.category) return [];
  const member = memberPathOf(name);
  const holders = matchingIn(project).filter(
    (one) =>
      [one.name, ...(one.matches.with ?? [])].includes(name.definition) ||
      (one.kind === 'machine' && one.statesFrom === name.definition && member !== undefined),
  );
  return (await Promise.all(holders.map((holder) => placesIn(holder, member, project)))).flat();
}

/** The code that a `matches` option or a region names, if the cursor is on that text. */
export async function codeNamedAt(cursor: Cursor): Promise<Place[]> {
  const { project } = cursor.analysis;
  if (!project) return [];
  const options = matchingIn(project, ({ file }) => [file, project.config.file].includes(cursor.file)).map(
    ({ matches }) => ({ source: matches.source, at: matches.locate(['source']) }),
  );
  const regions = (documentNamed(project, cursor.file)?.regions ?? []).map(({ value, source }) => ({
    source: String(value.region),
    at: locator(source)(['region']),
  }));
  const source = [...options, ...regions].find(({ at }) => isOn(cursor, at))?.source;
  return source === undefined ? [] : placeOfSource(source, await readSource(source, project), project);
}

function matchingIn({ model }: Project, isWanted = (_summary: Summary): boolean => true): Matching[] {
  return definitionsWhere((summary) => summary.counterpart !== undefined && isWanted(summary), model)
    .filter(isComparable)
    .filter((definition): definition is Matching => definition.matches !== undefined);
}

/** For a member that the code lacks, the declaration where it would stand. */
async function placesIn(holder: Matching, member: string | undefined, project: Project): Promise<Place[]> {
  const { source } = holder.matches;
  if (source === undefined)
    return placesOf(member, await readVariables(holder.matches, project), holder, project);
  const value = await readSource(source, project);
  const own = value ? placesOf(member, membersIn(value, holder), holder, project) : [];
  return own.length > 0 ? own : placeOfSource(source, value, project);
}

function placeOfSource(source: string, value: Static | undefined, { snapshot }: Project): Place[] {
  const { file } = addressOf(source);
  if (value) return [value.place];
  return snapshot.resolve(file).type === 'file' ? [wholeFile(file)] : [];
}

async function readSource(source: string, { snapshot }: Project): Promise<Static | undefined> {
  const address = addressOf(source);
  const reader = await openCode(sourceFiles(snapshot), [address.file]);
  const found = reader.find(address, () => wholeFile(address.file));
  const read = 'value' in found ? found.value.read() : found;
  return 'value' in read ? read.value : undefined;
}

async function readVariables(matches: Counterpart, project: Project): Promise<readonly CodeMember[]> {
  const files = sourceFiles(project.snapshot);
  const { paths } = findPrograms(matches, project, files);
  const reader = await openCode(files, paths);
  return paths.flatMap((path) => readEnvironment(path, reader).members);
}

function membersIn(value: Static, definition: Matching): readonly CodeMember[] {
  const sides = { definition, others: [], matches: definition.matches, codePlace: value.place };
  const members = guarded(
    value.place.file,
    () =>
      (definition.kind === 'machine' ? machineOf(value)?.states : undefined) ??
      chooseMembers(sides, memberSetsOf(value), value.shape === 'list'),
  );
  return ('value' in members && members.value) || [];
}

/** Names are paired as `check` pairs them, so `on_hold` leads to `ON_HOLD`. */
function placesOf(
  member: string | undefined,
  coded: readonly CodeMember[],
  holder: Matching,
  { model }: Project,
): Place[] {
  const { matches } = holder;
  const others = (matches.with ?? []).flatMap((name) => model.definitions.get(name) ?? []);
  const documented = [holder, ...others].filter(isComparable).flatMap(documentedMembers);
  const { pairs } = pairNames(
    documented,
    asDocumented(coded, documented, matches),
    matches.names === 'loose',
  );
  return pairs.filter((pair) => pair.documented.name === member).map((pair) => pair.coded.place);
}
