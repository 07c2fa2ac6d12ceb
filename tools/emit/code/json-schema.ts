import { type Interval, intersect, SAFE_INTEGERS } from '../../compile/cells/interval.js';
import type { Model } from '../../compile/model.js';
import type { FieldType, SchemaDefinition, Shape } from '../../compile/schema/definition.js';
import { FORMATS } from '../../compile/schema/formats.js';
import { isTypedMap, schemasUsedBy } from '../../compile/schema/types.js';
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

function objectSchema({ fields, open }: Shape, root: string): Mapping {
  const properties = fields.map(({ name, type, description, default: value }) => [
    name,
    {
      ...(description && { description }),
      ...typeSchema(type, root),
      ...(value !== undefined && { default: value }),
    },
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
    case 'boolean':
    case 'null':
      return { type: type.kind };
    case 'string':
      return { type: 'string', ...counts(type.limits, 'Length') };
    case 'number':
      return { type: 'number', ...bounds(type.limits) };
    case 'integer':
      return { type: 'integer', ...bounds(intersect(SAFE_INTEGERS, type.limits)) };
    case 'datetime':
    case 'date':
    case 'uuid':
    case 'url':
      return { type: 'string', pattern: FORMATS[type.kind].pattern };
    case 'enum':
      return { type: 'string', enum: type.values };
    case 'numbers':
      return { type: 'number', enum: type.values };
    case 'schema':
      return { $ref: type.name === root ? '#' : `#/$defs/${encodeURIComponent(type.name)}` };
    case 'list':
      return { type: 'array', items: typeSchema(type.item, root), ...counts(type.limits, 'Items') };
    case 'map':
      return {
        type: 'object',
        ...(isTypedMap(type) && {
          propertyNames: { not: { const: '__proto__' } },
          additionalProperties: typeSchema(type.value, root),
        }),
      };
    case 'object':
      return objectSchema(type, root);
    case 'union':
      return { anyOf: type.options.map((option) => typeSchema(option, root)) };
  }
}

function bounds({ min, above, max, below }: Interval = {}): Mapping {
  return given({ minimum: min, exclusiveMinimum: above, maximum: max, exclusiveMaximum: below });
}

function counts({ min, max }: Interval = {}, noun: string): Mapping {
  return given({ [`min${noun}`]: min, [`max${noun}`]: max });
}

function given(keywords: Readonly<Record<string, number | undefined>>): Mapping {
  return Object.fromEntries(
    Object.entries(keywords).flatMap(([keyword, end]) => (end === undefined ? [] : [[keyword, end]])),
  );
}
