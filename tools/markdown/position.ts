import type { Nodes } from 'mdast';
import type { Range } from '../data/source.js';
import type { Span } from '../diagnostics/diagnostic.js';

export interface Page {
  readonly file: string;
  /** With line feeds only, and no byte order mark. */
  readonly text: string;
}

export function rangeOf(node: Nodes): Range {
  return [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
}

export function lastLineOf(node: Nodes): number {
  return node.position?.end.line ?? 1;
}

/** The first line of a node, or of a range that starts inside it. */
export function spanOf(text: string, node: Nodes, [start, end]: Range = rangeOf(node)): Span {
  const { line = 1, column = 1, offset = 0 } = node.position?.start ?? {};
  const before = text.slice(offset, start).split('\n');
  const lead = before.at(-1)?.length ?? 0;
  const lineEnd = text.indexOf('\n', start);
  return {
    line: line + before.length - 1,
    column: before.length === 1 ? column + lead : lead + 1,
    length: Math.max(1, Math.min(end, lineEnd < 0 ? end : lineEnd) - start),
  };
}

/** For each line of a node's value, how far it stands from the margin of the matching line of the page. */
export function indentsOf(valueLines: readonly string[], writtenLines: readonly string[]): number[] {
  return valueLines.map((line, row) => Math.max(0, (writtenLines[row] ?? '').lastIndexOf(line)));
}
