import type { DataDefinition } from '../../compile/model.js';
import { describePath, isList, isMapping, type Mapping, type Path, type Value } from '../../data/source.js';
import type { Span } from '../../diagnostics/diagnostic.js';
import { compareText } from '../../diagnostics/order.js';
import { pairUp } from '../pairing.js';
import { added, changed, code, contrast, type Difference, removed, renamed, shown } from './change.js';
import { losesGate, weakening, weakensUnder } from './gates.js';
import { findRenamedKeys } from './renames/keys.js';

interface Position {
  readonly definition: string;
  readonly path: Path;
  readonly before: Span;
  readonly after: Span;
}

export function compareData(before: DataDefinition, after: DataDefinition): Difference[] {
  return compareValues(before.value, after.value, {
    definition: after.name,
    path: [],
    before: before.place,
    after: after.place,
  });
}

function compareValues(before: Value, after: Value, position: Position): Difference[] {
  if (isMapping(before) && isMapping(after)) return compareMappings(before, after, position);
  if (isList(before) && isList(after)) return compareLists(before, after, position);
  if (before === after) return [];
  const difference = changed(position.after, `${nameOf(position)} changes ${contrast(before, after)}`);
  return [weakening(difference, weakens(position, before, after))];
}

function compareMappings(before: Mapping, after: Mapping, position: Position): Difference[] {
  const renames = findRenamedKeys(before, after);
  const keyOf = ([key]: [string, Value]): string => renames.get(key) ?? key;
  const { gone, kept, fresh } = pairUp(Object.entries(before), Object.entries(after), keyOf);
  const pathOf = (key: string): string => describePath([...position.path, key]);
  return [
    ...[...renames].map(([from, to]) =>
      weakening(renamed(position.after, 'key', pathOf(from), pathOf(to)), losesGate(from, to)),
    ),
    ...gone.map(([key, value]) => {
      const inner = into(position, key);
      const difference = removed(position.before, `${nameOf(inner)} is removed: it was ${shown(value)}`);
      return weakening(difference, weakens(inner, value, null));
    }),
    ...fresh.map(([key, value]) => {
      const inner = into(position, key);
      const difference = added(position.after, `${nameOf(inner)} is added, as ${shown(value)}`);
      return weakening(difference, weakens(inner, null, value));
    }),
    ...kept.flatMap(([[, old], [key, value]]) => compareValues(old, value, into(position, key))),
  ];
}

function compareLists(before: readonly Value[], after: readonly Value[], position: Position): Difference[] {
  const { gone, kept, fresh } = pairUp([...before.entries()], [...after.entries()], ([, item]) =>
    canonical(item),
  );
  const isEditedInPlace = before.length === after.length && kept.every(([[old], [index]]) => old === index);
  if (isEditedInPlace)
    return fresh.flatMap(([index, item]) =>
      compareValues(before[index] ?? null, item, into(position, index)),
    );
  const name = nameOf(position);
  const isInOrder = isSubsequence(
    kept.map(([, [, item]]) => canonical(item)),
    before.map(canonical),
  );
  const isOnlyLonger = gone.length === 0 && isSubsequence(before.map(canonical), after.map(canonical));
  return [
    ...gone.map(([, item]) =>
      weakening(
        removed(position.before, `${name} loses the item ${shown(item)}`),
        weakens(position, item, null),
      ),
    ),
    ...fresh.map(([, item]) =>
      weakening(
        added(position.after, `${name} gains the item ${shown(item)}`),
        weakens(position, null, item),
      ),
    ),
    ...(isInOrder || isOnlyLonger ? [] : [changed(position.after, `${name} has its items in another order`)]),
  ];
}

function isSubsequence(part: readonly string[], whole: readonly string[]): boolean {
  return whole.reduce((found, item) => found + Number(item === part[found]), 0) === part.length;
}

/** The order of a mapping's keys means nothing. */
export function canonical(value: Value): string {
  return JSON.stringify(value, (_key, inner: Value) =>
    isMapping(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([left], [right]) => compareText(left, right)))
      : inner,
  );
}

function into(position: Position, step: string | number): Position {
  return { ...position, path: [...position.path, step] };
}

function nameOf({ path }: Position): string {
  return path.length > 0 ? code(describePath(path)) : 'the value';
}

/** `null` stands for a value that is absent. */
function weakens({ definition, path }: Position, before: Value, after: Value): boolean {
  return weakensUnder([definition, ...path.map(String)], before, after);
}
