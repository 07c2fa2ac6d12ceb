import type { Value } from '../../data/source.js';
import type { Interval } from '../cells/interval.js';
import type { DefinitionBase, Member } from '../definition.js';
import type { Counterpart } from '../matches.js';

export const PRIMITIVES = [
  'string',
  'number',
  'integer',
  'boolean',
  'datetime',
  'date',
  'uuid',
  'url',
  'any',
  'null',
] as const;
export type Primitive = (typeof PRIMITIVES)[number];

/** `limits` bound the value of a number, the length of a string, or the count of a list's items. */
export type FieldType =
  | { readonly kind: Primitive; readonly limits?: Interval }
  | { readonly kind: 'enum'; readonly values: readonly string[]; readonly name?: string }
  | { readonly kind: 'numbers'; readonly values: readonly number[]; readonly name?: string }
  | { readonly kind: 'schema'; readonly name: string }
  | { readonly kind: 'list'; readonly item: FieldType; readonly limits?: Interval }
  | { readonly kind: 'map'; readonly value: FieldType }
  | ({ readonly kind: 'object' } & Shape)
  | { readonly kind: 'union'; readonly options: readonly FieldType[] };

/** The fields of a schema, or of an object that rows such as `site.url` make. */
export interface Shape {
  readonly fields: readonly Field[];
  readonly open: boolean;
}

export interface Field extends Member {
  readonly type: FieldType;
  readonly required: boolean;
  /** The value in the Default column. Absent if the cell gives none, or gives it only in words. */
  readonly default?: Value;
  readonly description?: string;
  /** The table, list or machine that its type names, where a Values cell keeps only some of the members. */
  readonly valuesFrom?: string;
  /** The words of its row that nothing enforces, by header, so that `diff` can still compare them. */
  readonly remarks?: readonly (readonly [header: string, text: string])[];
}

export interface SchemaDefinition extends DefinitionBase, Shape {
  readonly kind: 'schema';
  /** The header of its Default column, if it has one. */
  readonly defaultHeader?: string;
  readonly matches?: Counterpart;
}
