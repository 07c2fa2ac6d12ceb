import {
  type ClassifierDefinition,
  type Definition,
  type Input,
  type ListDefinition,
  type MachineDefinition,
  namesOf,
  nextStates,
  type TableDefinition,
} from '../../compile/model.js';
import { constantCase } from '../../compile/names.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import {
  constant,
  documented,
  inline,
  inlineObject,
  multiline,
  propertyName,
  stringLiteral,
} from './literal.js';

// The generated code names no global type, since a definition may be called `Record` or `Array`.

/** The text of each export, by its identifier. */
type Exports = [identifier: string, text: string][];

/** The body of one document's module: no imports, and erasable syntax only. */
export function emitModule(definitions: readonly Definition[]): { text: string; findings: Finding[] } {
  const owners = new Map<string, Definition>();
  const findings: Finding[] = [];
  const sections = definitions.map((definition) => {
    const exported = exportsOf(definition, definitions);
    for (const [identifier] of exported) {
      const owner = owners.get(identifier);
      if (owner) findings.push(clash(identifier, owner, definition));
      owners.set(identifier, definition);
    }
    return exported.map(([, text]) => `${text}\n`).join('');
  });
  return { text: sections.filter((section) => section !== '').join('\n'), findings };
}

function clash(identifier: string, earlier: Definition, later: Definition): Finding {
  const machine = [earlier, later].find(
    ({ kind, name }) => kind === 'machine' && identifier === `${name}State`,
  );
  const help = machine
    ? `if these are its states, give ${machine.name} \`states: ${identifier}\`; else rename one.`
    : 'rename one of them.';
  return finding(
    'name-clash',
    later.place,
    `${earlier.name} and ${later.name} would both export ${quote(identifier)}`,
    help,
  );
}

function exportsOf(definition: Definition, siblings: readonly Definition[]): Exports {
  switch (definition.kind) {
    case 'list':
      return valueExports(definition);
    case 'table':
      return [...valueExports(definition), rowsExport(definition)];
    case 'data':
      return [[constantCase(definition.name), constant(constantCase(definition.name), definition.value)]];
    case 'machine':
      return machineExports(definition, siblings);
    case 'classifier':
      return classifierExports(definition);
    case 'schema':
      return [];
  }
}

function valueExports(set: TableDefinition | ListDefinition): Exports {
  const { name } = set;
  const values = `${constantCase(name)}_VALUES`;
  const guard = [
    `export function is${name}(value: unknown): value is ${name} {`,
    `  return (${values} as readonly unknown[]).includes(value);`,
    '}',
  ];
  return [
    [values, constant(values, namesOf(set))],
    [name, `export type ${name} = (typeof ${values})[number];`],
    [`is${name}`, guard.join('\n')],
  ];
}

function rowsExport({ name, columns, members }: TableDefinition): Exports[number] {
  const described = columns.findIndex(({ property }) => /^(?:meaning|description|summary)$/.test(property));
  const rows = members.map((row) => {
    const fields = inlineObject(columns.map(({ property }, index) => [property, row.values[index] ?? null]));
    return documented(row.cells[described]?.text, `${propertyName(row.name)}: ${fields}`);
  });
  const identifier = `${constantCase(name)}_ROWS`;
  return [identifier, `export const ${identifier} = ${multiline('{}', rows)} as const;`];
}

function machineExports(machine: MachineDefinition, siblings: readonly Definition[]): Exports {
  const { name, transitions, statesFrom } = machine;
  const [prefix, state] = [constantCase(name), `${name}State`];
  const moves = transitions.map(({ from, to, event, guard, details }) =>
    inline({
      from,
      to,
      ...(event !== undefined && { event }),
      ...(guard !== undefined && { guard }),
      ...details,
    }),
  );
  const next = [...nextStates(namesOf(machine), transitions)].map(
    ([from, targets]) => `${propertyName(from)}: ${inline([...targets])}`,
  );
  const can = [
    `export function can${name}Transition(from: ${state}, to: ${state}): boolean {`,
    `  return ${prefix}_STATES.includes(from) && (${prefix}_NEXT[from] as readonly ${state}[]).includes(to);`,
    '}',
  ];
  const isTypeShared = statesFrom === state && siblings.some((sibling) => sibling.name === state);
  const stateType: Exports = isTypeShared
    ? []
    : [[state, `export type ${state} = (typeof ${prefix}_STATES)[number];`]];
  return [
    [`${prefix}_STATES`, constant(`${prefix}_STATES`, namesOf(machine))],
    ...stateType,
    [`${prefix}_TERMINAL`, constant(`${prefix}_TERMINAL`, machine.terminal)],
    [`${prefix}_TRANSITIONS`, `export const ${prefix}_TRANSITIONS = ${multiline('[]', moves)} as const;`],
    [`${prefix}_NEXT`, `export const ${prefix}_NEXT = ${multiline('{}', next)} as const;`],
    [`can${name}Transition`, can.join('\n')],
  ];
}

function classifierExports({ name, inputs, rules, total }: ClassifierDefinition): Exports {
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
