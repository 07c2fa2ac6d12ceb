import { describeInterval, type Interval } from '../cells/interval.js';
import type { Model } from '../model.js';
import {
  type Field,
  type FieldType,
  PRIMITIVES,
  type Primitive,
  type SchemaDefinition,
  type Shape,
} from './definition.js';
import { FORMATS } from './formats.js';

export const DATETIME = FORMATS.datetime.pattern;

/** Ask this first and then switch over the other kinds with no `default`, so that tsc flags a new one. */
export function isPrimitive(
  type: FieldType,
): type is { readonly kind: Primitive; readonly limits?: Interval } {
  return PRIMITIVES.some((kind) => kind === type.kind);
}

export function optionsOf(type: FieldType): readonly FieldType[] {
  return type.kind === 'union' ? type.options : [type];
}

export function isNullable(type: FieldType): boolean {
  return optionsOf(type).some(({ kind }) => kind === 'null');
}

/** Such a map refuses the key `__proto__`, since zod 4 never looks at its value. */
export function isTypedMap(type: FieldType): boolean {
  return type.kind === 'map' && type.value.kind !== 'any';
}

export function orNull(type: FieldType): FieldType {
  return unionOf([type, { kind: 'null' }]);
}

/** Flat, with no option twice, and with all loose values of one kind in one option. */
export function unionOf(types: readonly FieldType[]): FieldType {
  const all = types.flatMap(optionsOf);
  if (all.some(({ kind }) => kind === 'any')) return { kind: 'any' };
  const texts = all.flatMap((option) => (option.kind === 'enum' && !option.name ? option.values : []));
  const numbers = all.flatMap((option) => (option.kind === 'numbers' && !option.name ? option.values : []));
  const others = all.filter((option) => !('values' in option) || option.name);
  const options: FieldType[] = [
    ...(texts.length > 0 ? [{ kind: 'enum', values: [...new Set(texts)] } as const] : []),
    ...(numbers.length > 0 ? [{ kind: 'numbers', values: [...new Set(numbers)] } as const] : []),
    ...new Map(others.map((option) => [describeType(option), option])).values(),
  ];
  return options.length === 1 && options[0] ? options[0] : { kind: 'union', options };
}

export function describeType(type: FieldType): string {
  if (isPrimitive(type))
    return type.kind + describeLimits(type.limits, type.kind === 'string' ? 'length ' : '');
  switch (type.kind) {
    case 'enum':
    case 'numbers':
      return type.name ?? type.values.map((value) => JSON.stringify(value)).join(' | ');
    case 'schema':
      return type.name;
    case 'list': {
      const item = describeType(type.item);
      return `${/ \| |\)$/.test(item) ? `(${item})` : item}[]${describeLimits(type.limits, 'length ')}`;
    }
    case 'map':
      return type.value.kind === 'any' ? 'object' : `Map<string, ${describeType(type.value)}>`;
    case 'object':
      return 'object';
    case 'union':
      return type.options.map(describeType).join(' | ');
  }
}

function describeLimits(limits: Interval | undefined, lead: string): string {
  return limits ? ` (${lead}${describeInterval(limits)})` : '';
}

/** The type and every type within it, not following references. */
export function partsOf(type: FieldType): FieldType[] {
  if (isPrimitive(type)) return [type];
  switch (type.kind) {
    case 'list':
      return [type, ...partsOf(type.item)];
    case 'map':
      return [type, ...partsOf(type.value)];
    case 'object':
      return [type, ...type.fields.flatMap((field) => partsOf(field.type))];
    case 'union':
      return [type, ...type.options.flatMap(partsOf)];
    case 'enum':
    case 'numbers':
    case 'schema':
      return [type];
  }
}

/** A field at any depth, named by its path, such as `pets[].age`. */
export interface FieldPath {
  readonly name: string;
  readonly field: Field;
  /** The path of the field that holds it. */
  readonly parent?: string;
}

/** Every field, each followed by those within it. */
export function pathsOf({ fields }: Shape, parent?: string, lead = ''): FieldPath[] {
  return fields.flatMap((field) => {
    const name = lead + field.name;
    return [{ name, field, parent }, ...pathsWithin(field.type, name, name)];
  });
}

function pathsWithin(type: FieldType, parent: string, lead: string): FieldPath[] {
  if (type.kind === 'object') return pathsOf(type, parent, `${lead}.`);
  if (type.kind === 'list') return pathsWithin(type.item, parent, `${lead}[]`);
  return type.kind === 'union' ? type.options.flatMap((option) => pathsWithin(option, parent, lead)) : [];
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

/** The choices of texts in a type, also among the items of a list or a map. */
export function enumsIn(type: FieldType): Extract<FieldType, { kind: 'enum' }>[] {
  return optionsOf(type).flatMap((option) => {
    if (option.kind === 'list') return enumsIn(option.item);
    if (option.kind === 'map') return enumsIn(option.value);
    return option.kind === 'enum' ? [option] : [];
  });
}
