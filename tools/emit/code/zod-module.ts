import type { Model } from '../../compile/model.js';
import { constantCase } from '../../compile/names.js';
import type { FieldType, SchemaDefinition, Shape } from '../../compile/schema/definition.js';
import { FORMATS } from '../../compile/schema/formats.js';
import { isTypedMap, optionsOf, partsOf, schemasUsedBy } from '../../compile/schema/types.js';
import { isList, isMapping, type Mapping, type Value } from '../../data/source.js';
import { constant, type Exports, inline, wrapped } from './literal.js';
import { shapeCode, shapeText } from './zod-types.js';

/** A constant that a module declares once, if one of its types needs it. */
interface Shared {
  readonly name: string;
  readonly code: string;
  readonly isNeededBy: (type: FieldType) => boolean;
}

const SHARED: readonly Shared[] = [
  {
    name: 'integer',
    code: 'z.number().int().min(Number.MIN_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER)',
    isNeededBy: ({ kind }) => kind === 'integer',
  },
  {
    name: 'plainKeys',
    code: "z.unknown().refine((map) => !Object.keys(map ?? {}).includes('__proto__'), 'Forbidden key')",
    isNeededBy: isTypedMap,
  },
  ...Object.entries(FORMATS).map(([name, { pattern, noun }]) => ({
    name,
    code: `z.string().regex(\n  /${pattern}/,\n  'Expected ${noun}',\n)`,
    isNeededBy: ({ kind }: FieldType) => kind === name,
  })),
];

/** The module imports only zod, so it holds a private copy of each schema that it uses from another document. */
export function emitZodModule(exported: ReadonlyMap<SchemaDefinition, Exports>, model: Model): string {
  const own = [...exported.keys()];
  const uses = new Map(own.map((schema) => [schema, schemasUsedBy(schema, model)]));
  for (const used of [...uses.values()].flatMap((set) => [...set]))
    uses.set(used, schemasUsedBy(used, model));
  // A schema uses all that its dependencies use, and more, so this order puts dependencies first.
  const reachOf = (schema: SchemaDefinition): number => new Set([schema, ...(uses.get(schema) ?? [])]).size;
  const ordered = [...uses.keys()].sort((left, right) => reachOf(left) - reachOf(right));
  const recursive = new Set(
    ordered.filter((schema) => uses.get(schema)?.has(schema)).map(({ name }) => name),
  );

  const types = ordered.flatMap(({ fields }) => fields.flatMap(({ type }) => partsOf(type)));
  const shared = SHARED.filter(({ isNeededBy }) => types.some(isNeededBy)).map(
    ({ name, code }) => `const ${name} = ${code};\n`,
  );
  const sections = ordered.map((schema) => {
    const beside = exported.get(schema);
    return (
      declare(schema, beside ? 'export ' : '', recursive) +
      (beside ?? []).map(([, text]) => `${text}\n`).join('')
    );
  });
  return ["import * as z from 'zod';\n", ...shared, ...sections].join('\n');
}

function declare(schema: SchemaDefinition, exported: string, recursive: ReadonlySet<string>): string {
  const { name } = schema;
  const value = shapeCode(schema, recursive);
  if (!recursive.has(name)) {
    const type =
      exported || recursive.size > 0 ? `export type ${name} = z.infer<typeof ${name}Schema>;\n` : '';
    return `${exported}const ${name}Schema = ${value};\n${type}`;
  }
  // zod 3 infers a required field of any type as optional, so only an assertion gives the type that it checks.
  return `export type ${name} = ${shapeText(schema)};\n${exported}const ${name}Schema: z.ZodType<${name}> = ${value} as z.ZodType<${name}>;\n`;
}

/** What stands beside the zod schema, which only judges a value and never fills it in. */
export function schemaExports(schema: SchemaDefinition): Exports {
  const identifier = `${constantCase(schema.name)}_DEFAULTS`;
  const defaults = defaultsOf(schema);
  return defaults ? [[identifier, declareDefaults(identifier, defaults), 'gives-way']] : [];
}

/** `as const` would make a list readonly, and so no value of its field. A literal is its own type without that. */
function declareDefaults(identifier: string, defaults: Mapping): string {
  if (!holdsList(defaults)) return constant(identifier, defaults);
  const lead = `export const ${identifier}: `;
  const literal = wrapped(defaults, lead.length + inline(defaults).length + ' = ;'.length);
  return `${lead}${literal} = ${literal};`;
}

function holdsList(value: Value): boolean {
  return isList(value) || (isMapping(value) && Object.values(value).some(holdsList));
}

/** The defaults of a list's items have no place here: only the JSON Schema has them. */
function defaultsOf({ fields }: Shape): Mapping | undefined {
  const entries = fields.flatMap(({ name, type, default: own }): [string, Value][] => {
    const object = optionsOf(type).find((option) => option.kind === 'object');
    const inner = object && defaultsOf(object);
    const value = isMapping(own) ? { ...inner, ...own } : own === undefined ? inner : own;
    return value === undefined ? [] : [[name, value]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
