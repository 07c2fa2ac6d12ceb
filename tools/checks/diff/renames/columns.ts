import type { Value } from '../../../data/source.js';
import { evidenceOf, findRenames, type Renames } from './evidence.js';
import { type Fact, fact, factsOfCell, rarityTest } from './facts.js';

/** The cells of each column by its property, for the rows that both versions have, in the same order. */
export type Columns = ReadonlyMap<string, readonly Value[]>;

export function findRenamedColumns(before: Columns, after: Columns): Renames {
  const evidence = (own: Columns, other: Columns) =>
    evidenceOf([...own.keys()], [...other.keys()], (property) => factsOf(own.get(property) ?? []));
  return findRenames(evidence(before, after), evidence(after, before));
}

/** Two columns of marks agree in many rows by chance, so only their agreeing in all rows tells. */
function factsOf(values: readonly Value[]): Fact[] {
  const isRare = rarityTest(values);
  const isVaried = new Set(values.map((value) => JSON.stringify(value))).size > 1;
  return [
    fact(isVaried, 'all', values),
    ...values.flatMap((value, row) => factsOfCell(isRare(value), [row], value)),
  ];
}
