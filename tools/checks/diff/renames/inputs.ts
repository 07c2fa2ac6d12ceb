import type { ClassifierDefinition } from '../../../compile/classifier/definition.js';
import { type Difference, renamed } from '../change.js';
import { losesGate, weakening } from '../gates.js';
import { type Evidence, evidenceOf, findRenames } from './evidence.js';
import { fact } from './facts.js';

/** The old classifier with the new names of its inputs, and a change for each. */
export function alignInputs(
  before: ClassifierDefinition,
  after: ClassifierDefinition,
): { classifier: ClassifierDefinition; renames: Difference[] } {
  const renames = findRenames(evidenceIn(before, after), evidenceIn(after, before));
  const inputs = before.inputs.map((input) => ({
    ...input,
    property: renames.get(input.property) ?? input.property,
  }));
  return {
    classifier: { ...before, inputs },
    renames: [...renames].map(([from, to]) =>
      weakening(renamed(after.place, 'input', from, to), losesGate(from, to)),
    ),
  };
}

function evidenceIn(classifier: ClassifierDefinition, other: ClassifierDefinition): Evidence {
  const properties = propertiesOf(classifier);
  return evidenceOf(properties, propertiesOf(other), (property) => {
    const position = properties.indexOf(property);
    const tested = classifier.rules.flatMap(({ when, result }) =>
      (when[position] ?? []).flatMap((test) => [
        fact(typeof test !== 'boolean', test),
        fact(true, test, result),
      ]),
    );
    return [fact(false, 'column', position), ...tested];
  });
}

function propertiesOf({ inputs }: ClassifierDefinition): string[] {
  return inputs.map(({ property }) => property);
}
