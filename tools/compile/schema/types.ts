import type { Model } from '../model.js';
import { type FieldType, PRIMITIVES, type Primitive, type SchemaDefinition } from './definition.js';

const LEAP_DAY = String.raw`(?:\d\d(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29`;
const OTHER_DAY = String.raw`\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|02-(?:0[1-9]|1\d|2[0-8]))`;
const HOUR_MINUTE = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;

/** One pattern for zod, JSON Schema and `check`, whose own ideas of a date and time all differ. */
export const DATETIME = String.raw`^(?:${LEAP_DAY}|${OTHER_DAY})T${HOUR_MINUTE}:[0-5]\d(?:\.\d+)?(?:Z|[+-]${HOUR_MINUTE})$`;

/** Ask this first and then switch over the other kinds with no `default`, so that tsc flags a new one. */
export function isPrimitive(type: FieldType): type is { readonly kind: Primitive } {
  return PRIMITIVES.some((kind) => kind === type.kind);
}

export function describeType(type: FieldType): string {
  if (isPrimitive(type)) return type.kind;
  switch (type.kind) {
    case 'enum':
      return type.name ?? type.values.map((value) => JSON.stringify(value)).join(' | ');
    case 'schema':
      return type.name;
    case 'list':
      return describeType(type.item).includes(' | ')
        ? `(${describeType(type.item)})[]`
        : `${describeType(type.item)}[]`;
    case 'union':
      return type.options.map(describeType).join(' | ');
  }
}

/** The type and every type within it, not following references. */
export function partsOf(type: FieldType): FieldType[] {
  if (isPrimitive(type)) return [type];
  switch (type.kind) {
    case 'list':
      return [type, ...partsOf(type.item)];
    case 'union':
      return [type, ...type.options.flatMap(partsOf)];
    case 'enum':
    case 'schema':
      return [type];
  }
}

export function schemaNamed(name: string, model: Model): SchemaDefinition | undefined {
  const definition = model.definitions.get(name);
  return definition?.kind === 'schema' && !model.broken.has(name) ? definition : undefined;
}

/** The schemas that `schema` refers to at any depth; itself too, if it is recursive. */
export function schemasUsedBy(schema: SchemaDefinition, model: Model): Set<SchemaDefinition> {
  const used = new Set<SchemaDefinition>();
  const pending = [schema];
  for (const { fields } of pending) {
    for (const part of fields.flatMap(({ type }) => partsOf(type))) {
      const other = part.kind === 'schema' ? schemaNamed(part.name, model) : undefined;
      if (other && !used.has(other)) pending.push(other);
      if (other) used.add(other);
    }
  }
  return used;
}
