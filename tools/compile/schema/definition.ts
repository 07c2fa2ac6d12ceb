import type { Value } from '../../data/source.js';
import type { Counterpart, DefinitionBase, Member } from '../definition.js';

export const PRIMITIVES = ['string', 'number', 'integer', 'boolean', 'datetime', 'any', 'null'] as const;
export type Primitive = (typeof PRIMITIVES)[number];

export type FieldType =
  | { readonly kind: Primitive }
  | { readonly kind: 'enum'; readonly values: readonly string[]; readonly name?: string }
  | { readonly kind: 'schema'; readonly name: string }
  | { readonly kind: 'list'; readonly item: FieldType }
  | { readonly kind: 'union'; readonly options: readonly FieldType[] };

export interface Field extends Member {
  readonly type: FieldType;
  readonly required: boolean;
  /** The value in the Default column. Absent if the cell gives none, or gives it only in words. */
  readonly default?: Value;
  readonly description?: string;
}

export interface SchemaDefinition extends DefinitionBase {
  readonly kind: 'schema';
  readonly fields: readonly Field[];
  readonly open: boolean;
  readonly matches?: Counterpart;
}
