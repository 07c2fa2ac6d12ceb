import * as z from 'zod';
import { readBoolean } from '../../compile/cells/values.js';
import { matches } from '../../compile/classifier/analysis.js';
import type { ClassifierDefinition, Input, Scalar } from '../../compile/model.js';
import { camelCase } from '../../compile/names.js';
import { cite, quote, suggest } from '../../diagnostics/wording.js';
import type { CaseKind, Mistake } from './case-kind.js';

const scalar = z.union([z.string(), z.number(), z.boolean()], 'give one value.');
const fields = z.object({ given: z.record(z.string(), scalar) });

export const classifierCase: CaseKind<z.output<typeof fields>, ClassifierDefinition> = {
  name: 'classifier',
  fields,
  expectations: ({ rules }) => [...new Set(['ok', 'rule-gap', ...rules.map(({ result }) => String(result))])],
  run({ given }, classifier) {
    const sample = readSample(given, classifier);
    if (!Array.isArray(sample)) return sample;
    const rule = classifier.rules.find((one) => matches(one, sample));
    if (!rule) return [{ name: 'rule-gap', reason: 'no row matches' }];
    const reason = `${cite({ file: classifier.place.file, line: rule.span.line })} matches first`;
    const isOkAResult = classifier.rules.some(({ result }) => result === 'ok');
    return [{ name: String(rule.result), reason }, ...(isOkAResult ? [] : [{ name: 'ok' }])];
  },
  exercised({ given }, classifier) {
    const sample = readSample(given, classifier);
    const rule = Array.isArray(sample) && classifier.rules.find((one) => matches(one, sample));
    return rule ? [rule] : [];
  },
};

function readSample(
  given: Readonly<Record<string, Scalar>>,
  { name, inputs }: ClassifierDefinition,
): Scalar[] | Mistake {
  const keys = new Map<Input, string>();
  for (const key of Object.keys(given)) {
    const input = inputs.find(({ property }) => property === key || property === camelCase(key));
    const help = suggest(
      key,
      inputs.map(({ property }) => property),
    );
    if (!input || keys.has(input))
      return {
        path: ['given', key],
        message: `${quote(key)} is not an input of ${name}, or is given twice`,
        help,
      };
    keys.set(input, key);
  }
  const sample: Scalar[] = [];
  for (const input of inputs) {
    const key = keys.get(input);
    if (key === undefined)
      return {
        path: ['given'],
        message: `the input ${quote(input.property)} is missing`,
        help: 'give every input.',
      };
    const value = valueFor(input, given[key] ?? '');
    if (value === undefined) {
      const help = suggest(String(given[key]), input.values.map(String));
      return {
        path: ['given', key],
        message: `${quote(String(given[key]))} is not a value of ${quote(input.property)}`,
        help,
      };
    }
    sample.push(value);
  }
  return sample;
}

/** YAML reads `404` as a number and `yes` as text, whatever the column holds. */
function valueFor({ values, open }: Input, written: Scalar): Scalar | undefined {
  if (typeof values[0] === 'boolean') return readBoolean(String(written));
  const listed = values.find((value) => String(value) === String(written));
  return (
    listed ?? (open && (typeof values[0] !== 'number' || typeof written === 'number') ? written : undefined)
  );
}
