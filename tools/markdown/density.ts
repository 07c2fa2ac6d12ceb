import { hasMoreThan, TABLE_CELLS } from '../diagnostics/limits.js';
import { scanLines } from './lines.js';
import { rangeOf } from './position.js';
import type { RuleNode } from './reparse.js';

// The native parser cannot be stopped, so its work is counted beforehand. At worst, it compares each mark in a
// paragraph with every other.

/** The work of one paragraph with this many marks is as much as a page may ask. */
const MOST_MARKS = 100_000;
/** Each address is read to the end of its word, and a step of that costs as much as this many comparisons. */
const ADDRESS_WEIGHT = 50;

const MARK = /[*_~[]/g;
const ADDRESS = /www\.|:\/\//gi;
const CONTAINER_MARKER = /[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])[ \t])/gy;
const STARTS_BLOCK = /^[ \t>]*(?:$|(?:[-+*]|\d{1,9}[.)]|#{1,6})[ \t]|<\/?(?:div|table|tr|td|li)\b)/;
const DELIMITER_ROW = /^[\s>|:]*-[\s|:-]*$/;

/** The first line of the paragraph at which a page's work passes the limit. */
export function findDenseLine(text: string): number | undefined {
  // Below this length, even one word that is all addresses stays within the limit.
  if (text.length < 24_000) return undefined;
  let [work, marks, first] = [0, 0, 1];
  let isTable = false;
  let found: number | undefined;
  scanLines(text, (line, row, isVerbatim) => {
    if (isVerbatim) return;
    isTable = DELIMITER_ROW.test(line) || (isTable && line.includes('|'));
    if (isTable || STARTS_BLOCK.test(line)) [work, marks] = [work + marks ** 2, 0];
    if (marks === 0) first = row + 1;
    marks += line.match(MARK)?.length ?? 0;
    work += (line.match(CONTAINER_MARKER)?.length ?? 0) ** 2 + addressWork(line);
    if (work + marks ** 2 > MOST_MARKS ** 2) found ??= first;
  });
  return found;
}

function addressWork(line: string): number {
  const words = line.length > 1000 ? line.split(' ') : [];
  return words.reduce(
    (sum, word) => sum + ADDRESS_WEIGHT * word.length * (word.match(ADDRESS)?.length ?? 0),
    0,
  );
}

/** remark takes a block row by row or item by item, and needs kilobytes for each mark or line of such a part. */
export function isTooLargeForRemark(node: RuleNode, text: string): boolean {
  const parts = node.type === 'table' || node.type === 'list' ? node.children : [node];
  const marks = node.type === 'code' ? /\n/g : /[\n!-/:-@[-`{-~]/g;
  // A short row costs as much as a full one, since its missing cells are read as empty.
  const width = node.type === 'table' ? (node.children[0]?.children.length ?? 1) : 1;
  return (
    parts.length * width > TABLE_CELLS ||
    parts.some((part) => hasMoreThan(TABLE_CELLS, marks, text.slice(...rangeOf(part))))
  );
}
