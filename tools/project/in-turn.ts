/** Maps items one after another, so that no two remembered steps overlap. It waits only for a result that is not ready. */
export async function inTurn<Item, Result>(
  items: readonly Item[],
  map: (item: Item, index: number) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    const result = map(item, results.length);
    results.push(result instanceof Promise ? await result : result);
  }
  return results;
}
