import type { Root } from 'mdast';
import { NESTING_LEVELS } from '../diagnostics/limits.js';
import { scanLines } from './chunks.js';
import { walk } from './parse.js';

const CONTAINER_MARKER = /[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])[ \t])/gy;
const RULE = /^[-*\s]*$/;

/** The first line that is nested too deeply. The parser would take minutes over some of these. */
export function findDeepLine(text: string): number | undefined {
  const indents: number[] = [];
  let found: number | undefined;
  scanLines(text, (line, row, isVerbatim) => {
    if (isVerbatim || found !== undefined) return;
    if (containerDepth(line, indents) > NESTING_LEVELS || inlineDepth(line) > NESTING_LEVELS) found = row + 1;
  });
  return found;
}

/** `indents` holds the indentation of each list item that is still open. */
function containerDepth(line: string, indents: number[]): number {
  const markers = line.match(CONTAINER_MARKER);
  if (!markers || RULE.test(line)) return 0;
  const indent = line.length - line.trimStart().length;
  while ((indents.at(-1) ?? -1) >= indent) indents.pop();
  return indents.push(indent) - 1 + markers.length;
}

/** Counts closed pairs only: a line may well open many brackets that it never closes. */
function inlineDepth(line: string): number {
  if (line.length <= 2 * NESTING_LEVELS || !line.includes(']')) return 0;
  const heights: number[] = [];
  let highest = 0;
  for (const character of line.replace(/`[^`]*`/g, '')) {
    if (character === '[') heights.push(1);
    const height = character === ']' ? heights.pop() : undefined;
    if (height === undefined) continue;
    highest = Math.max(highest, height);
    if (heights.length > 0) heights.push(Math.max(heights.pop() ?? 0, height + 1));
  }
  return highest;
}

/** The line of the first node that is nested too deeply, for the forms that only the parser can count. */
export function findDeepNode(root: Root): number | undefined {
  // A block and the text in it stand two levels below the innermost container.
  const deepest = NESTING_LEVELS + 2;
  let found: number | undefined;
  walk(root, (node, depth) => {
    if (depth > deepest) found ??= node.position?.start.line;
  });
  return found;
}
