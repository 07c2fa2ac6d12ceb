import * as z from 'zod';
import { text } from '../../data/settings.js';
import type { Place } from '../../diagnostics/diagnostic.js';
import { respelling } from '../../diagnostics/respelling.js';
import { nearest, quote, suggest } from '../../diagnostics/wording.js';
import type { TableBlock } from '../../markdown/document.js';
import { cellAt, cellsUnder, isWhole } from '../cells/grid.js';
import { asEntry, proseOption, readProse } from '../cells/prose.js';
import { readKeyedGrid, sectionsOption } from '../cells/rows.js';
import { isEmpty } from '../cells/values.js';
import { type Context, counterpartOf, type Kind, typesOption } from '../kind.js';
import { matchesOption } from '../matches.js';
import { findRoles } from './columns.js';
import { writesCode } from './default.js';
import { recordDefaults } from './default-names.js';
import { readFieldName } from './field-name.js';
import { type FieldRow, type FieldTable, readFieldRow } from './field-row.js';
import { memberAt, nestFields } from './nest.js';
import { readAliases } from './read-type.js';
import { settleRequired } from './required.js';
import { recordValues } from './value-names.js';

const options = z.object({
  field: text.optional(),
  type: text.optional(),
  required: text.optional(),
  default: text.optional(),
  values: text.optional(),
  description: text.optional(),
  types: typesOption,
  aliases: typesOption,
  optional: z
    .union([z.enum(['all', 'none']), z.array(text)], 'write `all`, `none` or a list of fields in `[ ]`.')
    .optional(),
  prose: proseOption,
  sections: sectionsOption,
  nested: z.boolean().default(true),
  open: z.boolean().default(false),
  matches: matchesOption,
});
type Options = z.output<typeof options>;

export const schema: Kind<Options, TableBlock> = {
  name: 'schema',
  options,
  blocks: ['table'],
  compile(block, settings, context) {
    const table = readFieldTable(block, settings, context);
    if (!table) return undefined;
    const rows = table.grid.rows.flatMap((row) => {
      const name = readFieldName(cellAt(row, table.roles.field), settings.nested, context);
      return name ? [readFieldRow(row, name, table, context)] : [];
    });
    const required = settleRequired(
      rows.map(({ presence }) => presence),
      settings.optional,
      table.prose,
      context,
    );
    reportUnreadColumns(table, rows, context);
    useFieldsNamedIn(settings, rows, context);
    recordValues(rows, table, settings.aliases, context);
    recordDefaults(rows, table, context);
    const { name, place } = context;
    const settled = rows.map((row, index) => ({ ...row, required: required[index] ?? true }));
    return {
      kind: 'schema',
      name,
      place,
      fields: nestFields(settled, settings.open, context),
      open: settings.open,
      defaultHeader: table.roles.default?.header,
      ...counterpartOf(settings.matches, context),
    };
  },
};

function readFieldTable(block: TableBlock, settings: Options, context: Context): FieldTable | undefined {
  const prose = readProse(settings.prose, block, context);
  const ragged = readKeyedGrid(block, { ...settings, prose }, context);
  const grid = ragged && { ...ragged, rows: ragged.rows.filter((row) => isWhole(row, ragged)) };
  const roles = grid && findRoles(grid, settings, prose, context);
  if (!roles) return undefined;
  const hasCodeDefaults = roles.default !== undefined && writesCode(cellsUnder(grid, roles.default));
  return {
    grid,
    roles,
    prose,
    hasCodeDefaults,
    types: settings.types,
    aliases: readAliases(settings.aliases, context),
  };
}

function reportUnreadColumns(
  { grid, roles, prose }: FieldTable,
  rows: readonly FieldRow[],
  context: Context,
): void {
  for (const column of grid.columns) {
    if (Object.values(roles).includes(column) || prose.hasColumn(column)) continue;
    const filled = cellsUnder(grid, column).filter((cell) => !isEmpty(cell));
    if (filled.length === rows.filter(({ choiceColumn }) => choiceColumn === column).length) continue;
    const help = `if it is only for people, set \`prose: [${asEntry(column.header)}]\`; or give it a role, such as \`default\` or \`values\`.`;
    context.report('column-unread', column.cell, `nothing enforces the column ${quote(column.header)}`, help);
  }
}

function useFieldsNamedIn({ types, optional }: Options, rows: readonly FieldRow[], context: Context): void {
  const use = (name: string, locate: (text: string, skip: number) => Place): void => {
    const steps = rows.find((row) => row.name.text === name)?.name.steps.map((step) => step.name);
    for (const [depth, { text: step, start }] of steps?.entries() ?? []) {
      const skip = name.slice(0, start - (steps?.[0]?.start ?? 0)).split(step).length - 1;
      context.record(
        'uses',
        memberAt(steps?.slice(0, depth).map((outer) => outer.text) ?? [], step, context),
        () => locate(step, skip),
      );
    }
    if (steps) return;
    const [names, at] = [rows.map((row) => row.name.text), locate(name, 0)];
    context.record('uses', memberAt([], name, context), () => at);
    const message = `${context.name} has no field ${quote(name)}`;
    context.report(
      'reference-unknown',
      at,
      message,
      suggest(name, names),
      respelling(at, name, nearest(name, names)),
    );
  };
  for (const name of Object.keys(types))
    use(name, (text, skip) => context.locate(['types', name], { of: 'key', text, skip }));
  for (const [index, name] of (Array.isArray(optional) ? optional : []).entries())
    use(name, (text, skip) => context.locate(['optional', index], { of: 'value', text, skip }));
}
