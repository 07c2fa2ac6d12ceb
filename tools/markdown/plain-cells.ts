import type { TableRow } from 'mdast';
import { rangeOf } from './position.js';

// remark starts a tokenizer for each cell that is not empty, which is most of what a table costs. So a cell of plain
// words, in which there is nothing to parse, is blanked for it and filled in again afterwards.

const PLAIN_CELL = /(?<=(?<!\\)\|)(?= *[a-z\d])[a-z\d ,.;'"?()/-]+(?=\|)/gi;

export function blankPlainCells(row: string): string {
  return row.replace(PLAIN_CELL, (cell) => (/www\./i.test(cell) ? cell : ' '.repeat(cell.length)));
}

/** Takes the empty cells of remark's row from the outline's. False if the two rows are not parted alike. */
export function restorePlainCells(row: TableRow, outlined?: TableRow): boolean {
  return row.children.every((cell, index) => {
    const twin = outlined?.children[index];
    if (cell.children.length > 0) return true;
    cell.children = twin?.children ?? [];
    return twin !== undefined && rangeOf(twin)[0] === rangeOf(cell)[0];
  });
}
