import type { Value } from '../../data/source.js';
import type { SchemaDefinition } from './definition.js';
import { describeType, pathsOf } from './types.js';

/** What `inspect` shows of a schema. A field within another is named by its path. */
export interface SchemaDescription {
  readonly open: boolean;
  readonly fields: readonly {
    readonly name: string;
    readonly required: boolean;
    readonly type: string;
    readonly default?: Value;
  }[];
}

export function describeSchema(schema: SchemaDefinition): SchemaDescription {
  const fields = pathsOf(schema).map(({ name, field }) => ({
    name,
    required: field.required,
    type: describeType(field.type),
    ...(field.default !== undefined && { default: field.default }),
  }));
  return { open: schema.open, fields };
}
