import { isList, isMapping, type Value } from '../data/source.js';
import type { Finding, Place } from '../diagnostics/diagnostic.js';

interface Positioned {
  readonly place: Place;
  /** The JSDoc above it. */
  readonly comment?: string;
}

export interface Entry extends Positioned {
  readonly key: string;
  readonly value: Static;
}

export interface Property extends Positioned {
  readonly name: string;
  readonly type: string;
  readonly isOptional: boolean;
}

/** What an export is, as far as that can be known without running it. A union of literals is a list. */
export type Static = Positioned &
  (
    | {
        readonly shape: 'scalar';
        readonly value: string | number | boolean | null;
        /** It stands in for a property that is computed, which matters only if that property is needed. */
        readonly fault?: Finding;
      }
    | { readonly shape: 'list'; readonly items: readonly Static[] }
    | { readonly shape: 'object' | 'enum'; readonly entries: readonly Entry[] }
    | { readonly shape: 'interface'; readonly properties: readonly Property[] }
  );

export function entriesOf(value: Static): readonly Entry[] | undefined {
  return 'entries' in value ? value.entries : undefined;
}

export function plainValue(value: Static): Value {
  if (value.shape === 'scalar') return value.value;
  if (value.shape === 'list') return value.items.map(plainValue);
  if (value.shape === 'interface')
    return Object.fromEntries(value.properties.map(({ name, type }) => [name, type]));
  return Object.fromEntries(value.entries.map((entry) => [entry.key, plainValue(entry.value)]));
}

export function toStatic(value: Value, place: Place): Static {
  if (isList(value)) return { place, shape: 'list', items: value.map((item) => toStatic(item, place)) };
  if (!isMapping(value)) return { place, shape: 'scalar', value };
  return {
    place,
    shape: 'object',
    entries: Object.entries(value).map(([key, item]) => ({ place, key, value: toStatic(item, place) })),
  };
}

export function childrenOf(value: Static): readonly Static[] {
  return value.shape === 'list' ? value.items : (entriesOf(value)?.map((entry) => entry.value) ?? []);
}
