import { quote } from '../../diagnostics/wording.js';
import { cellAt, findColumn, type Grid, type GridColumn } from '../cells/grid.js';
import { readFlag } from '../cells/values.js';
import { type Context, optionAt } from '../kind.js';

/** For each role, the headers that name it, best first. */
const HEADERS = {
  field: [
    /^fields?(?: name)?$/,
    /^(?:property|key|attribute|parameter|param|column|option|setting)(?: name)?$/,
    /^name$/,
  ],
  type: [/^type$/, /^(?:data|json|value|field) ?type$|^types$|^type\b/],
  required: [
    /^(?:is )?(?:required|req(?: d)?|mandatory|optional)(?: optional| field| y n| yes no)?$|^presence$/,
  ],
  default: [/^defaults?(?: values?)?$/],
  nullable: [/^(?:is )?nullable$/],
  description: [/^description$/, /^(?:meaning|requirement|purpose|notes?|details|comments?)$/],
} as const;

type Role = keyof typeof HEADERS;
export type Roles = Partial<Record<Role, GridColumn>> & { readonly field: GridColumn };

export function columnWithRole(grid: Grid, role: Role): GridColumn | undefined {
  return HEADERS[role].map((pattern) => grid.columns.find(({ words }) => pattern.test(words))).find(Boolean);
}

/** `named` holds the headers that the declaration gives. */
export function findRoles(
  grid: Grid,
  named: Partial<Record<Role, string>>,
  context: Context,
): Roles | undefined {
  const roles: Partial<Record<Role, GridColumn>> = {};
  for (const role of Object.keys(HEADERS) as Role[]) {
    const header = named[role];
    roles[role] =
      header === undefined
        ? columnWithRole(grid, role)
        : findColumn(grid, header, optionAt(context, role), context);
    if (header !== undefined && !roles[role]) return undefined;
  }
  if (!roles.required) refuseQualifiedRequired(grid, context);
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
