import type { Place } from '../../diagnostics/diagnostic.js';
import type { CodeReader } from '../../source/exports.js';
import { machineOf } from '../../source/machines.js';
import { type CodeMember, memberSetsOf } from '../../source/members.js';
import { entriesOf, orComputed, type Static } from '../../source/static.js';
import { guarded } from '../../source/unreadable.js';
import { looseName } from '../code/names.js';
import type { NameIndex } from './name-index.js';

/** Something in the code that a document may describe. */
export type Offer = {
  readonly place: Place;
  /** Each way to take it for a set of names, in their loose spelling. */
  readonly nameSets: readonly ReadonlySet<string>[];
} & (
  | { readonly source: string; readonly value: Static; readonly hasMoves: boolean }
  | {
      readonly env: readonly string[];
      readonly members: readonly CodeMember[] /** The page that it was made for. */;
      readonly page: string;
    }
);

const DEEPEST_MEMBER = 2;

export function looseNames(members: readonly { readonly name: string }[]): Set<string> {
  return new Set(members.map(({ name }) => looseName(name)));
}

/** What a file declares that some document may list. What cannot be read is passed over. */
export function offersIn(file: string, reader: CodeReader, index: NameIndex): Offer[] {
  const opened = reader.open(file);
  if ('findings' in opened) return [];
  return opened.value.names.flatMap((name) => {
    const found = guarded(file, () => {
      const declared = opened.value.find(name);
      // The constants of a Go type stand apart from it.
      if (!declared || (!file.endsWith('.go') && index.namesIn(declared.code).size < 2)) return [];
      const value = declared.read();
      const source = name === '' ? file : `${file}#${name}`;
      return value.place.file === file
        ? offersOf(source, value, /^\/|^$/.test(name) ? 0 : DEEPEST_MEMBER)
        : [];
    });
    return 'value' in found
      ? found.value.filter(({ nameSets }) => nameSets.some((names) => index.overlaps(names).length > 0))
      : [];
  });
}

function offersOf(source: string, value: Static, depth: number): Offer[] {
  const machine = machineOf(value);
  const states =
    machine &&
    looseNames([
      ...machine.states,
      ...machine.moves.flatMap(({ from, to }) => [{ name: from }, { name: to }]),
    ]);
  const nameSets = [
    ...memberSetsOf(value).map(({ members }) => looseNames(members)),
    ...(states ? [states] : []),
  ];
  // Any map of lists has the shape of a machine. In a real one, the targets are mostly keys as well.
  const hasMoves =
    machine !== undefined && (machine.states.length === 0 || (states?.size ?? 0) < machine.states.length * 2);
  const inner =
    depth > 0 && !hasMoves
      ? membersOf(value).flatMap(([key, member]) => offersOf(`${source}.${key}`, member, depth - 1))
      : [];
  return [{ source, value, place: value.place, nameSets, hasMoves }, ...inner];
}

/** The members that are written out in place. One that only names a type is offered under that name. */
function membersOf(owner: Static): [string, Static][] {
  const properties = owner.shape === 'interface' ? owner.properties : [];
  const members = [
    ...(entriesOf(owner) ?? []).map(({ key, value, place }): [string, Static] => [key, { ...value, place }]),
    ...properties.flatMap(({ name, type, place, readType }): [string, Static][] =>
      readType && /["'{]|^object$/.test(type) ? [[name, { ...orComputed(place, readType), place }]] : [],
    ),
  ];
  return members.filter(
    ([key, { shape }]) => /^[\w$-]+$/.test(key) && shape !== 'scalar' && shape !== 'computed',
  );
}
