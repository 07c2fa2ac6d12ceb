import type { Value } from '../../data/source.js';
import { respelling } from '../../diagnostics/respelling.js';
import { cite, nearest, quote, suggest } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import type { Scalar } from '../definition.js';
import { type Context, nameAt } from '../kind.js';
import { type NameSet, namesOf, ownerOf } from '../model.js';
import { findColumn, type Grid, type GridColumn } from './grid.js';
import { readDeclaredMark } from './marks.js';
import { bareName, type Phrase, phraseOf, spanOfPhrase, splitNote, underlineOf, unquote } from './phrase.js';
import { isEmpty, isIntact, readItems, readNumber } from './values.js';

export const COLUMN_PRIMITIVES = ['string', 'number', 'integer', 'boolean'];
export const NAME_SETS = ['table', 'list', 'machine'] as const;

export interface ColumnType {
  /** A primitive, or the name of a table, list or machine. */
  readonly base: string;
  readonly isList: boolean;
  /** The definition that `base` names. Call it only once that definition is compiled. */
  readonly findSet: () => NameSet | undefined;
}

/** Reads the `columns` option. `*` gives its type to each of `others` that the option does not name. */
export function readColumnTypes(
  grid: Grid,
  typed: Readonly<Record<string, string>>,
  others: readonly GridColumn[],
  context: Context,
): Map<GridColumn, ColumnType> {
  const types = new Map<GridColumn, ColumnType>();
  for (const [header, written] of Object.entries(typed)) {
    const isStar = header === '*' && !grid.columns.some((column) => column.header === header);
    const columns = isStar
      ? others.filter((column) => !types.has(column))
      : [findColumn(grid, header, () => context.locate(['columns', header], 'key'), context)];
    const type = readColumnType(header, written, context);
    for (const column of columns) if (column && type) types.set(column, type);
  }
  return types;
}

function readColumnType(header: string, written: string, context: Context): ColumnType | undefined {
  const base = written.replace(/\[\]$/, '').trim();
  const at = nameAt(context, base, 'columns', header);
  const isList = written.endsWith('[]');
  if (COLUMN_PRIMITIVES.includes(base)) return { base, isList, findSet: () => undefined };
  context.record('uses', { definition: base }, at);
  if (context.declared.has(base)) return { base, isList, findSet: () => context.lookUp(base, NAME_SETS, at) };
  const meant = nearest(base, [...COLUMN_PRIMITIVES, ...context.declared.keys()]);
  context.report(
    /^\p{Lu}/u.test(base) ? 'reference-unknown' : 'type-unknown',
    at(),
    `unknown type ${quote(base)}`,
    meant
      ? `did you mean ${quote(meant)}?`
      : `use ${COLUMN_PRIMITIVES.join(', ')} or the name of a table, list or machine.`,
    respelling(at(), base, meant),
  );
  return undefined;
}

/** An empty cell is `false`, `[]` or `null`, by its type. */
export function readTypedCell(
  cell: Cell,
  { base, isList }: Pick<ColumnType, 'base' | 'isList'>,
  context: Context,
): Value {
  if (base === 'string' && !isList) return cell.text;
  if (!isIntact(cell, context)) return isList ? [] : null;
  if (base === 'boolean' && !isList)
    return (
      !isEmpty(cell) && (readScalar(splitNote(phraseOf(cell)).subject.text, base, cell, context) ?? null)
    );
  const values = valuesIn(cell, { base, isList }).map(
    ({ text }) => readScalar(text, base, cell, context) ?? null,
  );
  return isList ? values : (values[0] ?? null);
}

/** None for a cell that is empty or cannot be taken as written. */
export function valuesIn(cell: Cell, { base, isList }: Pick<ColumnType, 'base' | 'isList'>): Phrase[] {
  if (cell.alteration || isEmpty(cell)) return [];
  const values = isList ? readItems(cell) : [unquote(phraseOf(cell))];
  return COLUMN_PRIMITIVES.includes(base) ? values : values.map(bareName);
}

export function readScalar(text: string, base: string, cell: Cell, context: Context): Scalar | undefined {
  if (base === 'boolean') {
    const flag = readDeclaredMark(text);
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

/** Returns a reader that records each name in a cell as a use of a member, and reports those that the set lacks. */
export function memberReader(set: NameSet, context: Context): (names: readonly Phrase[], cell: Cell) => void {
  const members = new Set(namesOf(set));
  return (names, cell) => {
    for (const name of names) {
      const at = () => spanOfPhrase(cell, name);
      context.record('uses', { definition: ownerOf(set), member: name.text }, at);
      if (members.has(name.text)) continue;
      const help = `${suggest(name.text, [...members])} The values are listed at ${cite(set.place)}.`;
      context.report(
        'reference-unknown',
        underlineOf(cell, name),
        `${quote(name.text)} is not a value of ${set.name}`,
        help,
        respelling(at(), name.text, nearest(name.text, members)),
      );
    }
  };
}
