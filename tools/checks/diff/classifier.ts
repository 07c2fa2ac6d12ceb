import { foldUnit } from '../../compile/cells/range.js';
import type { ClassifierDefinition, Input } from '../../compile/classifier/definition.js';
import { takes } from '../../compile/classifier/partition.js';
import type { Scalar } from '../../compile/definition.js';
import { inlineObject } from '../../emit/code/literal.js';
import { added, changed, code, contrast, type Difference, removed, renamed, shown } from './change.js';
import { type Dimension, dimensionsOf } from './dimensions.js';
import { findNewGaps } from './gaps.js';
import { losesGate, namesGate, weakening, weakensUnder } from './gates.js';
import { type Divergence, findDivergences } from './outcomes.js';
import { compareRemarks } from './remarks.js';
import { alignInputs } from './renames/inputs.js';

export function compareClassifiers(old: ClassifierDefinition, after: ClassifierDefinition): Difference[] {
  const { classifier: before, renames } = alignInputs(old, after);
  const dimensions = dimensionsOf(before, after);
  const divergences = findDivergences(dimensions, before, after);
  const tooLarge = 'the rows differ, and have too many combinations to show that every result stays';
  return [
    ...renames,
    ...compareResultHeaders(before, after),
    ...dimensions.flatMap((dimension) => compareInputs(dimension, before, after)),
    ...(divergences?.map((one) => describeDivergence(one, dimensions, after)) ?? [
      changed(after.place, tooLarge),
    ]),
    ...findNewGaps(dimensions, before, after),
    ...compareRemarks(before, after, divergences?.length === 0),
  ];
}

/** No code holds this header, but it may say that a yes asks for approval, or that it waives it. */
function compareResultHeaders(
  { resultHeader: from }: ClassifierDefinition,
  { resultHeader: to, place }: ClassifierDefinition,
): Difference[] {
  return losesGate(from, to) ? [weakening(renamed(place, 'column', from, to, false), true)] : [];
}

function compareInputs(
  { property, before: old, after: fresh, values }: Dimension,
  before: ClassifierDefinition,
  after: ClassifierDefinition,
): Difference[] {
  const input = `the input ${code(property)}`;
  if (!fresh) return [removed(before.place, `${input} is removed`)];
  if (!old) return [added(after.place, `${input} is added, and every caller must give it`, true)];
  const only = (side: Input, other: Input): string[] => {
    const own = values.filter((value) => takes(side, value) && !takes(other, value));
    if (own.length > 0 && side.scale && other.scale) return ['fractions'];
    return [...new Set(own.map((value) => describeValue(value, [old, fresh])))];
  };
  const units = `the unit of ${input} changes ${contrast(old.unit ?? '', fresh.unit ?? '')}`;
  const [lost, gained] = [only(old, fresh), only(fresh, old)];
  const gains = fresh.open && fresh.values.length === 0 ? 'any value' : gained.join(', ');
  return [
    ...(foldUnit(old.unit ?? '') === foldUnit(fresh.unit ?? '')
      ? []
      : [changed(after.place, units, Boolean(old.unit && fresh.unit))]),
    ...(lost.length > 0 ? [changed(after.place, `${input} no longer takes ${lost.join(', ')}`)] : []),
    ...(gained.length > 0 ? [changed(after.place, `${input} now takes ${gains}`, false)] : []),
  ];
}

function describeValue(value: Scalar, inputs: readonly Input[]): string {
  const isListed = typeof value === 'boolean' || inputs.some(({ values }) => values.includes(value));
  return isListed ? code(JSON.stringify(value)) : `any other ${typeof value}`;
}

function describeDivergence(
  { before, after, given }: Divergence,
  dimensions: readonly Dimension[],
  classifier: ClassifierDefinition,
): Difference {
  const entries = dimensions.map(({ property }, index) => [property, given[index] ?? ''] as const);
  const input = code(inlineObject(entries));
  const example = Object.fromEntries(entries);
  const at = after?.span ?? classifier.place;
  if (!before) return { ...added(at, `${input} now gives ${shown(after?.result ?? '')}`), example };
  const message = after
    ? `the result for ${input} changes ${contrast(before.result, after.result)}`
    : `no row matches ${input}, which gave ${shown(before.result)}`;
  const isWeaker = asksLess(classifier, before.result, after?.result ?? null);
  return weakening({ ...changed(at, message), example }, isWeaker);
}

function asksLess(
  { name, resultHeader }: ClassifierDefinition,
  before: Scalar,
  after: Scalar | null,
): boolean {
  if (namesGate(String(before)) !== namesGate(String(after)) && !namesGate(resultHeader))
    return namesGate(String(before));
  return weakensUnder([name, resultHeader], before, after);
}
