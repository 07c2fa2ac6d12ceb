import type { Code, List, ListItem, Paragraph, RootContent, Table } from 'mdast';
import type { SourceText } from '../data/source.js';
import { type CellPage, readCell } from './cell.js';
import type {
  Block,
  Cell,
  Damage,
  DataBlock,
  DiagramBlock,
  ListBlock,
  ParagraphBlock,
  TableBlock,
} from './document.js';
import { indentsOf, lastLineOf, type Page, rangeOf, spanOf } from './position.js';
import type { RuleNode } from './reparse.js';
import { changesText, isBoundary, isInclusion } from './site-markup.js';

export interface BlockPage extends Page, CellPage {
  reparse<Node extends RuleNode>(node: Node): Node | undefined;
}

export interface Neighbours {
  /** The first sibling after the node that is neither a comment nor a site's markup. */
  readonly next?: RootContent;
  /** The very next one. */
  readonly adjacent?: RootContent;
}

type Content =
  | Pick<TableBlock, 'type' | 'header' | 'rows'>
  | Pick<ListBlock, 'type' | 'items' | 'sublist'>
  | Pick<ParagraphBlock, 'type' | 'content'>
  | Pick<DataBlock, 'type' | 'source'>
  | Pick<DiagramBlock, 'type' | 'source'>;

const DELIMITER_ROW = /^[\s>|]*:?[-–—=]+:?\s*\|[-–—=:|\s]*$|^[\s>]*\|\s*:?[-–—=]+:?\s*$/;
/** MyST and Quarto write a diagram's language in braces. */
const FENCE_LANGUAGES = /^(?:json|ya?ml|mermaid|\{mermaid\})$/i;

export function readBlock(
  page: BlockPage,
  node: RootContent,
  neighbours: Neighbours,
  sectionOf: () => Pick<Block, 'heading' | 'outerHeadings' | 'anchor' | 'caption'>,
): Block | undefined {
  const isUnparsed = isUnparsedTable(page.text, node);
  if (!isUnparsed && !isRuleNode(node)) return undefined;
  const span = spanOf(page.text, node);
  // A list that ends in an open fence also claims the blank lines below it.
  const lineCount = page.text
    .slice(...rangeOf(node))
    .trimEnd()
    .split('\n').length;
  const base = { ...sectionOf(), ...span, lastLine: span.line + lineCount - 1 };
  if (isUnparsed || !isRuleNode(node))
    return { ...base, type: 'table', header: [], rows: [], damage: { cause: 'unparsed', ...span } };
  const reparsed = page.reparse(node);
  const damage: Damage | undefined = reparsed
    ? findCut(page.text, node, neighbours)
    : { cause: 'ambiguous', ...span };
  return { ...base, ...contentOf(page, reparsed ?? node), ...(damage && { damage }) };
}

function isRuleNode(node: RootContent): node is RuleNode {
  if (node.type === 'code') return FENCE_LANGUAGES.test(node.lang ?? '');
  return node.type === 'table' || node.type === 'list' || node.type === 'paragraph';
}

function contentOf(page: BlockPage, node: RuleNode): Content {
  switch (node.type) {
    case 'table':
      return readTable(page, node);
    case 'list':
      return readList(page, node);
    case 'paragraph':
      return { type: 'paragraph', content: readCell(page, node) };
    case 'code':
      return readFence(page, node);
  }
}

function readTable(page: BlockPage, table: Table): Content {
  const [header, ...rows] = table.children.map((row) => ({
    ...spanOf(page.text, row),
    cells: row.children.map((cell) => readCell(page, cell)),
  }));
  return { type: 'table', header: header?.cells ?? [], rows };
}

/** Where a block seems to go on, although Markdown has ended it. */
function findCut(text: string, node: RuleNode, { next, adjacent }: Neighbours): Damage | undefined {
  if (adjacent && mayAddRows(text, node, adjacent)) return { cause: 'markup', ...spanOf(text, adjacent) };
  if (!next) return undefined;
  if (node.type === 'table')
    return continuesTable(text, node, next) ? { cause: 'cut', ...spanOf(text, next) } : undefined;
  if (adjacent?.type !== 'siteMarkup' || next.type !== node.type || isBoundary(text, rangeOf(adjacent)))
    return undefined;
  return node.type === 'list' ||
    (node.type === 'paragraph' && touches(node, adjacent) && touches(adjacent, next))
    ? { cause: 'markup', ...spanOf(text, adjacent) }
    : undefined;
}

