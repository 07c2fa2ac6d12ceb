import type { Model } from '../../compile/model.js';
import type { Field, FieldType, SchemaDefinition } from '../../compile/schema/definition.js';
import { describeType, partsOf } from '../../compile/schema/types.js';
import { pairByName, pairUp } from '../pairing.js';
import { added, changed, code, codes, contrast, type Difference, removed } from './change.js';
import { isSubtype } from './subtype.js';

export interface Models {
  readonly before: Model;
  readonly after: Model;
}

export function compareSchemas(
  before: SchemaDefinition,
  after: SchemaDefinition,
  models: Models,
): Difference[] {
  const { gone, kept, fresh } = pairByName(before.fields, after.fields);
  const openness = `unknown fields are now ${after.open ? 'allowed' : 'refused'}`;
  return [
    ...(before.open === after.open ? [] : [changed(after.place, openness, before.open)]),
    ...gone.map(({ name, span }) =>
      removed(
        span,
        `the field ${code(name)} is removed${after.open ? ', and takes any value' : ''}`,
        !after.open,
      ),
    ),
    ...fresh.map((field) => describeAdded(field, before.open)),
    ...kept.flatMap(([old, field]) => [...compareFields(old, field), ...compareTypes(old, field, models)]),
  ];
}

function describeAdded({ name, type, required, span }: Field, wasOpen: boolean): Difference {
  const message = `the ${required ? 'required' : 'optional'} field ${code(name)} is added, as ${code(describeType(type))}`;
  const narrows = wasOpen && type.kind !== 'any';
  return added(span, narrows ? `${message}, where any value was allowed` : message, required || narrows);
}

/** A cell that only lists an enum's values is the field's type, which is compared as one. */
function proseOf({ type, description = '' }: Field): string {
  const items = description.split(/,\s*(?:or\s+)?|\s+or\s+/);
  return type.kind === 'enum' && items.every((item) => type.values.includes(item)) ? '' : description;
}

function compareFields(before: Field, after: Field): Difference[] {
  const { name, required, span } = after;
  const [old, fresh] = [proseOf(before), proseOf(after)];
  const presence = `${code(name)} is now ${required ? 'required' : 'optional'}`;
  const wording = `the description of ${code(name)} changes ${contrast(old, fresh)}`;
  return [
    ...(before.required === required ? [] : [changed(span, presence, required)]),
    ...(old === fresh ? [] : [changed(span, wording, false)]),
  ];
}

function compareTypes(before: Field, after: Field, models: Models): Difference[] {
  const old = { type: before.type, model: models.before };
  const fresh = { type: after.type, model: models.after };
  const keepsAll = isSubtype(old, fresh);
  if (keepsAll && isSubtype(fresh, old)) return [];
  return [changed(after.span, `${code(after.name)} ${describeRetyping(before.type, after.type)}`, !keepsAll)];
}

/** A type that names a table changes with that table, though it is written as it was. */
function describeRetyping(before: FieldType, after: FieldType): string {
  const [old, written] = [describeType(before), describeType(after)];
  const valuesOf = (type: FieldType): string[] => [
    ...new Set(partsOf(type).flatMap((part) => (part.kind === 'enum' ? part.values : []))),
  ];
  const { gone, fresh } = pairUp(valuesOf(before), valuesOf(after), String);
  const clauses = [
    ...(gone.length > 0 ? [`no longer takes ${codes(gone)}`] : []),
    ...(fresh.length > 0 ? [`now takes ${codes(fresh)}`] : []),
  ];
  if (old !== written && (before.kind !== 'enum' || after.kind !== 'enum'))
    return `changes its type ${contrast(old, written)}`;
  return clauses.join(', and ') || `takes other values as ${code(written)}`;
}
