import { scanLines } from './lines.js';

// The native parser cannot be stopped, so its work is counted beforehand. At worst, it compares each mark in a
// paragraph with every other.

/** The work of one paragraph with this many marks is as much as a page may ask. */
export const MOST_MARKS = 30_000;

const MARK = /[*_~[]|www\.|:\/\//gi;
const CONTAINER_MARKER = /[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])[ \t])/gy;
const STARTS_BLOCK = /^[ \t>]*(?:$|(?:[-+*]|\d{1,9}[.)]|#{1,6})[ \t]|<\/?(?:div|table|tr|td|li)\b)/;
const DELIMITER_ROW = /^[\s>|:]*-[\s|:-]*$/;

/** The first line of the paragraph at which a page's work passes the limit. */
export function findDenseLine(text: string): number | undefined {
  if (text.length <= MOST_MARKS) return undefined;
  let [work, marks, first] = [0, 0, 1];
  let isTable = false;
  let found: number | undefined;
  scanLines(text, (line, row, isVerbatim) => {
    if (isVerbatim) return;
    isTable = DELIMITER_ROW.test(line) || (isTable && line.includes('|'));
    if (isTable || STARTS_BLOCK.test(line)) [work, marks] = [work + marks ** 2, 0];
    if (marks === 0) first = row + 1;
    marks += line.match(MARK)?.length ?? 0;
    work += (line.match(CONTAINER_MARKER)?.length ?? 0) ** 2;
    if (work + marks ** 2 > MOST_MARKS ** 2) found ??= first;
  });
  return found;
}
