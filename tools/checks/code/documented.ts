import type { Definition, NameSet } from '../../compile/model.js';
import type { SchemaDefinition } from '../../compile/schema/definition.js';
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
      return schemaMembers(definition);
  }
}

function schemaMembers({ fields, place: { file } }: SchemaDefinition): DocumentedMember[] {
  const hasDefaults = fields.some((field) => field.default !== undefined);
  return fields.map(({ name, span, required, default: value }) => {
    const place = { file, ...span };
    const cells = new Map<string, Stated>([
      ['Required', { text: required ? 'yes' : 'no', value: required, place }],
    ]);
    const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
    if (hasDefaults)
      cells.set('Default', { text, code: text === '' ? undefined : [[0, text.length]], value, place });
    return { name, place, cells };
  });
}

export function describeDocumented({ kind, name }: Comparable, place: Place): string {
  return `the ${kind === 'list' ? 'list' : 'table'} ${name} (${cite(place)})`;
}

export function describeCode(place: Place): string {
  return `the code (${cite(place)})`;
}
