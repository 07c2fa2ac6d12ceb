import * as z from 'zod';
import { columnOf } from '../../compile/cells/column-names.js';
import { readBoolean } from '../../compile/cells/values.js';
import { matches } from '../../compile/classifier/analysis.js';
import type { ClassifierDefinition, Input } from '../../compile/classifier/definition.js';
import { takes } from '../../compile/classifier/partition.js';
import { resultOf, valueOfColumn } from '../../compile/classifier/value-names.js';
import type { Scalar } from '../../compile/definition.js';
import { camelCase } from '../../compile/names.js';
import type { NameInData } from '../../compile/occurrences.js';
import { cite, quote, suggest } from '../../diagnostics/wording.js';
import type { CaseKind, Mistake } from './case-kind.js';

const scalar = z.union([z.string(), z.number(), z.boolean()], 'give one value.');
const fields = z.object({ given: z.record(z.string(), scalar) });

const OWN_ENDINGS = ['ok', 'rule-gap'];

export const classifierCase: CaseKind<z.output<typeof fields>, ClassifierDefinition> = {
  name: 'classifier',
  fields,
  expectations: ({ rules }) => [...new Set([...OWN_ENDINGS, ...rules.map(({ result }) => String(result))])],
  run({ given }, classifier) {
    const sample = readSample(given, classifier);
    if (!Array.isArray(sample)) return sample;
    const rule = classifier.rules.find((one) => matches(one, sample));
    if (!rule) return [{ name: 'rule-gap', reason: 'no row matches' }];
    const reason = `${cite({ file: classifier.place.file, line: rule.span.line })} matches first`;
    const isOkAResult = classifier.rules.some(({ result }) => result === 'ok');
    return [{ name: String(rule.result), reason }, ...(isOkAResult ? [] : [{ name: 'ok' }])];
  },
  names({ given, expect }, classifier) {
    const inputs = Object.entries(given).flatMap(([key, value]) => namesInGiven(key, value, classifier));
    const { resultsFrom, rules } = classifier;
    // Unless a row has it for a result, `ok` says only that some row matches.
    const isResult =
      rules.some(({ result }) => result === expect) || (resultsFrom && !OWN_ENDINGS.includes(expect));
    return isResult
      ? [...inputs, { ...resultOf(classifier, expect), path: ['expect'], part: 'value' }]
      : inputs;
  },
  exercised({ given }, classifier) {
    const sample = readSample(given, classifier);
    const rule = Array.isArray(sample) && classifier.rules.find((one) => matches(one, sample));
    return rule ? [rule] : [];
  },
};

type Given = Readonly<Record<string, Scalar>>;

function inputNamed(key: string, inputs: readonly Input[]): Input | undefined {
  return inputs.find(({ property }) => property === key || property === camelCase(key));
}

function namesInGiven(key: string, value: Scalar, { name, inputs }: ClassifierDefinition): NameInData[] {
  const input = inputNamed(key, inputs);
  if (!input) return [];
  const [member, path] = [String(value), ['given', key]];
  const column: NameInData = { ...columnOf(name, input), path, part: 'key', written: key };
  if (input.valuesFrom) return [column, { definition: input.valuesFrom, member, path, part: 'value' }];
  const isListed = input.values.includes(member);
  return isListed
    ? [column, { ...valueOfColumn(name, input.header, member), path, part: 'value' }]
    : [column];
}

/** The key under which each input is given. */
function keysOf(given: Given, { name, inputs }: ClassifierDefinition): Map<Input, string> | Mistake {
  const keys = new Map<Input, string>();
  for (const key of Object.keys(given)) {
    const input = inputNamed(key, inputs);
    if (!input || keys.has(input)) {
      const properties = inputs.map(({ property }) => property);
      const message = `${quote(key)} is not an input of ${name}, or is given twice`;
      return { path: ['given', key], message, help: suggest(key, properties) };
    }
    keys.set(input, key);
  }
  return keys;
}

function readSample(given: Given, classifier: ClassifierDefinition): Scalar[] | Mistake {
  const keys = keysOf(given, classifier);
  if ('path' in keys) return keys;
  const sample: Scalar[] = [];
  for (const input of classifier.inputs) {
    const [key, name] = [keys.get(input), quote(input.property)];
    if (key === undefined)
      return { path: ['given'], message: `the input ${name} is missing`, help: 'give every input.' };
    const written = given[key] ?? '';
    const value = valueFor(input, written);
    if (value === undefined) {
      const help = input.scale
        ? `give a ${input.scale === 'integer' ? 'whole ' : ''}number, with no unit or quotation marks.`
        : suggest(String(written), input.values.map(String));
      return { path: ['given', key], message: `${quote(String(written))} is not a value of ${name}`, help };
    }
    sample.push(value);
  }
  return sample;
}

/** YAML reads `404` as a number and `yes` as text, whatever the column holds. */
function valueFor(input: Input, written: Scalar): Scalar | undefined {
  const { values, open, scale } = input;
  if (scale) return takes(input, written) ? written : undefined;
  if (typeof values[0] === 'boolean') return readBoolean(String(written));
  const listed = values.find((value) => String(value) === String(written));
  return (
    listed ?? (open && (typeof values[0] !== 'number' || typeof written === 'number') ? written : undefined)
  );
}
