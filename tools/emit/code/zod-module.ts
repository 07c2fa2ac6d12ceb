import type { Model } from '../../compile/model.js';
import type { Field, FieldType, Primitive, SchemaDefinition } from '../../compile/schema/definition.js';
import { DATETIME, partsOf, schemasUsedBy } from '../../compile/schema/types.js';
import { documented, inline, multiline, propertyName, stringLiteral } from './literal.js';

const PRIMITIVES: Record<Primitive, { zod: string; type: string }> = {
  string: { zod: 'z.string()', type: 'string' },
  number: { zod: 'z.number()', type: 'number' },
  integer: { zod: 'z.int()', type: 'number' },
  boolean: { zod: 'z.boolean()', type: 'boolean' },
  datetime: { zod: 'datetime', type: 'string' },
  any: { zod: 'z.unknown()', type: 'unknown' },
  null: { zod: 'z.null()', type: 'null' },
};

/** The module imports only zod, so it holds a private copy of each schema that it uses from another document. */
export function emitZodModule(own: readonly SchemaDefinition[], model: Model): string {
  const uses = new Map(own.map((schema) => [schema, schemasUsedBy(schema, model)]));
  for (const used of [...uses.values()].flatMap((set) => [...set]))
    uses.set(used, schemasUsedBy(used, model));
  // A schema uses all that its dependencies use, and more, so this order puts dependencies first.
  const reachOf = (schema: SchemaDefinition): number => new Set([schema, ...(uses.get(schema) ?? [])]).size;
  const ordered = [...uses.keys()].sort((left, right) => reachOf(left) - reachOf(right));
  const recursive = new Set(
    ordered.filter((schema) => uses.get(schema)?.has(schema)).map(({ name }) => name),
  );

  const hasDatetime = ordered.some(({ fields }) =>
    fields.some(({ type }) => partsOf(type).some(({ kind }) => kind === 'datetime')),
  );
  const datetime = `const datetime = z.string().regex(\n  /${DATETIME}/,\n  'Expected a date and time with an offset',\n);\n`;
  const sections = ordered.map((schema) => declare(schema, own.includes(schema) ? 'export ' : '', recursive));
  return ["import * as z from 'zod';\n", ...(hasDatetime ? [datetime] : []), ...sections].join('\n');
}

function declare(
  { name, fields, open }: SchemaDefinition,
  exported: string,
  recursive: ReadonlySet<string>,
): string {
  const shape = fields.map((field) =>
    documented(field.description, `${propertyName(field.name)}: ${fieldCode(field, recursive)}`),
  );
  const value = `z.${open ? 'looseObject' : 'strictObject'}(${multiline('{}', shape)})`;
  if (!recursive.has(name)) {
    const type =
      exported || recursive.size > 0 ? `export type ${name} = z.infer<typeof ${name}Schema>;\n` : '';
    return `${exported}const ${name}Schema = ${value};\n${type}`;
  }
  // TypeScript cannot infer a type that refers to itself.
  const members = fields.map(({ name: field, required, type }) =>
    required
      ? `${propertyName(field)}: ${typeText(type)}`
      : `${propertyName(field)}?: ${typeText(type)} | undefined`,
  );
  const type = multiline('{}', open ? [...members, '[field: string]: unknown'] : members);
  return `export type ${name} = ${type};\n${exported}const ${name}Schema: z.ZodType<${name}> = ${value};\n`;
}

function fieldCode({ type, required }: Field, recursive: ReadonlySet<string>): string {
  if (!required) return `${zodCode(type, recursive)}.optional()`;
  // Some releases of zod 4 let an absent key pass for `unknown`.
  return type.kind === 'any'
    ? "z.unknown().refine((value) => value !== undefined, 'Required')"
    : zodCode(type, recursive);
}

function zodCode(type: FieldType, recursive: ReadonlySet<string>): string {
  switch (type.kind) {
    case 'enum':
      return `z.enum(${inline(type.values)})`;
    case 'schema':
      return recursive.has(type.name) ? `z.lazy(() => ${type.name}Schema)` : `${type.name}Schema`;
    case 'list':
      return `z.array(${zodCode(type.item, recursive)})`;
    case 'union':
      return `z.union([${type.options.map((option) => zodCode(option, recursive)).join(', ')}])`;
    default:
      return PRIMITIVES[type.kind].zod;
  }
}

function typeText(type: FieldType): string {
  switch (type.kind) {
    case 'enum':
      return type.values.map(stringLiteral).join(' | ');
    case 'schema':
      return type.name;
    case 'list':
      return type.item.kind === 'enum' || type.item.kind === 'union'
        ? `(${typeText(type.item)})[]`
        : `${typeText(type.item)}[]`;
    case 'union':
      return type.options.map(typeText).join(' | ');
    default:
      return PRIMITIVES[type.kind].type;
  }
}