/** Whether the line right below a block, which was taken for a site's markup, belongs to the block. */
function mayAddRows(text: string, node: RuleNode, below: RootContent): boolean {
  if (node.type === 'code' || !touches(node, below)) return false;
  const [line = ''] = linesOf(text, below);
  if (below.type === 'siteMarkup' && isInclusion(line)) return true;
  // Without outer pipes, a row may start as markup does: `::: | scope`.
  const isBare = node.type === 'table' && text[rangeOf(node)[0]] !== '|';
  return isBare && /^[:/!?=]{3}.*\|/.test(line);
}

function touches(above: RootContent, below: RootContent): boolean {
  return below.position?.start.line === lastLineOf(above) + 1;
}

/** Whether `next` holds rows that a blank line, a comment or stray indentation has cut off from `table`. */
export function continuesTable(text: string, table: Table, next: RootContent): boolean {
  if (next.type === 'table' || next.type === 'blockquote') return false;
  const lines = linesOf(text, next);
  const [first = ''] = lines;
  if (lines.slice(1, 2).some((line) => DELIMITER_ROW.test(line))) return false;
  if (first.trimStart().startsWith('|')) return true;
  // Without outer pipes, a row that starts with a dash or a number becomes a list.
  if (next.type !== 'paragraph' && !(next.type === 'list' && touches(table, next))) return false;
  const pipes = first.replace(/`[^`]*`|\\\|/g, '').split('|').length - 1;
  return pipes > 0 && pipes >= (table.align?.length ?? 0) - 1;
}

export function isFence(text: string, code: Code): boolean {
  return /^(?:```|~~~)/.test(text.slice(...rangeOf(code)));
}

export function isUnparsedTable(text: string, node: RootContent): boolean {
  if (!text.slice(...rangeOf(node)).includes('|')) return false;
  const isIndentedCode = node.type === 'code' && !isFence(text, node);
  if (node.type !== 'paragraph' && !isIndentedCode) return false;
  const lines = linesOf(text, node);
  if (lines.length > 1 && lines.every((line) => /^[\s>]*\|/.test(line))) return true;
  return lines.length > 1 && lines.some((line) => DELIMITER_ROW.test(line));
}

function linesOf(text: string, node: RootContent): string[] {
  return text.slice(...rangeOf(node)).split('\n');
}

function readList(page: BlockPage, list: List): Content {
  const items = list.children.map((item) => readItem(page, item));
  const sublist = list.children.flatMap((item) => item.children).find((child) => child.type === 'list');
  return { type: 'list', items, ...(sublist && { sublist: spanOf(page.text, sublist) }) };
}

function readItem(page: BlockPage, item: ListItem): Cell {
  const paragraph = item.children.find((child): child is Paragraph => child.type === 'paragraph');
  if (paragraph) {
    const below = item.children[item.children.indexOf(paragraph) + 1];
    const goesOn =
      below?.type === 'siteMarkup' &&
      touches(paragraph, below) &&
      changesText(page.text.slice(...rangeOf(below)));
    return { ...readCell(page, paragraph), ...(goesOn && { alteration: 'markup' }) };
  }
  const isMarkup = item.children.some(({ type }) => type.startsWith('mdx'));
  return { text: '', ...spanOf(page.text, item), ...(isMarkup && { alteration: 'markup' }) };
}

function readFence({ file, text }: Page, code: Code): Content {
  const language = code.lang?.toLowerCase();
  const indents = indentsOf(code.value.split('\n'), linesOf(text, code).slice(1));
  const source: SourceText = { file, text: code.value, line: spanOf(text, code).line + 1, indents };
  if (language?.includes('mermaid')) return { type: 'diagram', source };
  return { type: 'data', source: { ...source, format: language === 'json' ? 'json' : 'yaml' } };
}

/** Git's markers parse as rows, headings and quotes, so both sides of a conflict would be read as rules. */
export function markConflicts(text: string, blocks: readonly Block[]): readonly Block[] {
  if (!/^(?:<{7}|>{7})(?: |$)/m.test(text)) return blocks;
  const conflicts: { first: number; last: number }[] = [];
  let opened: number | undefined;
  for (const [row, line] of text.split('\n').entries()) {
    if (/^<{7}(?: |$)/.test(line)) opened = row + 1;
    else if (!/^>{7}(?: |$)/.test(line)) continue;
    conflicts.push({ first: opened ?? row + 1, last: row + 1 });
    if (line.startsWith('>')) opened = undefined;
  }
  return blocks.map((block) => {
    const conflict = conflicts.find(({ first, last }) => first <= block.lastLine + 2 && last >= block.line);
    return conflict
      ? { ...block, damage: { cause: 'merge', line: conflict.first, column: 1, length: 7 } }
      : block;
  });
}
