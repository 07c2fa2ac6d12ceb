import type { Code, List, ListItem, Nodes, Paragraph, Root, Table, TableRow } from 'mdast';
import { marginAt, marginLength } from './margin.js';
import { parseMarkdown, parseMdx } from './parse.js';
import { blankPlainCells, restorePlainCells } from './plain-cells.js';
import { rangeOf } from './position.js';
import { unmask } from './site-markup.js';
import type { Tree } from './tree.js';
import { walk } from './walk.js';

// The native parser only says where a block stands. What the block says is read by remark, from its lines alone.

export type RuleNode = Table | List | Paragraph | Code;

/** A line without its margin, and where the rest of it stands in the page. */
interface Line {
  readonly text: string;
  readonly line: number;
  readonly column: number;
  readonly offset: number;
}

/** Parses lines as one block of the wanted type. `parts` are the outline's nodes for them. */
type Parse = (lines: readonly Line[], parts: readonly Nodes[]) => Nodes | undefined;

/** remark needs a thousand times the memory of its text, and time by the square of the number of lists in it. */
const BATCH_CHARACTERS = 4000;

/** The block as remark reads it, with its places in the page. Undefined if the two parsers disagree on its extent. */
export function reparse<Node extends RuleNode>(
  node: Node,
  text: string,
  tree: Tree,
  batchSize = BATCH_CHARACTERS,
): Node | undefined {
  // Only a list can hold lines that a site's markup has to end. MDX needs the masks of its HTML comments too.
  const source = node.type === 'list' || (tree.isMdx && node.type !== 'code') ? tree.masked : text;
  const parse: Parse = (lines, parts) => {
    const root = parseLines(lines, parts, tree.isMdx);
    if (root && source !== text) unmask(root, text);
    return root?.children.length === 1 && root.children[0]?.type === node.type ? root.children[0] : undefined;
  };
  if (node.type === 'table') return reparseTable(node, source, parse, batchSize) as Node | undefined;
  if (node.type !== 'list') return parse(linesOf(node, source), [node]) as Node | undefined;
  const list = reparseList(node, source, parse, batchSize);
  return !tree.isMdx && list?.children.some((item) => showsMask(item, text, source))
    ? undefined
    : (list as Node | undefined);
}

function reparseTable(table: Table, source: string, parse: Parse, batchSize: number): Table | undefined {
  const [header, rows] = [table.children.slice(0, 1), table.children.slice(1)];
  const headerLines = linesOf(table, source, 2);
  // remark keeps cells beyond those of the header, so later batches need not pay for a wide one again.
  const standIn = headerLines.map((line) => ({ ...line, text: '|-|' }));
  const children: TableRow[] = [];
  for (const [index, batch] of batchesOf(rows, batchSize).entries()) {
    const outlined = index === 0 ? [...header, ...batch] : batch;
    const lines = [...(index === 0 ? headerLines : standIn), ...batch.flatMap((row) => linesOf(row, source))];
    const blanked = lines.map((line) => ({ ...line, text: blankPlainCells(line.text) }));
    const parsed = (parse(blanked, outlined) as Table | undefined)?.children.slice(index === 0 ? 0 : 1);
    if (
      parsed?.length !== outlined.length ||
      !parsed.every((row, at) => restorePlainCells(row, outlined[at]))
    )
      return undefined;
    children.push(...parsed);
  }
  return { ...table, children };
}

function reparseList(list: List, source: string, parse: Parse, batchSize: number): List | undefined {
  // An item that ends in an open fence claims the marker of the next one.
  const nextLines = new Map(
    list.children.map((item, index) => [item, list.children[index + 1]?.position?.start.line]),
  );
  const children: ListItem[] = [];
  for (const batch of batchesOf(list.children, batchSize)) {
    const lines = batch.flatMap((item) =>
      linesOf(item, source).filter(({ line }) => line !== nextLines.get(item)),
    );
    const parsed = (parse(lines, batch) as List | undefined)?.children;
    if (parsed?.length !== batch.length) return undefined;
    children.push(...parsed);
  }
  return { ...list, children };
}

/** A line of markup that is indented too far goes on with the paragraph above it, mask and all. */
function showsMask(item: Nodes, text: string, masked: string): boolean {
  const paragraph = 'children' in item && item.children.find(({ type }) => type === 'paragraph');
  return paragraph ? text.slice(...rangeOf(paragraph)) !== masked.slice(...rangeOf(paragraph)) : false;
}

function batchesOf<Part extends Nodes>(parts: readonly Part[], size: number): Part[][] {
  const batches: Part[][] = [[]];
  for (const part of parts) {
    const [first = part] = batches.at(-1) ?? [];
    if (rangeOf(part)[0] - rangeOf(first)[0] >= size) batches.push([]);
    batches.at(-1)?.push(part);
  }
  return batches;
}

function linesOf(node: Nodes, text: string, limit?: number): Line[] {
  const [start, end] = rangeOf(node);
  const { line = 1, column = 1 } = node.position?.start ?? {};
  const margin = marginAt(text, start);
  let next = start;
  return text
    .slice(start, end)
    .split('\n', limit)
    .map((written, row) => {
      const skipped = row === 0 ? 0 : marginLength(written, margin);
      const offset = next + skipped;
      next += written.length + 1;
      return {
        text: written.slice(skipped),
        line: line + row,
        column: row === 0 ? column : skipped + 1,
        offset,
      };
    });
}

function parseLines(lines: readonly Line[], parts: readonly Nodes[], isMdx: boolean): Root | undefined {
  // After a blank line, a rule cannot pass for front matter.
  const source = `\n${lines
    .map(({ text }) => text)
    .join('\n')
    .replace(/\n?$/, '\n')}${definitionsFor(parts)}`;
  const root = isMdx ? mdxOrNothing(source) : parseMarkdown(source);
  if (!root) return undefined;
  root.children = root.children.filter(({ position }) => (position?.start.line ?? 0) <= lines.length + 1);
  walk(root, ({ position }) => {
    for (const point of position ? [position.start, position.end] : []) {
      const origin = lines[point.line - 2];
      const { line = 1, column = 1, offset = 0, text = '' } = origin ?? lines.at(-1) ?? {};
      const characters = origin ? point.column - 1 : text.length;
      point.line = line;
      point.column = column + characters;
      point.offset = offset + characters;
    }
  });
  return root;
}

function mdxOrNothing(source: string): Root | undefined {
  try {
    return parseMdx(source);
  } catch (error) {
    if (error instanceof RangeError) throw error;
    return undefined;
  }
}

/** `[text]` is a link only where its label is defined, and the definition stands elsewhere in the page. */
function definitionsFor(parts: readonly Nodes[]): string {
  const labels = new Set<string>();
  for (const part of parts) {
    walk(part, (node) => {
      if (node.type === 'linkReference' || node.type === 'imageReference') labels.add(node.identifier);
      if (node.type === 'footnoteReference') labels.add(`^${node.identifier}`);
    });
  }
  return [...labels].map((label) => `\n[${label}]: #\n`).join('');
}
