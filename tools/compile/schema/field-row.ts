import { quote } from '../../diagnostics/wording.js';
import type { Cell, Row } from '../../markdown/document.js';
import { cellAt, type Grid, type GridColumn } from '../cells/grid.js';
import { phraseOf, splitNote } from '../cells/phrase.js';
import { type Prose, reportUnread } from '../cells/prose.js';
import { isEmpty, isIntact, readFlag } from '../cells/values.js';
import type { Context } from '../kind.js';
import type { Roles } from './columns.js';
import { type DefaultReading, readDefault } from './default.js';
import type { Field, FieldType } from './definition.js';
import type { FieldName } from './field-name.js';
import { choiceIn, mayListValues, withBound, withValues } from './limits.js';
import { type Aliases, readType, type TypeReading, typeInCell, typeInOption } from './read-type.js';
import { type Presence, presenceInDescription } from './required.js';
import { ANY } from './type-words.js';
import { describeType, enumsIn, orNull } from './types.js';

export interface FieldTable {
  readonly grid: Grid;
  readonly roles: Roles;
  readonly types: Readonly<Record<string, string>>;
  readonly aliases: Aliases;
  readonly prose: Prose;
  /** Whether the Default column writes its values in code spans. */
  readonly hasCodeDefaults: boolean;
}

export interface FieldRow {
  readonly row: Row;
  readonly name: FieldName;
  readonly presence: Presence;
  readonly field: Omit<Field, 'name' | 'span' | 'required'>;
  /** The column with no role from which the type was read. */
  readonly choiceColumn?: GridColumn;
}

interface Reader extends FieldTable {
  readonly row: Row;
  readonly context: Context;
  /** For each column that was read, the words in it that are no part of the field. */
  readonly leftovers: Map<GridColumn, string>;
}

const SAMPLE_HEADER = /\b(?:default|example|sample|since|source)s?\b/;
const ENUM = /^(?:enum|enumeration|choice|string ?\(enum\)|enum ?\(string\)|string enum|enum string)$/i;

