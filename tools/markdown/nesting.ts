import type { Nodes } from 'mdast';
import { NESTING_LEVELS } from '../diagnostics/limits.js';
import { scanLines } from './lines.js';

const MANY_BRACKETS = new RegExp(String.raw`\](?:[^\]\n]*\]){${NESTING_LEVELS}}`);

/** The first line whose brackets are nested too deeply. The tree does not show those in an image's text. */
export function findDeepBrackets(text: string): number | undefined {
  if (!MANY_BRACKETS.test(text)) return undefined;
  let found: number | undefined;
  scanLines(text, (line, row, isVerbatim) => {
    if (!isVerbatim && bracketDepth(line) > NESTING_LEVELS) found ??= row + 1;
  });
  return found;
}

/** Counts closed pairs only: a line may well open many brackets that it never closes. */
function bracketDepth(line: string): number {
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

/** The line of the first node that is nested too deeply. */
export function findDeepNode(node: Nodes, depth = 0): number | undefined {
  // A block and the text in it stand two levels below the innermost container.
  if (depth > NESTING_LEVELS + 2) return node.position?.start.line;
  if (!('children' in node)) return undefined;
  for (const child of node.children) {
    // A list and its item are one level to a reader.
    const line = findDeepNode(child, node.type === 'list' ? depth : depth + 1);
    if (line !== undefined) return line;
  }
  return undefined;
}
