import { analyse } from '../../compile/classifier/analysis.js';
import type { ClassifierDefinition } from '../../compile/classifier/definition.js';
import { OTHER, takes } from '../../compile/classifier/partition.js';
import type { Scalar } from '../../compile/definition.js';
import { inlineObject } from '../../emit/code/literal.js';
import { changed, code, type Difference } from './change.js';
import type { Dimension } from './dimensions.js';

/** One example for each new value of an input with which some call matches no row. */
export function findNewGaps(
  dimensions: readonly Dimension[],
  before: ClassifierDefinition,
  after: ClassifierDefinition,
): Difference[] {
  if (after.total) return [];
  const examples = dimensions
    .flatMap((dimension) =>
      gainedValues(dimension).map((value) => findGap(dimensions, after, dimension, value)),
    )
    .filter((example) => example !== undefined);
  const distinct = new Map(examples.map((example) => [inlineObject(Object.entries(example)), example]));
  return [...distinct].map(([input, example]) => ({
    // Callers of a classifier that had an answer for every input do not expect to get none.
    ...changed(after.place, `no row matches ${code(input)}, which is now a possible input`, before.total),
    example,
  }));
}

function gainedValues({ before, after, values }: Dimension): Scalar[] {
  return before && after ? values.filter((value) => takes(after, value) && !takes(before, value)) : [];
}

function findGap(
  dimensions: readonly Dimension[],
  { rules }: ClassifierDefinition,
  fixed: Dimension,
  value: Scalar,
): Record<string, Scalar> | undefined {
  const inputs = dimensions.flatMap((dimension) => {
    const { after: input, values } = dimension;
    if (!input) return [];
    const tried = dimension === fixed ? [value] : values.filter((one) => takes(input, one));
    return { header: input.header, property: input.property, values: tried, open: false };
  });
  const gap = analyse(inputs, rules)?.gap?.filter((one) => one !== OTHER);
  return gap && Object.fromEntries(inputs.map(({ property }, index) => [property, gap[index] ?? '']));
}