export function readFieldRow(row: Row, name: FieldName, table: FieldTable, context: Context): FieldRow {
  const { roles } = table;
  const reader: Reader = { ...table, row, context, leftovers: new Map([[roles.field, name.mark ?? '']]) };
  const isOverridden = Object.hasOwn(table.types, name.text);
  const written = isOverridden ? typeInTypes(name.text, reader) : typeInRow(reader);
  const type = narrowType(
    isOverridden ? written.type : withNullable(written.type, reader),
    isOverridden,
    reader,
  );
  const given = defaultInRow(type, reader);
  const description = roles.description && cellAt(row, roles.description).text;
  const flag = roles.required && { cell: cellAt(row, roles.required), column: roles.required };
  if (flag) reader.leftovers.set(flag.column, /[(,;*].*/s.exec(flag.cell.text)?.[0] ?? '');
  const remarks = table.grid.columns
    .filter((column) => column !== roles.description)
    .map((column) => [column.header, reader.leftovers.get(column) ?? cellAt(row, column).text] as const)
    .filter(([, text]) => text !== '');
  const [valuesFrom, kept] = [written.type, type].map((one) => enumsIn(one)[0]?.name);
  return {
    row,
    name,
    choiceColumn: written.column,
    presence: {
      name: name.text,
      nameCell: cellAt(row, roles.field),
      flag,
      byName: name.required,
      byType: written.required,
      byDescription:
        (roles.type ?? roles.default) && description ? presenceInDescription(description) : undefined,
      byDefault: given.required,
      description,
    },
    field: {
      type,
      ...(given.value !== undefined && { default: given.value }),
      ...(description && { description }),
      ...(valuesFrom !== kept && { valuesFrom }),
      ...(remarks.length > 0 && { remarks }),
    },
  };
}

type RowType = Pick<TypeReading, 'type' | 'required'> & { readonly column?: GridColumn };

function typeInTypes(name: string, { types, aliases, row, roles, prose, context }: Reader): RowType {
  const reading = readType(typeInOption(types[name] ?? '', ['types', name], context), aliases, context);
  for (const note of reading.unread)
    reportUnread(note, cellAt(row, roles.field), `nothing enforces ${quote(note)}`, prose, context);
  return reading;
}

function typeInRow(reader: Reader): RowType {
  const { row, roles, aliases, prose, context, leftovers } = reader;
  if (!roles.type) return choiceInRow(reader) ?? { type: ANY };
  const cell = cellAt(row, roles.type);
  leftovers.set(roles.type, '');
  if (!isIntact(cell, context)) return { type: ANY };
  if (ENUM.test(cell.text)) {
    const hasValues = roles.values && withValues({ kind: 'string' }, cellAt(row, roles.values));
    const choice = hasValues ? { type: { kind: 'string' } as const } : choiceInRow(reader);
    if (choice) return choice;
  }
  if (mayListValues(cell)) {
    const help =
      "if they are values, put each in quotation marks; if not, set the field's type with `types`.";
    context.report('cell-assumed', cell, `${quote(cell.text)} is read as a choice of types`, help);
  }
  const reading = readType(typeInCell(cell), aliases, context);
  leftovers.set(roles.type, reading.notes.join(', '));
  for (const note of reading.unread)
    reportUnread(note, cell, `nothing enforces ${quote(note)}`, prose, context);
  return reading;
}

function choiceInRow({ grid, roles, row, prose, context, leftovers }: Reader): RowType | undefined {
  const others = grid.columns.filter(
    (column) =>
      (column === roles.description || !Object.values(roles).includes(column)) &&
      !SAMPLE_HEADER.test(column.words) &&
      !prose.isListed(column),
  );
  for (const column of others) {
    const cell = cellAt(row, column);
    const type = choiceUnder(column, cell);
    if (!type || !isIntact(cell, context)) continue;
    leftovers.set(column, '');
    return { type, column };
  }
  return undefined;
}

/** One code span is as likely a type or a cross-reference, unless the header promises values. */
function choiceUnder(column: GridColumn | undefined, cell: Cell): FieldType | undefined {
  return choiceIn(cell, /\b(?:values?|one of)\b/.test(column?.words ?? '') ? 1 : 2);
}

function withNullable(type: FieldType, reader: Reader): FieldType {
  const readNullable = (cell: Cell): FieldType | undefined => {
    const flag = readFlag(cell);
    return flag === undefined ? undefined : flag ? orNull(type) : type;
  };
  return readCell(reader.roles.nullable, type, readNullable, reader);
}

function narrowType(written: FieldType, isOverridden: boolean, reader: Reader): FieldType {
  const { roles, row } = reader;
  // `types` is the way to settle a Values cell that cannot be read, so the cell then only narrows where it can.
  const readValues = (cell: Cell): FieldType | undefined =>
    withValues(written, cell) ?? (roles.type ? undefined : choiceUnder(roles.values, cell));
  const isSettled = isOverridden && roles.values && !withValues(written, cellAt(row, roles.values));
  let type = isSettled ? written : readCell(roles.values, written, readValues, reader);
  for (const side of ['min', 'max'] as const) {
    const isLength = /length|items/.test(roles[side]?.words ?? '');
    type = readCell(roles[side], type, (cell) => withBound(type, side, cell, isLength), reader);
  }
  return type;
}

/** The type as a cell narrows it, or else as it was, with a warning. */
function readCell(
  column: GridColumn | undefined,
  type: FieldType,
  read: (cell: Cell) => FieldType | undefined,
  { row, prose, context, leftovers }: Reader,
): FieldType {
  if (!column) return type;
  const cell = cellAt(row, column);
  if (prose.hasText(cell.text)) return type;
  const narrowed = isEmpty(cell) ? type : cell.alteration ? undefined : read(cell);
  if (narrowed) leftovers.set(column, cell.text.match(/\([^)]*\)/g)?.join(' ') ?? '');
  else
    reportUnread(
      cell.text,
      cell,
      `nothing enforces ${quote(cell.text)} under ${quote(column.header)}`,
      prose,
      context,
    );
  return narrowed ?? type;
}

function defaultInRow(
  type: FieldType,
  { row, roles, prose, hasCodeDefaults, context, leftovers }: Reader,
): DefaultReading {
  if (!roles.default) return {};
  const cell = cellAt(row, roles.default);
  const reading = prose.hasText(cell.text)
    ? { required: false, words: cell.text }
    : readDefault(cell, type, hasCodeDefaults);
  leftovers.set(roles.default, reading.words ?? splitNote(phraseOf(cell)).note?.text ?? '');
  if (reading.words !== undefined) {
    const expected = type.kind === 'any' ? 'a value' : `a value of ${quote(describeType(type))}`;
    reportUnread(
      cell.text,
      cell,
      `${quote(cell.text)} is not ${expected}, so no default is generated`,
      prose,
      context,
    );
  }
  return reading;
}
