import type { Model } from '../../compile/model.js';
import type { FieldType, SchemaDefinition } from '../../compile/schema/definition.js';
import { DATETIME, schemasUsedBy } from '../../compile/schema/types.js';
import type { Mapping } from '../../data/source.js';
import { headerFor, jsonText } from '../output.js';

/** Self-contained, so that an editor or a program in another language needs only this file. */
export function emitJsonSchema(schema: SchemaDefinition, model: Model): string {
  const others = [...schemasUsedBy(schema, model)].filter((other) => other !== schema);
  const definitions = Object.fromEntries(
    others.map((other) => [other.name, objectSchema(other, schema.name)]),
  );
  return jsonText({
    $comment: headerFor(schema.place.file),
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: schema.name,
    ...objectSchema(schema, schema.name),
    ...(others.length > 0 && { $defs: definitions }),
  });
}

function objectSchema({ fields, open }: SchemaDefinition, root: string): Mapping {
  const properties = fields.map(({ name, type, description }) => [
    name,
    { ...(description && { description }), ...typeSchema(type, root) },
  ]);
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: open,
  };
}

function typeSchema(type: FieldType, root: string): Mapping {
  switch (type.kind) {
    case 'any':
      return {};
    case 'string':
    case 'number':
    case 'boolean':
    case 'null':
      return { type: type.kind };
    case 'integer':
      return { type: 'integer', minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER };
    case 'datetime':
      return { type: 'string', pattern: DATETIME };
    case 'enum':
      return { type: 'string', enum: type.values };
    case 'schema':
      return { $ref: type.name === root ? '#' : `#/$defs/${encodeURIComponent(type.name)}` };
    case 'list':
      return { type: 'array', items: typeSchema(type.item, root) };
    case 'union':
      return { anyOf: type.options.map((option) => typeSchema(option, root)) };
  }
}
