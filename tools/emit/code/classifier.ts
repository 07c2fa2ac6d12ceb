import type { ClassifierDefinition, Input } from '../../compile/classifier/definition.js';
import { constantCase } from '../../compile/names.js';
import {
  documented,
  type Exports,
  inline,
  inlineObject,
  multiline,
  propertyName,
  stringLiteral,
} from './literal.js';

export function classifierExports({ name, inputs, rules, total }: ClassifierDefinition): Exports {
  const identifier = `${constantCase(name)}_RULES`;
  const rows = rules.map(({ when, result }) => {
    const conditions = inputs.flatMap(({ property }, index) =>
      when[index] ? [[property, when[index]] as const] : [],
    );
    return `{ when: ${inlineObject(conditions)}, result: ${inline(result)} }`;
  });
  const results = [...new Set(rules.map(({ result }) => inline(result))), ...(total ? [] : ['undefined'])];
  const failure = stringLiteral(`classify${name} was given a value outside its type`);
  const classify = [
    `/** The result of the first rule that matches${total ? '' : ', if any does'}. */`,
    `export function classify${name}(input: {`,
    ...inputs.map(inputLine),
    `}): ${results.join(' | ')} {`,
    '  const given: { readonly [name: string]: unknown } = input;',
    ...(inputs.some(({ scale }) => scale) ? findWithRanges(identifier) : findWithValues(identifier)),
    ...(total
      ? [`  if (!rule) throw new RangeError(${failure});`, '  return rule.result;']
      : ['  return rule?.result;']),
    '}',
  ];
  return [
    [identifier, `export const ${identifier} = ${multiline('[]', rows)} as const;`],
    [`classify${name}`, classify.join('\n')],
  ];
}

function findWithValues(rules: string): string[] {
  return [
    `  const rule = ${rules}.find(({ when }) =>`,
    '    Object.entries<readonly unknown[]>(when).every(([name, values]) => values.includes(given[name])),',
    '  );',
  ];
}

function findWithRanges(rules: string): string[] {
  return [
    '  type Test = string | number | boolean | { min?: number; above?: number; max?: number; below?: number };',
    '  const passes = (value: unknown, test: Test): boolean => {',
    "    if (typeof test !== 'object' || typeof value !== 'number') return value === test;",
    '    const { min = value, max = value, above, below } = test;',
    '    const isInside = (above === undefined || value > above) && (below === undefined || value < below);',
    '    return isInside && value >= min && value <= max;',
    '  };',
    `  const rule = ${rules}.find(({ when }) =>`,
    '    Object.entries<readonly Test[]>(when).every(([name, tests]) => tests.some((test) => passes(given[name], test))),',
    '  );',
  ];
}

function inputLine(input: Input): string {
  const line = `readonly ${propertyName(input.property)}: ${inputType(input)};`;
  return `  ${documented(input.unit && `In ${input.unit}`, line).replace('\n', '\n  ')}`;
}

function inputType({ values, open }: Input): string {
  const kind = typeof (values[0] ?? '');
  if (values.length === 0) return 'unknown';
  return open || kind === 'boolean' ? kind : values.map(inline).join(' | ');
}
