import type { Model } from '../../../../compile/model.js';
import type { FieldType, SchemaDefinition } from '../../../../compile/schema/definition.js';
import { isPrimitive, schemaNamed } from '../../../../compile/schema/types.js';
import { isList, isMapping, type Value } from '../../../../data/source.js';

type Test = (value: Value | undefined) => boolean;

const NEVER: Test = () => false;

/**
 * A test for values that `tidy` would leave as they are, and in which `validate` would find nothing. Most payloads
 * are such, and are spared both walks. It knows only the commonest types, and says no to any other.
 */
export function cleanTestOf(schema: SchemaDefinition, model: Model, outer: readonly string[] = []): Test {
  const within = [...outer, schema.name];
  const fields = new Map(
    schema.fields.map(({ name, type, required }) => [
      name,
      { required, isClean: testOf(type, model, within) },
    ]),
  );
  const requiredCount = schema.fields.filter(({ required }) => required).length;
  return (value) => {
    if (!isMapping(value)) return false;
    let missing = requiredCount;
    for (const name in value) {
      const field = fields.get(name);
      if (!field?.isClean(value[name])) return false;
      if (field.required) missing -= 1;
    }
    return missing === 0;
  };
}

function testOf(type: FieldType, model: Model, within: readonly string[]): Test {
  if ('limits' in type && type.limits) return NEVER;
  switch (type.kind) {
    case 'string':
      return (value) => typeof value === 'string' && value === value.trim();
    case 'integer':
      return Number.isSafeInteger;
    case 'number':
      return (value) => typeof value === 'number';
    case 'null':
      return (value) => value === null;
    case 'enum':
      return (value) => typeof value === 'string' && type.values.includes(value);
    case 'list': {
      const isCleanItem = testOf(type.item, model, within);
      return (value) => isList(value) && value.every(isCleanItem);
    }
    case 'union': {
      // Among several options, `tidy` may go by another one than the value fits.
      const others = type.options.filter(({ kind }) => kind !== 'null');
      if (others.length > 1 && !others.every(isPrimitive)) return NEVER;
      const tests = type.options.map((option) => testOf(option, model, within));
      return (value) => tests.some((test) => test(value));
    }
    case 'schema': {
      const schema = within.includes(type.name) ? undefined : schemaNamed(type.name, model);
      return schema ? cleanTestOf(schema, model, within) : NEVER;
    }
    default:
      return NEVER;
  }
}
