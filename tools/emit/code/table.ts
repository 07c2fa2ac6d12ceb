import { type ListDefinition, type TableDefinition, valuesByName } from '../../compile/model.js';
import { constantCase } from '../../compile/names.js';
import { constant, documented, type Exports, inlineObject, multiline, propertyName } from './literal.js';

export function valueExports(set: TableDefinition | ListDefinition): Exports {
  const { name } = set;
  const values = `${constantCase(name)}_VALUES`;
  const guard = [
    `export function is${name}(value: unknown): value is ${name} {`,
    `  return (${values} as readonly unknown[]).includes(value);`,
    '}',
  ];
  return [
    [values, constant(values, [...valuesByName(set).values()])],
    [name, `export type ${name} = (typeof ${values})[number];`],
    [`is${name}`, guard.join('\n')],
  ];
}

export function rowsExport({ name, columns, members }: TableDefinition): Exports[number] {
  const described = columns.findIndex(({ property }) => /^(?:meaning|description|summary)$/.test(property));
  const rows = members.map((row) => {
    const fields = inlineObject(columns.map(({ property }, index) => [property, row.values[index] ?? null]));
    return documented(row.cells[described]?.text, `${propertyName(row.number ?? row.name)}: ${fields}`);
  });
  const identifier = `${constantCase(name)}_ROWS`;
  return [identifier, `export const ${identifier} = ${multiline('{}', rows)} as const;`];
}
