import type { Field, FieldType, Model, SchemaDefinition } from '../../compile/model.js';
import { schemaNamed } from '../../compile/schema/types.js';
import { validate, validateType } from '../../compile/schema/validate.js';
import { isList, isMapping, type Path, type Value } from '../../data/source.js';

interface Visit {
  readonly field: Field;
  readonly path: Path;
  readonly isGiven: boolean;
}

/** A valid value exercises each field that it has, at any depth. An invalid one, only those that hold its faults. */
export function fieldsExercisedBy(value: Value, schema: SchemaDefinition, model: Model): Field[] {
  const faults = validate(value, schema, model);
  const holdsFault = ({ path }: Visit): boolean =>
    faults.some((fault) => path.every((step, depth) => fault.path[depth] === step));
  return visit(value, { kind: 'schema', name: schema.name }, [], model)
    .filter((one) => (faults.length === 0 ? one.isGiven : holdsFault(one)))
    .map(({ field }) => field);
}

function visit(value: Value, type: FieldType, path: Path, model: Model): Visit[] {
  if (type.kind === 'list' && isList(value))
    return value.flatMap((item, index) => visit(item, type.item, [...path, index], model));
  if (type.kind === 'union') {
    const option = optionFor(value, type.options, model);
    return option ? visit(value, option, path, model) : [];
  }
  if (type.kind !== 'schema' || !isMapping(value)) return [];
  return (schemaNamed(type.name, model)?.fields ?? []).flatMap((field) => {
    const given = value[field.name];
    const at = [...path, field.name];
    const inner = given === undefined ? [] : visit(given, field.type, at, model);
    return [{ field, path: at, isGiven: given !== undefined }, ...inner];
  });
}

/** The option that accepts the value or, failing that, one that has its shape. */
function optionFor(value: Value, options: readonly FieldType[], model: Model): FieldType | undefined {
  const attempts = options.map((option) => ({ option, faults: validateType(value, option, model) }));
  const attempt =
    attempts.find(({ faults }) => faults.length === 0) ??
    attempts.find(({ faults }) => faults.every(({ path }) => path.length > 0));
  return attempt?.option;
}
