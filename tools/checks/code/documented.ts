import type { Definition, NameSet } from '../../compile/model.js';
import type { Field, FieldType, SchemaDefinition } from '../../compile/schema/definition.js';
import type { Value } from '../../data/source.js';
import type { Place } from '../../diagnostics/diagnostic.js';
import { cite } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';

/** A definition that can have `matches`. */
export type Comparable = NameSet | SchemaDefinition;

/** What a cell says. */
export interface Stated extends Pick<Cell, 'text' | 'code'> {
  readonly place: Place;
  /** What the compiler made of it, if more than text. */
  readonly value?: Value;
  /** The compiler found words in it, and no value. */
  readonly isWords?: boolean;
}

/** One name in a document, with its cells by their headers. */
export interface DocumentedMember {
  readonly name: string;
  readonly place: Place;
  readonly cells: ReadonlyMap<string, Stated>;
}

export function isComparable(definition: Definition): definition is Comparable {
  return definition.kind !== 'data' && definition.kind !== 'classifier';
}

export function documentedMembers(definition: Comparable): DocumentedMember[] {
  const { file } = definition.place;
  switch (definition.kind) {
    case 'list':
    case 'machine':
      return definition.members.map(({ name, span }) => ({
        name,
        place: { file, ...span },
        cells: new Map(),
      }));
    case 'table':
      return definition.members.map(({ name, span, cells, values }) => ({
        name,
        place: { file, ...span },
        cells: new Map(
          cells.map(({ text, code, line, column, length }, index) => {
            const value = typeof values[index] === 'string' ? undefined : values[index];
            return [
              definition.columns[index]?.header ?? '',
              { text, code, value, place: { file, line, column, length } },
            ];
          }),
        ),
      }));
    case 'schema':
      return schemaMembers(definition.fields, '', definition);
  }
}

/** A field within another goes by its path, as in `site.url`. */
function schemaMembers(
  fields: readonly Field[],
  prefix: string,
  schema: SchemaDefinition,
): DocumentedMember[] {
  return fields.flatMap((field) => {
    const [name, place] = [prefix + field.name, { file: schema.place.file, ...field.span }];
    const inner = schemaMembers(fieldsWithin(field.type), `${name}.`, schema);
    // Without a row of its own, it is only a step of its first field's path.
    if (inner[0]?.place.line === place.line) return inner;
    const cells = new Map<string, Stated>([
      ['Required', { text: field.required ? 'yes' : 'no', value: field.required, place }],
    ]);
    if (schema.defaultHeader !== undefined)
      cells.set(schema.defaultHeader, { ...statedDefault(field, schema.defaultHeader), place });
    return [{ name, place, cells }, ...inner];
  });
}

function fieldsWithin(type: FieldType): readonly Field[] {
  if (type.kind === 'list') return fieldsWithin(type.item);
  if (type.kind === 'union') return type.options.flatMap(fieldsWithin);
  return type.kind === 'object' ? type.fields : [];
}

function statedDefault({ default: value, remarks = [] }: Field, header: string): Omit<Stated, 'place'> {
  if (value === undefined) {
    const [, words = ''] = remarks.find(([column]) => column === header) ?? [];
    return { text: words, isWords: words !== '' };
  }
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return { text, code: [[0, text.length]], value };
}

export function describeDocumented({ kind, name }: Comparable, place: Place): string {
  return `the ${kind === 'list' ? 'list' : 'table'} ${name} (${cite(place)})`;
}

export function describeCode(place: Place): string {
  return `the code (${cite(place)})`;
}
