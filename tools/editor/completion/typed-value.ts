import type { CompiledModel } from '../../compile/model.js';
import type { FieldType } from '../../compile/schema/definition.js';
import { describeType, schemaNamed } from '../../compile/schema/types.js';
import type { Path } from '../../data/source.js';
import { type Choice, keyChoices, valueChoices } from './choices.js';
import type { Slot } from './slot.js';

/** The fields and values that a schema allows in a slot of some data. */
export function valueChoicesOf(name: string | undefined, slot: Slot, model: CompiledModel): Choice[] {
  const types = name === undefined ? [] : typesAt({ kind: 'schema', name }, slot.path, model);
  return types.flatMap((type) => {
    if (type.kind !== 'object') return slot.mayBeValue ? listedIn(type) : [];
    return (slot.mayBeKey ? type.fields : []).flatMap((field) =>
      keyChoices([field.name]).map((choice) => ({ ...choice, detail: describeType(field.type) })),
    );
  });
}

export function listedIn(type: FieldType): Choice[] {
  if (type.kind === 'union') return type.options.flatMap(listedIn);
  if (type.kind === 'boolean') return valueChoices([true, false]);
  return type.kind === 'enum' || type.kind === 'numbers' ? valueChoices(type.values) : [];
}

function typesAt(type: FieldType, path: Path, model: CompiledModel): FieldType[] {
  const [step, ...rest] = path;
  if (type.kind === 'union') return type.options.flatMap((option) => typesAt(option, path, model));
  if (type.kind === 'schema')
    return typesAt(
      { kind: 'object', fields: schemaNamed(type.name, model)?.fields ?? [], open: false },
      path,
      model,
    );
  if (step === undefined) return [type];
  if (type.kind === 'list') return typesAt(type.item, rest, model);
  if (type.kind === 'map') return typesAt(type.value, rest, model);
  const field = type.kind === 'object' ? type.fields.find(({ name }) => name === step) : undefined;
  return field ? typesAt(field.type, rest, model) : [];
}
