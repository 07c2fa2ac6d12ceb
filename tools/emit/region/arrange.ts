import type { Locate } from '../../data/read.js';
import type { Path } from '../../data/source.js';
import { type Finding, finding, type Result } from '../../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES, TABLE_CELLS } from '../../diagnostics/limits.js';
import { compareText } from '../../diagnostics/order.js';
import { quote, suggest } from '../../diagnostics/wording.js';
import type { Column, Item, Records } from './records.js';
import { TOO_LARGE } from './too-large.js';

export interface Arrangement {
  readonly columns?: readonly string[];
  /** A column's name, or `true` for the first that is shown. */
  readonly sort?: string | boolean;
}

/** What the table and list renderers show. */
export interface Grid {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Item[])[];
}

/** Picks the columns and orders the rows. Only what is shown or sorted by must be readable. */
export function arrange(
  records: Records,
  { columns, sort }: Arrangement,
  locate: Locate,
): Result<Grid> | typeof TOO_LARGE {
  const findings: Finding[] = [];
  const names = records.columns.map(({ name }) => name);
  const find = (name: string, path: Path): Column[] => {
    const column =
      records.columns.find((one) => one.name === name) ??
      records.columns.find((one) => one.name.toLowerCase() === name.toLowerCase());
    if (column) return [column];
    findings.push(
      finding('column-missing', locate(path), `there is no column ${quote(name)}`, suggest(name, names)),
    );
    return [];
  };
  const shown = columns?.flatMap((name, index) => find(name, ['columns', index])) ?? records.columns;
  const [key] = typeof sort === 'string' ? find(sort, ['sort']) : shown;
  if (shown.length * records.rowCount > TABLE_CELLS) return TOO_LARGE;
  const rows: { key: Item | undefined; items: Item[] }[] = [];
  for (let row = 0, length = 0; row < records.rowCount; row += 1) {
    const items = shown.map(({ itemAt }) => itemAt(row));
    length += items.reduce((sum, { text }) => sum + text.length, 0);
    if (length > DOCUMENT_BYTES) return TOO_LARGE;
    rows.push({ key: key?.itemAt(row), items });
  }
  const fault = rows.flatMap((row) => [row.key, ...row.items]).find((item) => item?.fault)?.fault;
  if (findings.length > 0 || fault) return { findings: fault ? [...findings, fault] : findings };
  if (sort) rows.sort((left, right) => compareCells(left.key?.text ?? '', right.key?.text ?? ''));
  return { value: { columns: columns ?? names, rows: rows.map(({ items }) => items) } };
}

/** Numbers by their size, and text in any letter case with `E2` before `E10`. No locale has a say. */
function compareCells(left: string, right: string): number {
  const keyOf = (text: string): string =>
    text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  return (
    (left !== '' && right !== '' && Number(left) - Number(right)) || compareText(keyOf(left), keyOf(right))
  );
}
