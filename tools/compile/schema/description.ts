import type { SchemaDefinition } from './definition.js';
import { describeType } from './types.js';

/** What `inspect` shows of a schema. */
export interface SchemaDescription {
  readonly open: boolean;
  readonly fields: readonly { readonly name: string; readonly required: boolean; readonly type: string }[];
}

export function describeSchema({ open, fields }: SchemaDefinition): SchemaDescription {
  return {
    open,
    fields: fields.map(({ name, required, type }) => ({ name, required, type: describeType(type) })),
  };
}
