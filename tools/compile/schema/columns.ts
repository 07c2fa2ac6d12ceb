import { quote } from '../../diagnostics/wording.js';
import { cellAt, findColumn, type Grid, type GridColumn } from '../cells/grid.js';
import type { Prose } from '../cells/prose.js';
import { readFlag } from '../cells/values.js';
import { type Context, optionAt } from '../kind.js';

/** For each role, the headers that name it, best first. */
const HEADERS = {
  field: [
    /^fields?(?: name)?$/,
    /^(?:property|key|attribute|parameter|param|column|option|setting)(?: name)?$/,
    /^name$/,
    /^(?:(?:env|environment|config|configuration) )?(?:variable|var|key|option|parameter|setting)s?(?: name)?$/,
    /^(?:env|prop|props|properties|attributes|params|argument|arg|input|member)(?: name)?$/,
    /^\w+ (?:field|key|parameter|property|setting|variable)$/,
  ],
  type: [/^type$/, /^(?:data|json|value|field) ?type$|^types$|^type\b/],
  required: [
    /^(?:is )?(?:required|req(?: d)?|mandatory|optional)(?: optional| field| y n| yes no)?$|^presence$/,
  ],
  nullable: [/^(?:is )?nullable$/],
  default: [/^defaults?(?: values?| to)?$/],
  values: [
    /^(?:(?:valid|allowed|possible|accepted|acceptable|permitted|supported|available|enum) )?(?:values|options|choices|range)$/,
    /^(?:enum|one of|allowed|valid|(?:valid|allowed|possible) value|value range)$/,
  ],
  min: [/^min(?:imum)?(?: value| length| items)?$/],
  max: [/^max(?:imum)?(?: value| length| items)?$/],
  description: [/^description$/, /^(?:meaning|requirement|purpose|notes?|details|comments?)$/],
} as const;

type Role = keyof typeof HEADERS;
export type Roles = Partial<Record<Role, GridColumn>> & { readonly field: GridColumn };

export function columnWithRole(grid: Grid, role: Role): GridColumn | undefined {
  const column = HEADERS[role]
    .map((pattern) => grid.columns.find(({ words }) => pattern.test(words)))
    .find(Boolean);
  return column ?? (role === 'required' ? grid.columns.find((one) => holdsPresence(one, grid)) : undefined);
}

/** Under "Requirement" or "Use", the cells themselves may say "required" and "optional". */
function holdsPresence(column: GridColumn, { rows }: Grid): boolean {
  return (
    column.index > 0 &&
    !/^default|^desc/.test(column.words) &&
    rows.every((row) => /^(?:required|optional|mandatory|recommended)$/i.test(cellAt(row, column).text))
  );
}

/** `named` holds the headers that the declaration gives. A column has one role, and none if `prose` lists it. */
export function findRoles(
  grid: Grid,
  named: Partial<Record<Role, string>>,
  prose: Prose,
  context: Context,
): Roles | undefined {
  const roles: Partial<Record<Role, GridColumn>> = {};
  const all = Object.keys(HEADERS) as Role[];
  for (const role of all) {
    const header = named[role];
    if (header === undefined) continue;
    roles[role] = findColumn(grid, header, optionAt(context, role), context);
    if (!roles[role]) return undefined;
  }
  const rest = (role: Role): Grid => ({
    ...grid,
    columns: grid.columns.filter(
      (column) =>
        !Object.values(roles).includes(column) && (role === 'description' || !prose.isListed(column)),
    ),
  });
  for (const role of all) roles[role] ??= columnWithRole(rest(role), role);
  if (!roles.required) refuseQualifiedRequired(rest('required'), context);
  if (roles.field) return { ...roles, field: roles.field };
  const help = 'name the headers with `field`, and with `type` and `required` if it has those columns.';
  context.report('column-missing', context.place, `the table of ${context.name} has no Field column`, help);
  return undefined;
}

/** Passing over "Required on create" would make every field required. */
function refuseQualifiedRequired({ columns, rows }: Grid, context: Context): void {
  const isFlags = (column: GridColumn): boolean =>
    rows.every((row) => readFlag(cellAt(row, column)) !== undefined);
  const column = columns.find((one) => /\b(?:required|mandatory|optional)\b/.test(one.words) && isFlags(one));
  if (!column) return;
  const message = `it is unclear whether ${quote(column.header)} says which fields are required`;
  context.report(
    'cell-unreadable',
    column.cell,
    message,
    `if it does, set \`required: ${column.header}\`; else add a Required column.`,
  );
}
