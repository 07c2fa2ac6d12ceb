import type {
  ClassifierDefinition,
  FieldType,
  ListDefinition,
  MachineDefinition,
  Member,
  Primitive,
  Scalar,
  SchemaDefinition,
  TableDefinition,
} from '../../compile/model.js';
import type { Mapping } from '../../data/source.js';

/** Generated code does not say on which line a row stood. */
const span = { line: 0, column: 0, length: 0 };
const named = (file: string, name: string) => ({ name, place: { file, ...span } });
const membersOf = (names: readonly string[]): Member[] => names.map((name) => ({ name, span }));

export function tableOf(
  file: string,
  name: string,
  rows: Readonly<Record<string, Mapping>>,
): TableDefinition {
  const properties = Object.keys(Object.values(rows)[0] ?? {});
  return {
    ...named(file, name),
    kind: 'table',
    key: { header: name, property: name },
    columns: properties.map((property) => ({ header: property, property })),
    members: Object.entries(rows).map(([key, row]) => ({
      name: key,
      span,
      cells: [],
      values: properties.map((property) => row[property] ?? null),
    })),
  };
}

export function listOf(file: string, name: string, values: readonly string[]): ListDefinition {
  return { ...named(file, name), kind: 'list', members: membersOf(values) };
}

export function machineOf(
  file: string,
  name: string,
  states: readonly string[],
  terminal: readonly string[],
  moves: readonly ({ from: string; to: string } & Record<string, string>)[],
): MachineDefinition {
  const transitions = moves.map(({ from, to, ...details }) => ({ from, to, details, span }));
  return {
    ...named(file, name),
    kind: 'machine',
    members: membersOf(states),
    initial: [],
    terminal,
    hasStatedTerminal: true,
    transitions,
  };
}

export function classifierOf(
  file: string,
  name: string,
  rules: readonly { when: Readonly<Record<string, readonly Scalar[]>>; result: Scalar }[],
): ClassifierDefinition {
  const properties = [...new Set(rules.flatMap(({ when }) => Object.keys(when)))];
  return {
    ...named(file, name),
    kind: 'classifier',
    total: true,
    resultHeader: name,
    inputs: properties.map((property) => ({ header: property, property, values: [], open: true })),
    rules: rules.map(({ when, result }) => ({
      when: properties.map((property) => when[property]),
      result,
      span,
    })),
  };
}

/** As much of JSON Schema as `generate` writes. */
interface JsonSchema {
  readonly title?: string;
  readonly description?: string;
  readonly type?: string;
  readonly pattern?: string;
  readonly enum?: readonly string[];
  readonly items?: JsonSchema;
  readonly anyOf?: readonly JsonSchema[];
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: boolean;
  readonly $ref?: string;
  readonly $defs?: Readonly<Record<string, JsonSchema>>;
}

export function schemasOf(file: string, root: JsonSchema): SchemaDefinition[] {
  return Object.entries({ ...root.$defs, [root.title ?? '']: root }).map(([name, schema]) => ({
    ...named(file, name),
    kind: 'schema',
    open: schema.additionalProperties === true,
    fields: Object.entries(schema.properties ?? {}).map(([field, type]) => ({
      name: field,
      span,
      type: typeOf(type),
      required: schema.required?.includes(field) === true,
      description: type.description,
    })),
  }));
}

function typeOf(schema: JsonSchema): FieldType {
  if (schema.$ref) return { kind: 'schema', name: schema.$ref.replace('#/$defs/', '') };
  if (schema.anyOf) return { kind: 'union', options: schema.anyOf.map(typeOf) };
  if (schema.items) return { kind: 'list', item: typeOf(schema.items) };
  if (schema.enum) return { kind: 'enum', values: schema.enum };
  return { kind: schema.pattern ? 'datetime' : ((schema.type ?? 'any') as Primitive) };
}
