import type { Model } from '../../compile/model.js';
import type { Field, SchemaDefinition } from '../../compile/schema/definition.js';
import { validate } from '../../compile/schema/validate.js';
import { visitValue } from '../../compile/schema/visit.js';
import type { Path, Value } from '../../data/source.js';

/** A valid value exercises each field that it has, at any depth. An invalid one, only those that hold its faults. */
export function fieldsExercisedBy(value: Value, schema: SchemaDefinition, model: Model): Field[] {
  const faults = validate(value, schema, model);
  const holdsFault = (path: Path): boolean =>
    faults.some((fault) => path.every((step, depth) => fault.path[depth] === step));
  return visitValue(value, schema, model)
    .filter((visit) => 'field' in visit)
    .filter(({ path, isGiven }) => (faults.length === 0 ? isGiven : holdsFault(path)))
    .map(({ field }) => field);
}
