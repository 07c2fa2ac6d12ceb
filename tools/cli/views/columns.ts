import { displayWidth } from '../../emit/markdown-text.js';

const WIDEST_COLUMN = 40;

/** A titled block of aligned rows, after a blank line. No rows give no block. */
export function section(title: string, rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries())
      widths[column] = Math.min(WIDEST_COLUMN, Math.max(widths[column] ?? 0, displayWidth(cell)));
  const pad = (cell: string, column: number): string =>
    cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - displayWidth(cell)));
  return rows.length === 0 ? [] : ['', title, ...rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd())];
}

export function sections(...blocks: readonly (readonly string[])[]): string[] {
  return blocks.flat().slice(1);
}
