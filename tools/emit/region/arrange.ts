import type { Locate } from '../../data/read.js';
import type { Path } from '../../data/source.js';
import { type Finding, finding, type Result } from '../../diagnostics/diagnostic.js';
import { compareText } from '../../diagnostics/order.js';
import { quote, suggest } from '../../diagnostics/wording.js';
import type { Records } from './records.js';

export interface Arrangement {
  readonly columns?: readonly string[];
  /** A column's name, or `true` for the first that is shown. */
  readonly sort?: string | boolean;
}

/** Picks the columns and orders the rows. Only what is shown or sorted by must be readable. */
export function arrange(records: Records, { columns, sort }: Arrangement, locate: Locate): Result<Records> {
  const findings: Finding[] = [];
  const positionOf = (name: string, path: Path): number => {
    const exact = records.columns.indexOf(name);
    const position =
      exact >= 0 ? exact : records.columns.findIndex((column) => column.toLowerCase() === name.toLowerCase());
    if (position < 0)
      findings.push(
        finding(
          'column-missing',
          locate(path),
          `there is no column ${quote(name)}`,
          suggest(name, records.columns),
        ),
      );
    return position;
  };
  const shown =
    columns?.map((name, index) => positionOf(name, ['columns', index])) ??
    records.columns.map((_, index) => index);
  const key = typeof sort === 'string' ? positionOf(sort, ['sort']) : (shown[0] ?? 0);
  const fault = records.rows.flatMap((row) =>
    [key, ...shown].flatMap((position) => row[position]?.fault ?? []),
  )[0];
  if (findings.length > 0 || fault) return { findings: fault ? [...findings, fault] : findings };
  const rows = sort
    ? records.rows.toSorted((left, right) => compareCells(left[key]?.text ?? '', right[key]?.text ?? ''))
    : records.rows;
  return {
    value: {
      columns: columns ?? records.columns,
      rows: rows.map((row) => shown.flatMap((position) => row[position] ?? [])),
    },
  };
}

/** Numbers by their size, and text in any letter case with `E2` before `E10`. No locale has a say. */
function compareCells(left: string, right: string): number {
  const keyOf = (text: string): string =>
    text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  return (
    (left !== '' && right !== '' && Number(left) - Number(right)) || compareText(keyOf(left), keyOf(right))
  );
}
