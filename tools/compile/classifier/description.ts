import type { Value } from '../../data/source.js';
import type { ClassifierDefinition } from './definition.js';

/** What `inspect` shows of a classifier. */
export interface ClassifierDescription {
  readonly inputs: readonly string[];
  readonly rules: readonly {
    readonly when: Readonly<Record<string, readonly Value[]>>;
    readonly result: Value;
    readonly line: number;
  }[];
}

export function describeClassifier(classifier: ClassifierDefinition): ClassifierDescription {
  const inputs = classifier.inputs.map(({ property }) => property);
  const rules = classifier.rules.map(({ when, result, span }) => ({
    when: Object.fromEntries(when.flatMap((values, index) => (values ? [[inputs[index], values]] : []))),
    result,
    line: span.line,
  }));
  return { inputs, rules };
}
