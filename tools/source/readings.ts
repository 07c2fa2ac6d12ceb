import type { Place } from '../diagnostics/diagnostic.js';
import { type Entry, entriesOf, type Static } from './static.js';

export interface CodeName {
  readonly name: string;
  readonly place: Place;
}

export interface CodeMove {
  readonly from: string;
  readonly to: string;
  readonly event?: string;
  readonly place: Place;
}

export interface CodeMachine {
  readonly states: readonly CodeName[];
  readonly moves: readonly CodeMove[];
}

function every<Item>(items: readonly (Item | undefined)[]): Item[] | undefined {
  return items.includes(undefined) ? undefined : (items as Item[]);
}

function nameOf(value: Static | undefined): CodeName | undefined {
  return value?.shape === 'scalar' && value.value !== null
    ? { name: String(value.value), place: value.place }
    : undefined;
}

function fieldOf(value: Static, ...keys: string[]): Static | undefined {
  return entriesOf(value)?.find(({ key }) => keys.includes(key))?.value;
}

/** Every way in which an export can be taken for a set of names: an object's keys, say, or its values. */
export function nameSetsOf(value: Static): CodeName[][] {
  if (value.shape === 'scalar') return [];
  if (value.shape === 'interface') return [[...value.properties]];
  if (value.shape === 'list') {
    const keys = value.items[0] ? entriesOf(value.items[0])?.map(({ key }) => key) : undefined;
    const readings = keys?.map((key) => value.items.map((item) => nameOf(fieldOf(item, key)))) ?? [
      value.items.map(nameOf),
    ];
    return readings.map(every).filter((names) => names !== undefined);
  }
  const keys = value.entries.map(({ key, place }) => ({ name: key, place }));
  const values = every(value.entries.map((entry) => nameOf(entry.value)));
  if (!values) return [keys];
  // Programs compare and store a string enum's values, so its member names prove nothing.
  const isStringEnum =
    value.shape === 'enum' &&
    value.entries.every(({ value: one }) => one.shape === 'scalar' && typeof one.value === 'string');
  return isStringEnum ? [values] : [keys, values];
}

/** Takes an export for a transition map or a list of moves, if it has such a shape. */
export function machineOf(value: Static): CodeMachine | undefined {
  if (value.shape === 'object' && value.entries.some((entry) => pointsOnward(entry, value.entries))) {
    const moves = every(value.entries.map((entry) => exitsOf(entry, value.entries)))?.flat();
    return moves && { states: value.entries.map(({ key, place }) => ({ name: key, place })), moves };
  }
  const moves =
    value.shape === 'list' && value.items.length > 0 ? every(value.items.map(movesIn))?.flat() : undefined;
  return moves && { states: [], moves };
}

/** Tells `{ open: 'sent', sent: null }` from a map of labels, or of names to themselves. */
function pointsOnward({ key, value }: Entry, all: readonly Entry[]): boolean {
  return (
    value.shape !== 'scalar' ||
    value.value === null ||
    all.some((other) => other.key !== key && other.key === value.value)
  );
}

function namesIn(value: Static | undefined): CodeName[] | undefined {
  if (value?.shape === 'scalar' && value.value === null) return [];
  return every(value?.shape === 'list' ? value.items.map(nameOf) : [nameOf(value)]);
}

/** `open: ['paid']`, `open: { pay: 'paid' }` or `open: { paid: true }`. */
function exitsOf({ key: from, value }: Entry, all: readonly Entry[]): CodeMove[] | undefined {
  const byEvent = entriesOf(value);
  if (!byEvent) return namesIn(value)?.map(({ name, place }) => ({ from, to: name, place }));
  const exits = byEvent.map(({ key, value: target, place }): CodeMove[] | undefined => {
    if (target.shape === 'scalar' && typeof target.value === 'boolean') {
      // `{ terminal: true }` describes a state, and names no target.
      if (!all.some((state) => state.key === key)) return undefined;
      return target.value ? [{ from, to: key, place }] : [];
    }
    return namesIn(target)?.map(({ name }) => ({ from, to: name, event: key, place }));
  });
  return every(exits)?.flat();
}

/** `['open', 'paid']` or `{ from: 'open', to: 'paid' }`. */
function movesIn(item: Static): CodeMove[] | undefined {
  const [source, target] =
    item.shape === 'list' && item.items.length === 2
      ? item.items
      : [fieldOf(item, 'from', 'source'), fieldOf(item, 'to', 'target')];
  const [sources, targets] = [namesIn(source), namesIn(target)];
  const event = nameOf(fieldOf(item, 'event', 'trigger'))?.name;
  return (
    sources &&
    targets &&
    sources.flatMap((from) =>
      targets.map((to) => ({ from: from.name, to: to.name, event, place: item.place })),
    )
  );
}
