import { contains, endsOf, type Interval, samplesAround } from '../../compile/cells/interval.js';
import type { Model } from '../../compile/model.js';
import type { Field, FieldType, Primitive } from '../../compile/schema/definition.js';
import { isPrimitive, optionsOf, schemaNamed } from '../../compile/schema/types.js';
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
  /** Whether the two types are still those of one row, and not of fields within them. */
  readonly isInRow: boolean;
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
    isInRow: true,
  });
}

/** The other primitives that take every value of each. `any` takes all. */
const WIDER: Record<Primitive, readonly Primitive[]> = {
  string: [],
  number: [],
  integer: ['number'],
  boolean: [],
  datetime: ['string'],
  date: ['string'],
  uuid: ['string'],
  url: ['string'],
  any: [],
  null: [],
};

function fits(inner: FieldType, outer: FieldType, search: Search): boolean {
  if (outer.kind === 'any') return true;
  const options = optionsOf(outer);
  switch (inner.kind) {
    case 'union':
      return inner.options.every((option) => fits(option, outer, search));
    case 'enum':
    case 'numbers': {
      const listed = new Set<string | number>('values' in outer ? outer.values : []);
      return inner.values.every(
        (value) => listed.has(value) || validateType(value, outer, search.outer).length === 0,
      );
    }
    case 'list':
      return options.some(
        (option) =>
          option.kind === 'list' && staysWithin(inner, option) && fits(inner.item, option.item, search),
      );
    case 'schema':
    case 'object':
    case 'map':
      return options.some((option) => mappingFits(inner, option, search));
    default: {
      const accepting: readonly string[] = [inner.kind, ...WIDER[inner.kind]];
      return options.some(
        (option) => isPrimitive(option) && accepting.includes(option.kind) && staysWithin(inner, option),
      );
    }
  }
}

type Limited = { readonly kind: FieldType['kind']; readonly limits?: Interval };

function staysWithin({ kind, limits = {} }: Limited, { limits: outer }: Limited): boolean {
  if (!outer) return true;
  const isPossible = (value: number): boolean =>
    kind === 'number' || (Number.isInteger(value) && (kind === 'integer' || value >= 0));
  return samplesAround([...endsOf(limits), ...endsOf(outer)])
    .filter((value) => isPossible(value) && contains(limits, value))
    .every((value) => contains(outer, value));
}

function mappingFits(inner: FieldType, outer: FieldType, search: Search): boolean {
  if (inner.kind === 'schema' && outer.kind === 'schema') return namedFits(inner.name, outer.name, search);
  // The fields of an object have rows of their own, where their differences are reported.
  if (inner.kind === 'object' && outer.kind === 'object' && search.isInRow) return true;
  const [from, to] = [membersOf(inner, search.inner), membersOf(outer, search.outer)];
  return from !== undefined && to !== undefined && membersFit(from, to, search);
}

/** The named fields of a mapping, and the type of all others if it may have any. */
interface Members {
  readonly fields: readonly Field[];
  readonly rest?: FieldType;
}

function membersOf(type: FieldType, model: Model): Members | undefined {
  if (type.kind === 'map') return { fields: [], rest: type.value };
  const shape =
    type.kind === 'schema' ? schemaNamed(type.name, model) : type.kind === 'object' ? type : undefined;
  return shape && { fields: shape.fields, ...(shape.open && { rest: { kind: 'any' } }) };
}

function namedFits(innerName: string, outerName: string, search: Search): boolean {
  const pair = `${innerName} ${outerName}`;
  if (innerName === outerName || search.assumed.includes(pair)) return true;
  const inner = membersOf({ kind: 'schema', name: innerName }, search.inner);
  const outer = membersOf({ kind: 'schema', name: outerName }, search.outer);
  if (!inner || !outer || search.refuted.has(pair)) return false;
  const depth = search.assumed.push(pair) - 1;
  if (membersFit(inner, outer, search)) return true;
  search.assumed.length = depth;
  search.refuted.add(pair);
  return false;
}

function membersFit(inner: Members, outer: Members, outside: Search): boolean {
  const search = { ...outside, isInRow: false };
  const typeFits = (from: FieldType | undefined, to: FieldType | undefined): boolean =>
    from === undefined || (to !== undefined && fits(from, to, search));
  const named = ({ fields }: Members, name: string): Field | undefined =>
    fields.find((field) => field.name === name);
  return (
    typeFits(inner.rest, outer.rest) &&
    inner.fields.every(({ name, type }) => typeFits(type, named(outer, name)?.type ?? outer.rest)) &&
    outer.fields.every(({ name, type, required }) => {
      const given = named(inner, name);
      return given ? given.required || !required : !required && typeFits(inner.rest, type);
    })
  );
}
