import { contains, samplesAround } from '../cells/interval.js';
import type { Scalar } from '../definition.js';
import type { Condition, Input } from './definition.js';

// Gaps, dead rows, overlaps and `diff` all try one value for each class of values that no rule tells apart.

/** Stands for every value that an open input's column does not list. */
export const OTHER = Symbol('other');
export type Sample = readonly (Scalar | typeof OTHER)[];

export function accepts(condition: Condition, value: Sample[number] | undefined): boolean {
  return (
    !condition ||
    condition.some((test) =>
      typeof test === 'object' ? typeof value === 'number' && contains(test, value) : test === value,
    )
  );
}

/** The values that stand for all others in one input, or in several versions of it. */
export function partitionOf(versions: readonly Input[]): Scalar[] {
  const listed = [...new Set(versions.flatMap(({ values }) => values))];
  if (!versions.some(({ scale }) => scale)) return listed;
  const numbers = samplesAround(listed.filter((value) => typeof value === 'number'));
  return [...new Set([...numbers, ...listed])].filter((value) =>
    versions.some((input) => takes(input, value)),
  );
}

export function domainOf(input: Input): Sample {
  return input.open && !input.scale ? [...input.values, OTHER] : partitionOf([input]);
}

export function takes({ values, open, scale }: Input, value: Scalar): boolean {
  if (scale === 'integer') return Number.isInteger(value);
  return open ? values.length === 0 || typeof values[0] === typeof value : values.includes(value);
}
