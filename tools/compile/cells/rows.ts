import { oneOrMany, text } from '../../data/settings.js';
import { quote, suggest } from '../../diagnostics/wording.js';
import type { Cell, Row, TableBlock } from '../../markdown/document.js';
import type { Context } from '../kind.js';
import { type Grid, gridOf, readGrid } from './grid.js';
import { asEntry, type Prose } from './prose.js';

/** The titles of the rows that only head a section. Absent, they are told by their looks. */
export const sectionsOption = oneOrMany(text).optional();

/** A grid with one row for each key or field: without section rows, and with the prose that a row leaves out. */
export function readKeyedGrid(
  block: TableBlock,
  { prose, sections }: { prose: Prose; sections?: readonly string[] },
  context: Context,
): Grid | undefined {
  const grid = gridOf(block);
  const titles = new Set(sections ? listedSections(grid, sections, context) : findSections(grid, context));
  const rows = grid.rows.filter((row) => !titles.has(row)).map((row) => withProse(row, grid, prose));
  return readGrid({ ...block, rows }, context);
}

/** A line of text that touches the table is a row too, but has no pipe before it. */
function opensWithPipe({ column, cells }: Row): boolean {
  return (cells[0]?.column ?? column) > column;
}

export function withProse(row: Row, { columns }: Grid, prose: Pick<Prose, 'hasColumn'>): Row {
  const missing = columns.slice(row.cells.length);
  if (!missing.every(prose.hasColumn) || (row.cells.length === 1 && !opensWithPipe(row))) return row;
  const blank: Cell = { text: '', line: row.line, column: row.column, length: row.length };
  return { ...row, cells: [...row.cells, ...missing.map(() => blank)] };
}

/** The only cell of a row that has text, if that is its first. */
function loneCellOf(row: Row, { columns }: Grid): Cell | undefined {
  const [first, ...others] = row.cells;
  const isLone = columns.length > 1 && others.every(({ text }) => text === '');
  return isLone && (others.length > 0 || opensWithPipe(row)) ? first : undefined;
}

function listedSections(grid: Grid, sections: readonly string[], context: Context): Row[] {
  const titles = grid.rows.flatMap((row) => loneCellOf(row, grid)?.text ?? []);
  for (const [index, title] of sections.entries()) {
    if (titles.includes(title)) continue;
    const message = `no row of ${context.name} holds only ${quote(title)}`;
    context.report('reference-unknown', context.locate(['sections', index]), message, suggest(title, titles));
  }
  return grid.rows.filter((row) => sections.some((title) => title === loneCellOf(row, grid)?.text));
}

/** A title stands alone in its row, and is bold where the keys are not, or plain where they are code. */
function findSections(grid: Grid, context: Context): Row[] {
  const isBold = ({ text, boldLead }: Cell): boolean => boldLead === text.length;
  const keys = grid.rows.flatMap((row) => (loneCellOf(row, grid) ? [] : row.cells.slice(0, 1)));
  const [areBold, areCode] = [keys.every(isBold), keys.length > 0 && keys.every(({ code }) => code)];
  const sections = grid.rows.filter((row) => {
    const cell = loneCellOf(row, grid);
    return (
      cell &&
      !cell.code &&
      (isBold(cell) ? !areBold || areCode || row.cells.length === 1 : areCode && grid.columns.length > 2)
    );
  });
  const [first] = grid.rows;
  const doubtful = first && !sections.includes(first) && keys.length > 0 && loneCellOf(first, grid);
  if (doubtful && !doubtful.code && (isBold(doubtful) || grid.columns.length > 2)) {
    const titles = grid.rows.flatMap((row) => loneCellOf(row, grid)?.text ?? []).map(asEntry);
    const help = `if it does, set \`sections: [${titles.join(', ')}]\`; if not, \`sections: []\`.`;
    context.report(
      'cell-assumed',
      doubtful,
      `${quote(doubtful.text)} is read as a name, but may head a section`,
      help,
    );
  }
  return sections;
}
