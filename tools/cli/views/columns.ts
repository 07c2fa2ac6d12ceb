import { displayWidth } from '../../emit/markdown-text.js';

const WIDEST_COLUMN = 40;

/** A titled block of aligned rows, after a blank line. No rows give no block. */
export function section(title: string, rows: readonly (readonly string[])[]): string[] {
  if (rows.length === 0) return [];
  // Nothing follows the last column, so it needs no width.
  const padded = rows.reduce((most, row) => Math.max(most, row.length), 0) - 1;
  const widths = Array.from({ length: padded }, (_, column) =>
    Math.min(
      WIDEST_COLUMN,
      rows.reduce((widest, row) => Math.max(widest, displayWidth(row[column] ?? '')), 0),
    ),
  );
  const pad = (cell: string, column: number): string => {
    const width = widths[column];
    return width === undefined ? cell : cell + ' '.repeat(Math.max(0, width - displayWidth(cell)));
  };
  return ['', title].concat(rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()));
}

export function sections(...blocks: readonly (readonly string[])[]): string[] {
  return blocks.flat().slice(1);
}
