import type { ClassifierDefinition, Input } from '../../compile/classifier/definition.js';
import { partitionOf, takes } from '../../compile/classifier/partition.js';
import type { Scalar } from '../../compile/definition.js';

/** One input, as either version of a classifier has it. */
export interface Dimension {
  readonly property: string;
  readonly before?: Input;
  readonly after?: Input;
  /** The partition of both versions, and of each type that one is open to, a value that stands for the rest. */
  readonly values: readonly Scalar[];
}

export function dimensionsOf(before: ClassifierDefinition, after: ClassifierDefinition): Dimension[] {
  const properties = new Set([...after.inputs, ...before.inputs].map(({ property }) => property));
  return [...properties].map((property) => {
    const [old, fresh] = [before, after].map(({ inputs }) => inputs.find((one) => one.property === property));
    const sides = [old, fresh].filter((side) => side !== undefined);
    const listed = new Set(partitionOf(sides));
    const others = unlisted(listed).filter((value) => sides.some((side) => takes(side, value)));
    return { property, before: old, after: fresh, values: [...new Set([...listed, ...others])] };
  });
}

function unlisted(listed: ReadonlySet<Scalar>): Scalar[] {
  let number = 0;
  while (listed.has(number)) number += 1;
  let text = 'other';
  while (listed.has(text)) text = `an${text}`;
  return [text, number, true, false];
}

/** A version that lacks the input is not bound by it. */
export function allows(input: Input | undefined, value: Scalar): boolean {
  return !input || takes(input, value);
}
