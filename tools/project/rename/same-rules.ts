import { resultOf } from '../../compile/classifier/value-names.js';
import { eventOf } from '../../compile/machine/event-names.js';
import { type Definition, type Model, ownerOf } from '../../compile/model.js';
import { keyOfName, type Name } from '../../compile/occurrences.js';
import { namesInDefaults } from '../../compile/schema/visit.js';
import type { Place, Span } from '../../diagnostics/diagnostic.js';
import { compareText } from '../../diagnostics/order.js';
import type { Renamings } from './renamings.js';
import { anySpellingOf } from './spelling.js';
import { spellingOf } from './target.js';

/** Where a definition would no longer say the same. The place is in the renamed project. */
export interface Difference {
  readonly definition: string;
  readonly place: Place;
}

/** These say where something is written, or repeat a cell that has been read into other fields. */
const POSITIONS = new Set(['span', 'place', 'locate', 'cell', 'cells', 'words', 'property']);

/** The definitions that differ in more than the renamed names. */
export function findDifferences(before: Model, after: Model, renamings: Renamings): Difference[] {
  const rename = (name: Name): string => renamings.get(keyOfName(name))?.to ?? spellingOf(name);
  const spellings = anySpellingOf([...renamings.values()].flatMap(({ name, to }) => [spellingOf(name), to]));
  return [...before.definitions.values()].flatMap((old) => {
    const fresh = after.definitions.get(rename({ definition: old.name }));
    if (!fresh) return [{ definition: old.name, place: old.place }];
    const at =
      findWrongName(namesHeldBy(old, before), namesHeldBy(fresh, after), rename) ??
      findChange(old, fresh, fresh.place, spellings);
    return at ? [{ definition: old.name, place: { ...at, file: old.place.file } }] : [];
  });
}

type Held = readonly (readonly [Name, Span])[];

/** Where one of a definition's names stayed that should have changed, or changed that should have stayed. */
function findWrongName(old: Held, fresh: Held, rename: (name: Name) => string): Span | undefined {
  const expected = old.map(([name]) => rename(name));
  const wrong = fresh.find(([name], index) => spellingOf(name) !== expected[index]) ?? old[fresh.length];
  return wrong?.[1];
}

function namesHeldBy(definition: Definition, model: Model): Held {
  const { name: own, place } = definition;
  switch (definition.kind) {
    case 'table':
    case 'list':
      return definition.members.map(({ name, span }) => [{ definition: own, member: name }, span]);
    case 'machine': {
      const { transitions, creations, endings, members } = definition;
      const state = (member: string): Name => ({ definition: ownerOf(definition), member });
      return [
        ...transitions.flatMap(({ from, to, span }) =>
          [from, to].map((end): [Name, Span] => [state(end), span]),
        ),
        ...[...transitions, ...creations, ...endings].map(({ event = '', span }): [Name, Span] => [
          eventOf(own, event),
          span,
        ]),
        ...members.map(({ name }): [Name, Span] => [state(name), place]),
      ];
    }
    case 'classifier':
      return definition.rules.flatMap(({ result, span }): [Name, Span][] =>
        typeof result === 'string' ? [[resultOf(definition, result), span]] : [],
      );
    case 'schema':
      return namesInDefaults(definition.fields, { definition: own }, model).map(([name, { span }]) => [
        name,
        span,
      ]);
    // A name that is missed in data is a violation of its schema.
    case 'data':
      return [];
  }
}

/** Compares everything else, including fields that are added later. Free text may hold either name. */
function findChange(old: unknown, fresh: unknown, outer: Span, spellings: RegExp): Span | undefined {
  const withoutNames = (value: unknown): string => String(value).replace(spellings, '\0');
  if (!isObject(old) || !isObject(fresh))
    return typeof old === typeof fresh && withoutNames(old) === withoutNames(fresh) ? undefined : outer;
  const at = 'span' in fresh && isObject(fresh.span) && 'line' in fresh.span ? (fresh.span as Span) : outer;
  const entriesOf = (value: object): [string, unknown][] =>
    Array.isArray(value)
      ? value.map((item) => ['', item])
      : Object.entries(value)
          .filter(([key]) => !POSITIONS.has(key))
          .map(([key, item]): [string, unknown] => [withoutNames(key), item])
          .sort(([left], [right]) => compareText(left, right));
  const [olds, freshes] = [entriesOf(old), entriesOf(fresh)];
  for (const [index, [key, item]] of freshes.entries()) {
    const [oldKey, oldItem] = olds[index] ?? [];
    const found = key === oldKey ? findChange(oldItem, item, at, spellings) : at;
    if (found) return found;
  }
  return olds.length === freshes.length ? undefined : at;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
