import type { ClassifierDefinition, Input } from '../../compile/classifier/definition.js';
import { constantCase } from '../../compile/names.js';
import { type Exports, inline, inlineObject, multiline, propertyName, stringLiteral } from './literal.js';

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
    ...inputs.map((input) => `  readonly ${propertyName(input.property)}: ${inputType(input)};`),
    `}): ${results.join(' | ')} {`,
    '  const given: { readonly [name: string]: unknown } = input;',
    `  const rule = ${identifier}.find(({ when }) =>`,
    '    Object.entries<readonly unknown[]>(when).every(([name, values]) => values.includes(given[name])),',
    '  );',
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

function inputType({ values, open }: Input): string {
  const kind = typeof (values[0] ?? '');
  if (values.length === 0) return 'unknown';
  return open || kind === 'boolean' ? kind : values.map(inline).join(' | ');
}
