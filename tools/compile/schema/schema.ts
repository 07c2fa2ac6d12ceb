import * as z from 'zod';
import { text } from '../../data/settings.js';
import { respelling } from '../../diagnostics/respelling.js';
import { nearest, quote, suggest } from '../../diagnostics/wording.js';
import type { Cell, Row, TableBlock } from '../../markdown/document.js';
import { spanIn } from '../../markdown/text-runs.js';
import { cellAt, defineMembers, type Grid, readWholeRows } from '../cells/grid.js';
import { hasCode, isCode, phraseOf } from '../cells/phrase.js';
import { isIntact, readFlag, readItems } from '../cells/values.js';
import { type Context, counterpartOf, type Kind, matchesOption, typesOption } from '../kind.js';
import { findRoles, type Roles } from './columns.js';
import type { Field, FieldType } from './definition.js';
import { readType, typeInCell, typeInOption } from './read-type.js';
import { requiredReader } from './required.js';

const options = z.object({
  field: text.optional(),
  type: text.optional(),
  required: text.optional(),
  description: text.optional(),
  types: typesOption,
  open: z.boolean().default(false),
  matches: matchesOption,
});
type Options = z.output<typeof options>;
const SAMPLE_HEADER = /\b(?:default|example|sample|since|source)s?\b/;

export const schema: Kind<Options, TableBlock> = {
  name: 'schema',
  options,
  blocks: ['table'],
  compile(block, settings, context) {
    const grid = readWholeRows(block, context);
    const roles = grid && findRoles(grid, settings, context);
    if (!roles) return undefined;
    const table: FieldTable = {
      grid,
      roles,
      types: settings.types,
      isRequired: requiredReader(grid, roles, context),
    };
    const fields = grid.rows.flatMap((row) => readField(row, table, context));
    const names = fields.map(({ name }) => name);
    refuseNestedPaths(fields, context);
    for (const name of Object.keys(settings.types)) {
      const at = () => context.locate(['types', name], { of: 'key', text: name });
      context.record('uses', { definition: context.name, member: name }, at);
      if (names.includes(name)) continue;
      context.report(
        'reference-unknown',
        at(),
        `${context.name} has no field ${quote(name)}`,
        suggest(name, names),
        respelling(at(), name, nearest(name, names)),
      );
    }
    const { name, place } = context;
    return {
      kind: 'schema',
      name,
      place,
      fields: defineMembers(fields, context),
      open: settings.open,
      ...counterpartOf(settings.matches, context),
    };
  },
};

interface FieldTable {
  readonly grid: Grid;
  readonly roles: Roles;
  readonly types: Options['types'];
  /** Undefined where the table does not say. */
  readonly isRequired: (row: Row) => boolean | undefined;
}

function readField(row: Row, { grid, roles, types, isRequired }: FieldTable, context: Context): Field[] {
  const cell = cellAt(row, roles.field);
  if (!isIntact(cell, context) || !isFieldName(cell, context)) return [];
  const name = cell.text.replace(/\?$/, '');
  const span = spanIn(cell, [0, name.length]);
  const isMarkedOptional = name !== cell.text;
  const required = isRequired(row) ?? !isMarkedOptional;
  if (required && isMarkedOptional) {
    context.report(
      'cell-unreadable',
      cell,
      `${quote(name)} is marked both optional and required`,
      'remove the `?`.',
    );
  }
  const override = Object.hasOwn(types, name) ? types[name] : undefined;
  const type =
    override === undefined
      ? typeOfRow(row, grid, roles, context)
      : readType(override, typeInOption(override, ['types', name], context), context);
  const description = roles.description && cellAt(row, roles.description).text;
  return [{ name, span, type, required, ...(description && { description }) }];
}

/** A dot may be part of a flat key, as in `log.level`, but not below a row for `log` itself. */
function refuseNestedPaths(fields: readonly Field[], context: Context): void {
  const names = new Set(fields.map(({ name }) => name));
  for (const { name, span } of fields) {
    if (!name.includes('[]') && !(name.includes('.') && names.has(name.slice(0, name.indexOf('.')))))
      continue;
    const help =
      "give the inner fields a schema table of their own, and use its name as the outer field's type.";
    context.report('cell-unreadable', span, `${quote(name)} is a path into another field`, help);
  }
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

function typeOfRow(row: Row, grid: Grid, roles: Roles, context: Context): FieldType {
  if (roles.type) {
    const cell = cellAt(row, roles.type);
    const isNullable =
      roles.nullable && readFlag(cellAt(row, roles.nullable)) === true && !/\bnull\b/i.test(cell.text);
    return isIntact(cell, context)
      ? readType(isNullable ? `${cell.text} | null` : cell.text, typeInCell(cell), context)
      : { kind: 'any' };
  }
  const others = grid.columns.filter((column) => column !== roles.field && column !== roles.required);
  for (const column of others.filter(({ words }) => !SAMPLE_HEADER.test(words))) {
    const cell = cellAt(row, column);
    const values = enumValues(cell);
    // One code span is as likely a type or a cross-reference, unless the header promises values.
    if (
      !values ||
      (values.length < 2 && !/\b(?:values?|one of)\b/.test(column.words)) ||
      !isIntact(cell, context)
    )
      continue;
    return values.toSorted().join() === 'false,true' ? { kind: 'boolean' } : { kind: 'enum', values };
  }
  return { kind: 'any' };
}

function enumValues(cell: Cell): string[] | undefined {
  const items = readItems({
    ...cell,
    text: phraseOf(cell).mask.endsWith('.') ? cell.text.slice(0, -1) : cell.text,
  });
  const isChoice = items.length > 0 && items.every(isCode) && !/\band\b/.test(phraseOf(cell).mask);
  return isChoice ? [...new Set(items.map((item) => item.text))] : undefined;
}
