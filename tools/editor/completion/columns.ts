import type { Grid, GridColumn } from '../../compile/cells/grid.js';
import { codeSpans, phraseOf } from '../../compile/cells/phrase.js';
import { camelCase } from '../../compile/names.js';
import { columnWithRole } from '../../compile/schema/columns.js';
import type { Value } from '../../data/source.js';
import type { Cell, TableBlock } from '../../markdown/document.js';

// A table that is being typed does not compile, so its columns are found from the text.

/** `typed` is the line up to the cursor. The row may lack its last cells yet. */
export function cellIndexOf(typed: string, block: TableBlock): number {
  const row = typed.slice(block.column - 1).replace(/^\s*\|/, '');
  return row.match(/(?<!\\)\|/g)?.length ?? 0;
}

export function isHeaded({ header, property }: GridColumn, name: string): boolean {
  return header === name.trim() || property.toLowerCase() === camelCase(name).toLowerCase();
}

/** The column of a schema that has a role. `header` is the one that the declaration gives for it. */
export function columnInRole(
  grid: Grid,
  role: 'field' | 'type' | 'default',
  header: Value | undefined,
): GridColumn | undefined {
  if (header === undefined) return columnWithRole(grid, role);
  return grid.columns.find((column) => isHeaded(column, String(header)));
}

/** Its code spans, since the words around them are a note, or else its whole text. */
export function namesInCell(cell: Cell): string[] {
  const spans = codeSpans(phraseOf(cell));
  return (spans.length > 0 ? spans : [cell]).map(({ text }) => text);
}
