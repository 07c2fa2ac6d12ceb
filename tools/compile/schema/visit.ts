import { isList, isMapping, type Path, type Value } from '../../data/source.js';
import type { Model } from '../model.js';
import type { Name, NameInData } from '../occurrences.js';
import type { Field, FieldType, SchemaDefinition } from './definition.js';
import { isPrimitive, optionsOf, schemaNamed } from './types.js';
import { validateType } from './validate.js';
import { nameOfValue, type ValueHolder } from './value-names.js';

/** The schema, and the fields of it, that a field stands in. */
type Holder = Pick<Name, 'definition' | 'within'>;

/** A field that a value has or lacks, or one of the choices that its type lists. */
type Visit =
  | { readonly path: Path; readonly holder: Holder; readonly field: Field; readonly isGiven: boolean }
  | { readonly path: Path; readonly holder: ValueHolder; readonly member: string };

/** Walks a value and its schema side by side. */
export function visitValue(value: Value, { name }: SchemaDefinition, model: Model): Visit[] {
  return visit(value, { kind: 'schema', name }, [], { definition: name }, model);
}

/** The fields and the choices that a value names, at any depth. */
export function namesInValue(value: Value, schema: SchemaDefinition, model: Model): NameInData[] {
  return namesAmong(visitValue(value, schema, model), model);
}

/** The same for the default of each of these fields, and of the fields within them. */
export function namesInDefaults(fields: readonly Field[], holder: Holder, model: Model): [Name, Field][] {
  return fields.flatMap((field) => {
    const own = { ...holder, within: [...(holder.within ?? []), field.name] };
    const visits = visit(
      field.default ?? null,
      field.type,
      [],
      { ...own, valuesFrom: field.valuesFrom },
      model,
    );
    return [
      ...namesAmong(visits, model).map(({ path, part, ...name }): [Name, Field] => [name, field]),
      ...namesInDefaults(fieldsWithin(field.type), own, model),
    ];
  });
}

function fieldsWithin(type: FieldType): readonly Field[] {
  return optionsOf(type).flatMap((option) => {
    if (option.kind === 'list') return fieldsWithin(option.item);
    return option.kind === 'object' ? option.fields : [];
  });
}

function namesAmong(visits: readonly Visit[], model: Model): NameInData[] {
  return visits.flatMap(({ path, ...one }): NameInData[] => {
    if ('field' in one)
      return one.isGiven ? [{ ...one.holder, member: one.field.name, path, part: 'key' }] : [];
    return [{ ...nameOfValue(one.member, one.holder, model), path, part: 'value' }];
  });
}

function visit(value: Value, type: FieldType, path: Path, holder: ValueHolder, model: Model): Visit[] {
  if (isPrimitive(type)) return [];
  switch (type.kind) {
    case 'enum':
    case 'numbers':
      return (type.name !== undefined || type.kind === 'enum') && typeof value === typeof type.values[0]
        ? [{ path, holder: { ...holder, valuesFrom: type.name ?? holder.valuesFrom }, member: String(value) }]
        : [];
    case 'list':
      return isList(value)
        ? value.flatMap((item, index) => visit(item, type.item, [...path, index], holder, model))
        : [];
    case 'map':
      return Object.entries(isMapping(value) ? value : {}).flatMap(([key, item]) =>
        visit(item, type.value, [...path, key], holder, model),
      );
    case 'union': {
      const option = optionFor(value, type.options, model);
      return option ? visit(value, option, path, holder, model) : [];
    }
    case 'object':
      return visitFields(value, type.fields, path, holder, model);
    case 'schema':
      return visitFields(
        value,
        schemaNamed(type.name, model)?.fields ?? [],
        path,
        { definition: type.name },
        model,
      );
  }
}

function visitFields(
  value: Value,
  fields: readonly Field[],
  path: Path,
  { valuesFrom, ...holder }: ValueHolder,
  model: Model,
): Visit[] {
  if (!isMapping(value)) return [];
  return fields.flatMap((field) => {
    const given = value[field.name];
    const at = [...path, field.name];
    const within = [...(holder.within ?? []), field.name];
    const inner =
      given === undefined
        ? []
        : visit(given, field.type, at, { ...holder, within, valuesFrom: field.valuesFrom }, model);
    return [{ holder, field, path: at, isGiven: given !== undefined }, ...inner];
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
