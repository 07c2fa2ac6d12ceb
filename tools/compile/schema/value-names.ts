import type { Range } from '../../data/source.js';
import type { Cell } from '../../markdown/document.js';
import { cellAt, type GridColumn } from '../cells/grid.js';
import { findWords, outsideParentheses, phraseOf } from '../cells/phrase.js';
import type { Context } from '../kind.js';
import { isNameSet, type Model, ownerOf } from '../model.js';
import { firstDefines, type Name, type Occurrence } from '../occurrences.js';
import type { FieldRow, FieldTable } from './field-row.js';
import { tokenize } from './parse-type.js';
import { typeInCell, typeInOption, type WrittenType } from './read-type.js';
import { enumsIn } from './types.js';

/** The field that a value stands in, and the set that its values are taken from, if there is one. */
export interface ValueHolder extends Pick<Name, 'definition' | 'within'> {
  readonly valuesFrom?: string;
}

type Found = [value: string, written: WrittenType, range: Range];

/** A value that no other definition lists belongs to its field. */
export function nameOfValue(member: string, { valuesFrom, ...field }: ValueHolder, model: Model): Name {
  if (valuesFrom === undefined) return { ...field, member, category: 'value' };
  const set = model.definitions.get(valuesFrom);
  return { definition: set && isNameSet(set) ? ownerOf(set) : valuesFrom, member };
}

/** Notes the values that each row lists in its type or in a column of values. */
export function recordValues(
  rows: readonly FieldRow[],
  table: FieldTable,
  aliases: Readonly<Record<string, string>>,
  context: Context,
): void {
  context.defer((model) =>
    context.recordLazily(() =>
      rows.flatMap((row) => valuesInRow(row, typesOf(row, table, aliases, context), table, context, model)),
    ),
  );
}

/** The row's type as it is written, and the aliases that it uses. */
function typesOf(
  { row, name }: FieldRow,
  { types, roles }: FieldTable,
  aliases: Readonly<Record<string, string>>,
  context: Context,
): WrittenType[] {
  const own = Object.hasOwn(types, name.text)
    ? typeInOption(types[name.text] ?? '', ['types', name.text], context)
    : roles.type && typeInCell(cellAt(row, roles.type));
  const used = Object.entries(aliases).filter(([phrase]) =>
    own?.text.toLowerCase().includes(phrase.toLowerCase()),
  );
  return [
    ...(own ? [own] : []),
    ...used.map(([phrase, text]) => typeInOption(text, ['aliases', phrase], context)),
  ];
}

function valuesInRow(
  { row, name, field, choiceColumn }: FieldRow,
  types: readonly WrittenType[],
  { roles }: FieldTable,
  context: Context,
  model: Model,
): Occurrence[] {
  const enums = enumsIn(field.type);
  const values = enums.flatMap((type) => type.values);
  if (values.length === 0) return [];
  const isRead = (column: GridColumn): boolean =>
    !field.remarks?.some(([header, text]) => header === column.header && text === cellAt(row, column).text);
  const inCells = [choiceColumn, roles.values]
    .filter((column) => column !== undefined)
    .filter(isRead)
    .flatMap((column) => wordsOutsideNotes(cellAt(row, column), values));
  const loose = enums.flatMap((type) => (type.name === undefined ? type.values : []));
  const within = name.steps.map((step) => step.name.text);
  const found = [...types.flatMap((type) => literalsIn(type, loose)), ...inCells].map(
    ([value, written, range]) => {
      const valuesFrom = enums.find((type) => type.values.includes(value))?.name ?? field.valuesFrom;
      const place = { file: context.place.file, ...written.at(range) };
      return { ...nameOfValue(value, { definition: context.name, within, valuesFrom }, model), place };
    },
  );
  const borrowed = found
    .filter(({ category }) => !category)
    .map((one): Occurrence => ({ ...one, role: 'uses' }));
  return [...firstDefines(found.filter(({ category }) => category)), ...borrowed];
}

export function wordsOutsideNotes(cell: Cell, values: readonly string[]): Found[] {
  const shown = outsideParentheses(phraseOf(cell).mask);
  return wordsIn(typeInCell(cell), values).filter(([, , [start]]) => shown[start] !== '\ue001');
}

function wordsIn(written: WrittenType, values: readonly string[]): Found[] {
  return findWords(phraseOf(written), values).map(({ text, start }) => [
    text,
    written,
    [start, start + text.length],
  ]);
}

/** A type has its values in quotation marks, or else in a note: `string (one of a, b)`. */
function literalsIn(written: WrittenType, values: readonly string[]): Found[] {
  const quoted = tokenize(written.text)
    .filter(({ text }) => /^["'“]/.test(text) && values.includes(text.slice(1, -1)))
    .map(({ text, range: [start, end] }): Found => [text.slice(1, -1), written, [start + 1, end - 1]]);
  const note = written.text.indexOf('(');
  return quoted.length > 0 || note < 0
    ? quoted
    : wordsIn(written, values).filter(([, , [start]]) => start > note);
}
