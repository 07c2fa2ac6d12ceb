import * as z from 'zod';
import { text } from '../../data/settings.js';
import { quote, suggest } from '../../diagnostics/wording.js';
import type { Cell, Row, TableBlock } from '../../markdown/document.js';
import {
  cellAt,
  distinct,
  findColumn,
  type Grid,
  type GridColumn,
  readGrid,
  wholeRows,
} from '../cells/grid.js';
import { hasCode, isCode, phraseOf, splitNote } from '../cells/phrase.js';
import { isIntact, readFlag, readItems } from '../cells/values.js';
import { type Context, type Kind, optionAt, typesOption } from '../kind.js';
import type { Field, FieldType } from '../model.js';
import { readType } from './types.js';

const options = z.object({
  field: text.optional(),
  type: text.optional(),
  required: text.optional(),
  description: text.optional(),
  types: typesOption,
  open: z.boolean().default(false),
});
type Options = z.output<typeof options>;
type Role = 'field' | 'type' | 'required' | 'description';
type Roles = Partial<Record<Role, GridColumn>>;

/** For each role, the headers that name it, best first. */
const HEADERS: Record<Role, readonly RegExp[]> = {
  field: [
    /^fields?(?: name)?$/,
    /^(?:property|key|attribute|parameter|param|column|option|setting)(?: name)?$/,
    /^name$/,
  ],
  type: [/^type$/, /^(?:data|json|value|field) ?type$|^types$|^type\b/],
  required: [/^(?:is )?(?:required|req|mandatory|optional)(?: optional| field)?$|^presence$/],
  description: [/^description$/, /^(?:meaning|requirement|purpose|notes?|details|comments?)$/],
};
const SAMPLE_HEADER = /\b(?:default|example|sample|since|source)s?\b/;

export const schema: Kind<Options, TableBlock> = {
  name: 'schema',
  options,
  blocks: ['table'],
  compile(block, settings, context) {
    const read = readGrid(block, context);
    const grid = read && wholeRows(read);
    const roles = grid && findRoles(grid, settings, context);
    if (!roles) return undefined;
    const fields = grid.rows.flatMap((row) => readField(row, grid, roles, settings.types, context));
    const names = fields.map(({ name }) => name);
    for (const name of Object.keys(settings.types).filter((typed) => !names.includes(typed))) {
      const at = context.locate(['types', name], 'key');
      context.report(
        'reference-unknown',
        at,
        `${context.name} has no field ${quote(name)}`,
        suggest(name, names),
      );
    }
    const { name, place } = context;
    return { kind: 'schema', name, place, fields: distinct(fields, context), open: settings.open };
  },
};

export function columnWithRole(grid: Grid, role: Role): GridColumn | undefined {
  return HEADERS[role].map((pattern) => grid.columns.find(({ words }) => pattern.test(words))).find(Boolean);
}

function findRoles(
  grid: Grid,
  settings: Options,
  context: Context,
): (Roles & { field: GridColumn }) | undefined {
  const roles: Roles = {};
  for (const role of ['field', 'type', 'required', 'description'] as const) {
    const header = settings[role];
    roles[role] =
      header === undefined
        ? columnWithRole(grid, role)
        : findColumn(grid, header, optionAt(context, role), context);
    if (header !== undefined && !roles[role]) return undefined;
  }
  if (roles.field) return { ...roles, field: roles.field };
  const help = 'name the headers with `field`, and with `type` and `required` if it has those columns.';
  context.report('column-missing', context.place, `the table of ${context.name} has no Field column`, help);
  return undefined;
}

function readField(
  row: Row,
  grid: Grid,
  roles: Roles & { field: GridColumn },
  types: Options['types'],
  context: Context,
): Field[] {
  const span = cellAt(row, roles.field);
  if (!isIntact(span, context) || !isFieldName(span, context)) return [];
  const name = span.text.replace(/\?$/, '');
  const isMarkedOptional = name !== span.text;
  const required = roles.required
    ? readRequired(cellAt(row, roles.required), roles.required, context)
    : !isMarkedOptional;
  if (required && isMarkedOptional) {
    context.report(
      'cell-unreadable',
      span,
      `${quote(name)} is marked both optional and required`,
      'remove the `?`.',
    );
  }
  const override = Object.hasOwn(types, name) ? types[name] : undefined;
  const type =
    override === undefined
      ? typeOfRow(row, grid, roles, context)
      : readType(override, optionAt(context, 'types', name), context);
  const description = roles.description && cellAt(row, roles.description).text;
  return [{ name, span, type, required, ...(description && { description }) }];
}

function isFieldName(cell: Cell, context: Context): boolean {
  const phrase = phraseOf(cell);
  if (cell.text === '' || (!isCode(phrase) && (hasCode(phrase) || /[,(*\n]/.test(cell.text)))) {
    context.report(
      'cell-unreadable',
      cell,
      `${quote(cell.text)} is not one field name`,
      'give each field a row, with only its name in this cell.',
    );
    return false;
  }
  if (cell.text.replace(/\?$/, '') in Object.prototype) {
    const message = `every JavaScript object inherits ${quote(cell.text)}, so validators disagree about it`;
    context.report(
      'cell-unreadable',
      cell,
      message,
      'rename the field, or leave it out and set `open: true`.',
    );
    return false;
  }
  return true;
}

function readRequired(cell: Cell, column: GridColumn, context: Context): boolean {
  const { subject, note } = splitNote(phraseOf(cell));
  const isConditional = /\b(?:if|when|unless|only|for|except)\b/i.test(note?.text ?? '');
  if (!isConditional && /^(?:required|mandatory|must)$/i.test(subject.text)) return true;
  if (/^(?:optional|may|should|recommended)$/i.test(subject.text)) return false;
  const flag = readFlag(cell);
  const required = flag === undefined ? undefined : flag !== /^(?:is )?optional/.test(column.words);
  if (required === false || (required && !isConditional)) return required;
  const help = 'write `yes` or `no`; a field that is required only sometimes is `no`.';
  context.report(
    'cell-unreadable',
    cell,
    `${quote(cell.text)} does not say whether the field is always required`,
    help,
  );
  return false;
}

function typeOfRow(row: Row, grid: Grid, roles: Roles, context: Context): FieldType {
  if (roles.type) {
    const cell = cellAt(row, roles.type);
    return isIntact(cell, context) ? readType(cell.text, () => cell, context) : { kind: 'any' };
  }
  const others = grid.columns.filter((column) => column !== roles.field && column !== roles.required);
  for (const column of others.filter(({ words }) => !SAMPLE_HEADER.test(words))) {
    const cell = cellAt(row, column);
    const values = enumValues(cell);
    if (values && isIntact(cell, context)) return { kind: 'enum', values };
  }
  return { kind: 'any' };
}

function enumValues(cell: Cell): string[] | undefined {
  const items = readItems({
    ...cell,
    text: phraseOf(cell).mask.endsWith('.') ? cell.text.slice(0, -1) : cell.text,
  });
  const isChoice =
    items.length > 0 && items.every((item) => item.isCode) && !/\band\b/.test(phraseOf(cell).mask);
  return isChoice ? [...new Set(items.map((item) => item.text))] : undefined;
}
