import type { Model } from '../../../../compile/model.js';
import { foldName } from '../../../../compile/names.js';
import type { FieldType, SchemaDefinition } from '../../../../compile/schema/definition.js';
import { schemaNamed } from '../../../../compile/schema/types.js';
import { isList, isMapping, type Mapping, type Value } from '../../../../data/source.js';
import { choicesOf, optionsOf } from './form.js';

/** Puts a choice that was typed as `High Risk` into its listed spelling, and trims the text round it. */
export function tidy(value: Value, type: FieldType, model: Model): Value {
  if (typeof value === 'string') return type.kind === 'string' ? value.trim() : tidyText(value, type);
  const options = value === null ? [] : optionsOf(type);
  for (const option of options) {
    if (option.kind === 'list' && isList(value)) return value.map((item) => tidy(item, option.item, model));
    const schema = option.kind === 'schema' ? schemaNamed(option.name, model) : undefined;
    if (schema && isMapping(value)) return tidyFields(value, schema, model);
  }
  return value;
}

function tidyText(text: string, type: FieldType): string {
  const choices = choicesOf(type);
  if (choices.includes(text)) return text;
  return choices.find((choice) => foldName(choice) === foldName(text)) ?? text.trim();
}

function tidyFields(value: Mapping, { fields }: SchemaDefinition, model: Model): Mapping {
  const tidied = { ...value };
  for (const { name, type } of fields) {
    const given = value[name];
    if (given !== undefined) tidied[name] = tidy(given, type, model);
  }
  return tidied;
}
