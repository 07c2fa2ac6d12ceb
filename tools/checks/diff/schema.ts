import type { Model } from '../../compile/model.js';
import type { Field, FieldType, SchemaDefinition } from '../../compile/schema/definition.js';
import { describeType, type FieldPath, partsOf, pathsOf } from '../../compile/schema/types.js';
import { pairByName, pairUp } from '../pairing.js';
import { added, changed, code, codes, contrast, type Difference, removed } from './change.js';
import { canonical } from './data.js';
import { alignFields } from './renames/fields.js';
import { isSubtype } from './subtype.js';

export interface Models {
  readonly before: Model;
  readonly after: Model;
}

export function compareSchemas(
  written: SchemaDefinition,
  after: SchemaDefinition,
  models: Models,
): Difference[] {
  const { shape: before, renames } = alignFields(written, after);
  const { gone, kept, fresh } = pairByName(pathsOf(before), pathsOf(after));
  // A field that comes or goes with its holder needs no line of its own.
  const outermost = (paths: readonly FieldPath[]): Field[] =>
    paths.filter(({ parent }) => !paths.some(({ name }) => name === parent)).map(byPath);
  const openness = `unknown fields are now ${after.open ? 'allowed' : 'refused'}`;
  return [
    ...renames,
    ...(before.open === after.open ? [] : [changed(after.place, openness, before.open)]),
    ...outermost(gone).map(({ name, span }) =>
      removed(
        span,
        `the field ${code(name)} is removed${after.open ? ', and takes any value' : ''}`,
        !after.open,
      ),
    ),
    ...outermost(fresh).map((field) => describeAdded(field, before.open)),
    ...kept
      .map(([old, path]) => [byPath(old), byPath(path)] as const)
      .flatMap(([old, field]) => [
        ...compareFields(old, field),
        ...compareTypes(old, field, models),
        ...compareDefaults(old, field),
        ...compareRemarks(old, field),
      ]),
  ];
}

function byPath({ name, field }: FieldPath): Field {
  return { ...field, name };
}

/** Whoever left the field out now gets something else. A field that had to be given had no such caller. */
function compareDefaults(before: Field, { name, span, default: fresh }: Field): Difference[] {
  const old = before.default;
  const subject = `the default of ${code(name)}`;
  if (old === undefined)
    return fresh === undefined
      ? []
      : [changed(span, `${subject} is now ${code(JSON.stringify(fresh))}`, !before.required)];
  if (fresh === undefined)
    return [changed(span, `${subject} is removed: it was ${code(JSON.stringify(old))}`)];
  return canonical(old) === canonical(fresh)
    ? []
    : [changed(span, `${subject} changes ${contrast(old, fresh)}`)];
}

/** Nothing enforces these words, so their edit breaks nothing that can be shown. */
function compareRemarks(before: Field, after: Field): Difference[] {
  const textsOf = ({ remarks = [] }: Field, header: string): string =>
    remarks.flatMap(([own, text]) => (own === header ? text : [])).join(' | ');
  const headers = new Set([before, after].flatMap(({ remarks = [] }) => remarks.map(([header]) => header)));
  return [...headers].flatMap((header) => {
    const [old, fresh] = [textsOf(before, header), textsOf(after, header)];
    return old === fresh
      ? []
      : [
          changed(
            after.span,
            `the text under ${code(header)} for ${code(after.name)} changes ${contrast(old, fresh)}`,
            false,
          ),
        ];
  });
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
    ...new Set(partsOf(type).flatMap((part) => ('values' in part ? part.values.map(String) : []))),
  ];
  const { gone, fresh } = pairUp(valuesOf(before), valuesOf(after), String);
  const clauses = [
    ...(gone.length > 0 ? [`no longer takes ${codes(gone)}`] : []),
    ...(fresh.length > 0 ? [`now takes ${codes(fresh)}`] : []),
  ];
  if (old !== written && (before.kind !== after.kind || !('values' in after)))
    return `changes its type ${contrast(old, written)}`;
  return clauses.join(', and ') || `takes other values as ${code(written)}`;
}
