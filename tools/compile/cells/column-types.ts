import type { Value } from '../../data/source.js';
import { cite, nearest, quote, suggest } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import { type Context, optionAt } from '../kind.js';
import { type NameSet, namesOf, type Scalar } from '../model.js';
import { findColumn, type Grid, type GridColumn } from './grid.js';
import { phraseOf, unquote } from './phrase.js';
import { isEmpty, isIntact, readBoolean, readFlag, readItems, readNumber } from './values.js';

const PRIMITIVES = ['string', 'number', 'integer', 'boolean'];
export const NAME_SETS = ['table', 'list', 'machine'] as const;

export interface ColumnType {
  /** A primitive, or the name of a table, list or machine. */
  readonly base: string;
  readonly isList: boolean;
  /** The definition that `base` names. Call it only once that definition is compiled. */
  readonly findSet: () => NameSet | undefined;
}

/** Reads the `columns` option. */
export function readColumnTypes(
  grid: Grid,
  typed: Readonly<Record<string, string>>,
  context: Context,
): Map<GridColumn, ColumnType> {
  const types = new Map<GridColumn, ColumnType>();
  for (const [header, written] of Object.entries(typed)) {
    const at = optionAt(context, 'columns', header);
    const column = findColumn(grid, header, () => context.locate(['columns', header], 'key'), context);
    const base = written.replace(/\[\]$/, '').trim();
    const isPrimitive = PRIMITIVES.includes(base);
    if (!isPrimitive && !context.declared.has(base)) {
      const meant = nearest(base, [...PRIMITIVES, ...context.declared.keys()]);
      const help = meant
        ? `did you mean ${quote(meant)}?`
        : `use ${PRIMITIVES.join(', ')} or the name of a table, list or machine.`;
      context.report(
        /^\p{Lu}/u.test(base) ? 'reference-unknown' : 'type-unknown',
        at(),
        `unknown type ${quote(base)}`,
        help,
      );
    } else if (column) {
      const findSet = () => (isPrimitive ? undefined : context.lookUp(base, NAME_SETS, at));
      types.set(column, { base, isList: written.endsWith('[]'), findSet });
    }
  }
  return types;
}

/** An empty cell is `false`, `[]` or `null`, by its type. */
export function readTypedCell(
  cell: Cell,
  { base, isList }: Pick<ColumnType, 'base' | 'isList'>,
  context: Context,
): Value {
  if (base === 'string' && !isList) return cell.text;
  if (!isIntact(cell, context)) return isList ? [] : null;
  if (isList) return readItems(cell).map(({ text }) => readScalar(text, base, cell, context) ?? null);
  if (base === 'boolean') return readFlag(cell) ?? readScalar(cell.text, base, cell, context) ?? null;
  return isEmpty(cell) ? null : (readScalar(unquote(phraseOf(cell)).text, base, cell, context) ?? null);
}

export function readScalar(text: string, base: string, cell: Cell, context: Context): Scalar | undefined {
  if (base === 'boolean') {
    const flag = readBoolean(text);
    if (flag === undefined)
      context.report(
        'cell-unreadable',
        cell,
        `${quote(text)} is neither yes nor no`,
        'write `yes` or `no`, or give the column the type `string` with `columns`.',
      );
    return flag;
  }
  if (base !== 'number' && base !== 'integer') return text;
  const number = readNumber(text);
  if (number !== undefined && (base === 'number' || Number.isInteger(number))) return number;
  const help =
    'write up to 15 digits, with no unit, thousands separator or leading zero; or leave the column out of `columns`.';
  context.report('cell-unreadable', cell, `${quote(text)} is not a plain ${base}`, help);
  return undefined;
}

/** Returns a check that reports each value which the set lacks. */
export function membershipCheck(
  set: NameSet,
  context: Context,
): (values: readonly Value[], cell: Cell) => void {
  const names = new Set(namesOf(set));
  return (values, cell) => {
    for (const value of values) {
      if (typeof value !== 'string' || names.has(value)) continue;
      const help = `${suggest(value, [...names])} The values are listed at ${cite(set.place)}.`;
      context.report('reference-unknown', cell, `${quote(value)} is not a value of ${set.name}`, help);
    }
  };
}
