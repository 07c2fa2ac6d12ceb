export interface Pairing<Item> {
  readonly gone: readonly Item[];
  readonly kept: readonly (readonly [before: Item, after: Item])[];
  readonly fresh: readonly Item[];
}

/** Pairs old and new items that have one key. Items that share a key are paired in their order. */
export function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string,
): Pairing<Item> {
  const waiting = new Map<string, { item: Item }[]>();
  const old = before.map((item) => ({ item }));
  for (const entry of old.toReversed()) {
    const key = keyOf(entry.item);
    const queue = waiting.get(key) ?? [];
    queue.push(entry);
    waiting.set(key, queue);
  }
  const unpaired = new Set(old);
  const kept: [Item, Item][] = [];
  const fresh: Item[] = [];
  for (const item of after) {
    const match = waiting.get(keyOf(item))?.pop();
    if (match && unpaired.delete(match)) kept.push([match.item, item]);
    else fresh.push(item);
  }
  return { gone: Array.from(unpaired, ({ item }) => item), kept, fresh };
}

/** Pairs by one key after another, so that the closest matches are taken first. */
export function pairInTurn<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keys: readonly ((item: Item) => readonly unknown[])[],
): Pairing<Item> {
  return keys.reduce<Pairing<Item>>(
    (earlier, keyOf) => {
      const next = pairUp(earlier.gone, earlier.fresh, (item) => JSON.stringify(keyOf(item)));
      return { ...next, kept: [...earlier.kept, ...next.kept] };
    },
    { gone: before, kept: [], fresh: after },
  );
}

export function pairByName<Item extends { readonly name: string }>(
  before: readonly Item[],
  after: readonly Item[],
): Pairing<Item> {
  return pairUp(before, after, ({ name }) => name);
}
