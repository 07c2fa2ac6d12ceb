import type { CodeMachine, CodeMove, CodeState } from './code-machine.js';
import { every } from './members.js';
import { isStatechart, readStatechart } from './statechart.js';
import { type Entry, entriesOf, literalOf, type Static, valueAt } from './static.js';

/** Takes a declaration for a transition map, a list of moves or a statechart, if it has such a shape. */
export function machineOf(value: Static): CodeMachine | undefined {
  if (isStatechart(value)) return readStatechart(value);
  if (value.shape === 'object' && value.entries.some((entry) => pointsOnward(entry, value.entries))) {
    const moves = every(value.entries.map((entry) => exitsOf(entry, value.entries)))?.flat();
    return (
      moves && { states: value.entries.map((entry) => ({ name: keyOf(entry), place: entry.place })), moves }
    );
  }
  const moves =
    value.shape === 'list' && value.items.length > 0 ? every(value.items.map(movesIn))?.flat() : undefined;
  return moves && { states: [], moves };
}

/** A member of a numeric enum is known by its name. */
function keyOf({ key, aliases }: Entry): string {
  return /^-?\d+$/.test(key) ? (aliases?.member ?? key) : key;
}

function stateOf(value: Static | undefined): CodeState | undefined {
  if (value?.shape !== 'scalar' || value.value === null) return undefined;
  return {
    name: (typeof value.value === 'number' && value.label) || String(value.value),
    place: value.place,
  };
}

/** Tells `{ open: 'sent', sent: null }` from a map of labels, or of names to themselves. */
function pointsOnward({ key, value }: Entry, all: readonly Entry[]): boolean {
  if (value.shape !== 'scalar') return value.shape !== 'computed';
  return value.value === null || all.some((other) => other.key !== key && other.key === String(value.value));
}

function statesIn(value: Static | undefined): CodeState[] | undefined {
  if (literalOf(value) === null) return [];
  return every(value?.shape === 'list' ? value.items.map(stateOf) : [stateOf(value)]);
}

/** `open: ['paid']`, `open: { pay: 'paid' }`, `open: { pay: { target: 'paid' } }` or `open: { paid: true }`. */
function exitsOf(state: Entry, all: readonly Entry[]): CodeMove[] | undefined {
  const from = keyOf(state);
  const inner = entriesOf(state.value);
  if (!inner) return statesIn(state.value)?.map(({ name, place }) => ({ from, to: name, place }));
  const exits = inner.map((entry): CodeMove[] | undefined => {
    const { value, place } = entry;
    // Go writes a set as a map to `struct{}{}`.
    const isIncluded =
      value.shape === 'list' && value.items.length === 0 && entry.aliases?.member ? true : literalOf(value);
    if (typeof isIncluded === 'boolean') {
      // `{ terminal: true }` describes a state, and names no target.
      if (!entry.aliases?.member && !all.some(({ key }) => key === entry.key)) return undefined;
      return isIncluded ? [{ from, to: keyOf(entry), place }] : [];
    }
    return statesIn(fieldOf(value, TARGET) ?? value)?.map(({ name }) => ({
      from,
      to: name,
      event: keyOf(entry),
      place,
    }));
  });
  return every(exits)?.flat();
}

const SOURCE = /^(?:from|source|src)(?:_?state|_?status)?$/i;
const TARGET = /^(?:to|target|dest|dst|next)(?:_?state|_?status)?$/i;
const EVENT = /^(?:event|trigger)$/i;

function fieldOf(record: Static, name: RegExp): Static | undefined {
  return valueAt(record, entriesOf(record)?.find(({ key }) => name.test(key))?.key ?? '');
}

/** `['open', 'paid']` or `{ from: 'open', to: 'paid' }`. */
function movesIn(item: Static): CodeMove[] | undefined {
  const [source, target] =
    item.shape === 'list' && item.items.length === 2
      ? item.items
      : [fieldOf(item, SOURCE), fieldOf(item, TARGET)];
  const [sources, targets] = [statesIn(source), statesIn(target)];
  const written = fieldOf(item, EVENT);
  if (written?.shape === 'computed') return undefined;
  const event = stateOf(written)?.name;
  return (
    sources &&
    targets &&
    sources.flatMap((from) =>
      targets.map((to) => ({ from: from.name, to: to.name, event, place: item.place })),
    )
  );
}
