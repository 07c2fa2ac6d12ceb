import { isList, isMapping, type Path, type Value } from '../data/source.js';
import type { Finding, Place } from '../diagnostics/diagnostic.js';
import { Unreadable } from './unreadable.js';

export type Literal = string | number | boolean | null;

export interface Positioned {
  readonly place: Place;
  /** Its documentation comment, as Markdown. */
  readonly comment?: string;
  /** What the comment's `@default` says. */
  readonly statedDefault?: string;
}

/** Other names of one member, by where each is used: `{ json: 'max_size', env: 'MAX_SIZE' }`. */
export type Aliases = Readonly<Record<string, string>>;

export interface Entry extends Positioned {
  readonly key: string;
  readonly aliases?: Aliases;
  readonly value: Static;
  /** A table may list it or not, as with a variable that an example file has commented out. */
  readonly isDispensable?: boolean;
}

/** What the code says of a field. */
export interface FieldTraits {
  readonly type: string;
  /** Undefined where the code does not say. */
  readonly isOptional?: boolean;
  /** `none` where the code could give one and does not. Undefined where, as in a type, it cannot. */
  readonly default?: Static | 'none';
}

export interface Property extends Positioned, FieldTraits {
  readonly name: string;
  readonly aliases?: Aliases;
  /** It is read from the environment, under a name that is not written out. */
  readonly hasComputedVariable?: boolean;
  /** A call or index signature, which has no name to compare. */
  readonly isSignature?: boolean;
  /** Reads its type. That waits, since most types are no set of names, and some refer to their owner. */
  readonly readType?: () => Static;
}

/** What a declaration is, as far as that can be known without running it. A union of literals is a list. */
export type Static = Positioned & {
  /** For a validator, such as `z.string().optional()`, the field that it describes. */
  readonly field?: FieldTraits;
} & (
    | {
        readonly shape: 'scalar';
        readonly value: Literal;
        /** The name of the enum member that it was written as. */
        readonly label?: string;
      }
    | { readonly shape: 'list'; readonly items: readonly Static[] }
    | { readonly shape: 'object' | 'enum'; readonly entries: readonly Entry[] }
    | {
        readonly shape: 'interface';
        readonly properties: readonly Property[];
        /** For a class that reads its fields from the environment, what their variables start with. Null if that is computed. */
        readonly variablePrefix?: string | null;
      }
    /** A part that is known only at run time. Its fault matters only if that part is needed. */
    | { readonly shape: 'computed'; readonly fault: Finding }
  );

export function entriesOf(value: Static): readonly Entry[] | undefined {
  return 'entries' in value ? value.entries : undefined;
}

export function valueAt(owner: Static | undefined, ...keys: string[]): Static | undefined {
  return owner && entriesOf(owner)?.find(({ key }) => keys.includes(key))?.value;
}

export function literalOf(value: Static | undefined): Literal | undefined {
  return value?.shape === 'scalar' ? value.value : undefined;
}

export function childrenOf(value: Static): readonly Static[] {
  return value.shape === 'list' ? value.items : (entriesOf(value)?.map((entry) => entry.value) ?? []);
}

/** Throws the fault of a computed part. */
export function needed(value: Static): Static {
  if (value.shape === 'computed') throw new Unreadable(value.fault);
  return value;
}

/** Reads a part that may be computed without spoiling the whole. */
export function orComputed(place: Place, read: () => Static): Static {
  try {
    return read();
  } catch (error) {
    const [fault] = error instanceof Unreadable ? error.findings : [];
    if (fault?.code !== 'source-unreadable') throw error;
    return { place, shape: 'computed', fault };
  }
}

export function findComputed(value: Static): Finding | undefined {
  if (value.shape === 'computed') return value.fault;
  for (const child of childrenOf(value)) {
    const fault = findComputed(child);
    if (fault) return fault;
  }
  return undefined;
}

/** An enum's member where it is used as a value. */
export function memberValue({ key, aliases, value, comment }: Entry, owner: Static): Static {
  const isLabelled = owner.shape === 'enum' && value.shape === 'scalar';
  return { ...value, comment, ...(isLabelled && { label: aliases?.short ?? key }) };
}

/** The entry of a map whose key is an expression. */
export function entryOf(key: Static, value: Static): Entry | undefined {
  if (needed(key).shape !== 'scalar' || key.shape !== 'scalar') return undefined;
  const aliases = key.label === undefined ? undefined : { member: key.label };
  return { place: key.place, comment: key.comment, key: String(key.value), aliases, value };
}

export function lastOfEachKey(entries: readonly Entry[]): Entry[] {
  return [...new Map(entries.map((entry) => [entry.key, entry])).values()];
}

export function withoutRepeats(items: readonly Static[]): Static[] {
  const seen = new Set<unknown>();
  return items.filter((item) => item.shape !== 'scalar' || (!seen.has(item.value) && seen.add(item.value)));
}

/** Later properties replace earlier ones of their name, as a subclass's do. */
export function overridden(inherited: readonly Property[], own: readonly Property[]): Property[] {
  const byName = new Map<string, Property[]>(inherited.map(({ name }) => [name, []]));
  const replaced = new Set(own.map(({ name }) => name));
  for (const property of [...inherited.filter(({ name }) => !replaced.has(name)), ...own])
    byName.set(property.name, [...(byName.get(property.name) ?? []), property]);
  return [...byName.values()].flat();
}

export function plainValue(value: Static): Value {
  switch (value.shape) {
    case 'scalar':
      return value.value;
    case 'list':
      return value.items.map(plainValue);
    case 'interface':
      return Object.fromEntries(value.properties.map(({ name, type }) => [name, type]));
    case 'object':
    case 'enum':
      return Object.fromEntries(value.entries.map((entry) => [entry.key, plainValue(entry.value)]));
    case 'computed':
      throw new Unreadable(value.fault);
  }
}

export function toStatic(value: Value, placeAt: (path: Path) => Place, path: Path = []): Static {
  const place = placeAt(path);
  if (isList(value))
    return {
      place,
      shape: 'list',
      items: value.map((item, index) => toStatic(item, placeAt, [...path, index])),
    };
  if (!isMapping(value)) return { place, shape: 'scalar', value };
  const entries = Object.entries(value).map(([key, item]): Entry => {
    const child = toStatic(item, placeAt, [...path, key]);
    return { place: child.place, key, value: child };
  });
  return { place, shape: 'object', entries };
}
