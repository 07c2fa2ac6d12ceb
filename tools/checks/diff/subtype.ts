import type { Model } from '../../compile/model.js';
import type { FieldType, Primitive, SchemaDefinition } from '../../compile/schema/definition.js';
import { schemaNamed } from '../../compile/schema/types.js';
import { validateType } from '../../compile/schema/validate.js';

export interface Typed {
  readonly type: FieldType;
  readonly model: Model;
}

interface Search {
  readonly inner: Model;
  readonly outer: Model;
  /** Pairs of schemas that are taken to fit while they are being compared, which is what ends a recursion. */
  readonly assumed: string[];
  readonly refuted: Set<string>;
}

/**
 * Whether every value of one type is a value of the other. A schema fits its own other version, since their
 * differences are reported there. A schema that only several options cover together is taken not to fit.
 */
export function isSubtype(inner: Typed, outer: Typed): boolean {
  return fits(inner.type, outer.type, {
    inner: inner.model,
    outer: outer.model,
    assumed: [],
    refuted: new Set(),
  });
}

/** The other primitives that take every value of each. `any` takes all. */
const WIDER: Record<Primitive, readonly Primitive[]> = {
  string: [],
  number: [],
  integer: ['number'],
  boolean: [],
  datetime: ['string'],
  any: [],
  null: [],
};

function fits(inner: FieldType, outer: FieldType, search: Search): boolean {
  if (outer.kind === 'any') return true;
  const options = outer.kind === 'union' ? outer.options : [outer];
  switch (inner.kind) {
    case 'union':
      return inner.options.every((option) => fits(option, outer, search));
    case 'enum': {
      const listed = new Set(outer.kind === 'enum' ? outer.values : []);
      return inner.values.every(
        (value) => listed.has(value) || validateType(value, outer, search.outer).length === 0,
      );
    }
    case 'list':
      return options.some((option) => option.kind === 'list' && fits(inner.item, option.item, search));
    case 'schema':
      return options.some((option) => option.kind === 'schema' && namedFits(inner.name, option.name, search));
    default: {
      const accepting: readonly string[] = [inner.kind, ...WIDER[inner.kind]];
      return options.some(({ kind }) => accepting.includes(kind));
    }
  }
}

function namedFits(innerName: string, outerName: string, search: Search): boolean {
  const pair = `${innerName} ${outerName}`;
  if (innerName === outerName || search.assumed.includes(pair)) return true;
  const [inner, outer] = [schemaNamed(innerName, search.inner), schemaNamed(outerName, search.outer)];
  if (!inner || !outer || search.refuted.has(pair)) return false;
  const depth = search.assumed.push(pair) - 1;
  if (schemaFits(inner, outer, search)) return true;
  search.assumed.length = depth;
  search.refuted.add(pair);
  return false;
}

function schemaFits(inner: SchemaDefinition, outer: SchemaDefinition, search: Search): boolean {
  const isKnown = (name: string): boolean => outer.fields.some((field) => field.name === name);
  if (!outer.open && (inner.open || !inner.fields.every(({ name }) => isKnown(name)))) return false;
  return outer.fields.every(({ name, type, required }) => {
    const given = inner.fields.find((field) => field.name === name);
    if (required && !given?.required) return false;
    return given ? fits(given.type, type, search) : !inner.open || type.kind === 'any';
  });
}
