import type { Place } from '../diagnostics/diagnostic.js';
import { isStatechart, readStatechart } from './statechart.js';
import {
  type Aliases,
  childrenOf,
  type Entry,
  entriesOf,
  type FieldTraits,
  literalOf,
  type Property,
  type Static,
  valueAt,
} from './static.js';

/** One name in the code, with what the code says of it. */
export interface CodeMember {
  readonly name: string;
  readonly place: Place;
  readonly value?: Static;
  readonly field?: FieldTraits;
  readonly isDispensable?: boolean;
  /** It stands in for a member of a type that could not be read, and may not exist. */
  readonly isUnread?: boolean;
  /** Reads the type of a field, for a table that lists the fields within it. */
  readonly readType?: () => Static;
  /** It is one read of an environment variable, which may have others. */
  readonly isVariable?: boolean;
}

/** One way to take a declaration for a set of names. */
export interface MemberSet {
  readonly members: readonly CodeMember[];
  /** The names of a string enum's members. Programs compare and store its values, so these prove nothing. */
  readonly isInternal?: boolean;
}

export function every<Item>(items: readonly (Item | undefined)[]): Item[] | undefined {
  return items.includes(undefined) ? undefined : (items as Item[]);
}

export function textIn(value: Static | undefined): string | undefined {
  return literalOf(value)?.toString();
}

/** Every way in which a declaration can be taken for a set of names: an object's keys, say, or its values. */
export function memberSetsOf(value: Static): MemberSet[] {
  switch (value.shape) {
    case 'scalar':
    case 'computed':
      return [];
    case 'interface':
      return underEachAlias(
        value.properties.filter(({ isSignature }) => !isSignature),
        memberOfProperty,
      ).map((members) => ({ members }));
    case 'list':
      return setsOfList(value.items).map((members) => ({ members }));
    case 'object':
      return isStatechart(value)
        ? [{ members: readStatechart(value).states }]
        : setsOfEntries(value.entries, false);
    case 'enum':
      return setsOfEntries(
        value.entries,
        value.entries.every((entry) => typeof literalOf(entry.value) !== 'number'),
      );
  }
}

function memberOfProperty({
  name,
  place,
  type,
  isOptional,
  default: given,
  statedDefault,
  readType,
}: Property): CodeMember {
  const stated: Static | undefined =
    statedDefault === undefined
      ? undefined
      : { place, shape: 'scalar', value: statedDefault.replace(/^(['"])(.*)\1$/, '$2') };
  const field = {
    type,
    isOptional,
    default: given === undefined || given === 'none' ? (stated ?? given) : given,
  };
  return { name, place, field, readType };
}

function setsOfEntries(entries: readonly Entry[], isTextEnum: boolean): MemberSet[] {
  const memberOf = ({ key, place, value, isDispensable }: Entry): CodeMember => ({
    name: key,
    place,
    value,
    field: value.field,
    isDispensable,
  });
  const byKey = underEachAlias(entries, memberOf).map((members) => ({ members, isInternal: isTextEnum }));
  const byValue = named(entries.map(({ value }) => ({ value, holder: value })));
  return byValue ? [...byKey, { members: byValue }] : byKey;
}

/** The members by their own names, and then by each sort of alias that some of them have. */
function underEachAlias<Item extends { readonly aliases?: Aliases }>(
  items: readonly Item[],
  memberOf: (item: Item) => CodeMember,
): CodeMember[][] {
  const sorts = new Set(items.flatMap(({ aliases = {} }) => Object.keys(aliases)));
  const aliased = [...sorts].map((sort) =>
    items.flatMap((item) => {
      const name = item.aliases?.[sort];
      // A field without an `env` tag has no variable. Without a `json` tag, it goes by its own name.
      if (name === '-' || (name === undefined && sort === 'env')) return [];
      return { ...memberOf(item), ...(name !== undefined && { name }) };
    }),
  );
  return [items.map(memberOf), ...aliased];
}

function named(items: readonly { value?: Static; holder: Static }[]): CodeMember[] | undefined {
  return every(
    items.map(({ value, holder }) => {
      const name = textIn(value);
      return value && name !== undefined ? { name, place: value.place, value: holder } : undefined;
    }),
  );
}

function setsOfList(all: readonly Static[]): CodeMember[][] {
  // A union may allow `null` beside its names.
  const items = all.filter((item) => literalOf(item) !== null);
  const [first] = items;
  const keys =
    first && (entriesOf(first)?.map(({ key }) => key) ?? (first.shape === 'list' ? ['0', '1'] : undefined));
  const sets = keys?.map((key) =>
    items.map((item) => ({ value: partOf(item, key), holder: ownValueOf(item, key) })),
  ) ?? [
    items.map((item) => ({ value: item, holder: item })),
    ...(first ? [items.map((item) => ({ value: labelOf(item), holder: item }))] : []),
  ];
  return sets.map(named).filter((members) => members !== undefined);
}

/** A member of a numeric enum is known by its name. */
function labelOf(item: Static): Static | undefined {
  return item.shape === 'scalar' && typeof item.value === 'number' && item.label !== undefined
    ? { ...item, value: item.label }
    : undefined;
}

/** Of a pair, the value is the half that is not the name. */
function ownValueOf(item: Static, key: string): Static {
  return (item.shape === 'list' && item.items.length === 2 && item.items[1 - Number(key)]) || item;
}

function partOf(owner: Static | undefined, key: string): Static | undefined {
  return owner?.shape === 'list' ? childrenOf(owner)[Number(key)] : valueAt(owner, key);
}

/** What `values` can name in a member, `.` for its own value. */
export function propertiesOf({ value, field }: CodeMember): string[] {
  if (field) return ['default', 'required'];
  const isTuple = value?.shape === 'list' && value.items.length < 10;
  return [
    '.',
    ...(isTuple
      ? value.items.map((_, index) => String(index))
      : (value && entriesOf(value)?.map(({ key }) => key)) || []),
  ];
}

/** `none` if the member is known to lack the property, and undefined if the code does not say. */
export function propertyOf(
  { value, field, place }: CodeMember,
  property: string,
): Static | 'none' | undefined {
  if (field && (property === 'default' || property === '.')) return field.default;
  if (field && property === 'required')
    return field.isOptional === undefined ? undefined : { place, shape: 'scalar', value: !field.isOptional };
  if (property === '.' || !value || value.shape === 'computed') return value;
  const steps = valueAt(value, property) ? [property] : property.split('.');
  return (
    steps.reduce<Static | undefined>(
      (owner, key) => (owner?.shape === 'computed' ? owner : partOf(owner, key)),
      value,
    ) ?? 'none'
  );
}
