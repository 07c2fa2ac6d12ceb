import { count } from '../../diagnostics/wording.js';
import type { ScannedTable } from '../../project/runs/scan.js';

/** Such as "2 tables, 1 diagram". */
export function countTables(tables: readonly ScannedTable[]): string {
  const counts = (['table', 'diagram', 'list'] as const).flatMap((sort) => {
    const amount = tables.filter(({ form = 'table' }) => form === sort).length;
    return amount > 0 ? count(amount, sort) : [];
  });
  return counts.join(', ') || count(0, 'table');
}

export function describeTable({
  file,
  line,
  heading,
  form,
  header,
  rows,
  declaration,
  define,
  obstacles,
  warnings = [],
}: ScannedTable): string[] {
  const title = [
    `${file}:${line}${heading === '' ? '' : ` under "${heading}"`}`,
    form
      ? `  a ${form} of ${count(rows.length, 'move')}`
      : `  ${count(rows.length, 'row')}: ${header.join(' | ')}`,
  ];
  if (declaration === undefined) return [...title, '  already declared, ignored or generated'];
  return [
    ...title,
    `  paste above it:   ${declaration}`,
    `  or under define:  - ${define}`,
    ...caveat('still to settle:  ', obstacles),
    ...caveat('it will warn:     ', warnings),
  ];
}

function caveat(label: string, [first, ...more]: readonly string[]): string[] {
  return first === undefined
    ? []
    : [`  ${label}${first}${more.length > 0 ? ` (and ${more.length} more)` : ''}`];
}
