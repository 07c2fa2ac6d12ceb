import type { Value } from '../../data/source.js';
import { describeInterval, type Interval } from '../cells/interval.js';
import type { Scalar } from '../definition.js';
import type { ClassifierDefinition } from './definition.js';

/** What `inspect` shows of a classifier. */
export interface ClassifierDescription {
  readonly inputs: readonly string[];
  /** For each input whose cells have a unit. */
  readonly units?: Readonly<Record<string, string>>;
  readonly rules: readonly {
    readonly when: Readonly<Record<string, readonly Value[]>>;
    readonly result: Value;
    readonly line: number;
  }[];
}

/** A value, or a range in words that read back as it. */
export function describeTest(test: Scalar | Interval, unit = ''): Scalar {
  if (typeof test !== 'object' && unit === '') return test;
  return `${typeof test === 'object' ? describeInterval(test) : test} ${unit}`.trim();
}

export function describeClassifier(classifier: ClassifierDefinition): ClassifierDescription {
  const inputs = classifier.inputs.map(({ property }) => property);
  const rules = classifier.rules.map(({ when, result, span }) => ({
    when: Object.fromEntries(when.flatMap((values, index) => (values ? [[inputs[index], values]] : []))),
    result,
    line: span.line,
  }));
  const units = classifier.inputs.flatMap(({ property, unit }) => (unit ? [[property, unit]] : []));
  return { inputs, ...(units.length > 0 && { units: Object.fromEntries(units) }), rules };
}
