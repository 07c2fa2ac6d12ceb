import type { Code, List, Paragraph, RootContent, Table } from 'mdast';
import { readCell } from './cell.js';
import type { Block, Cell, Damage, DataBlock, ListBlock, TableBlock } from './document.js';
import { indentsOf, lastLineOf, type Page, rangeOf, spanOf } from './position.js';

const DELIMITER_ROW = /^[\s>|]*:?[-–—=]+:?\s*\|[-–—=:|\s]*$|^[\s>]*\|\s*:?[-–—=]+:?\s*$/;

/** `next` is the first sibling after the node that is not a comment. */
export function readBlock(
  page: Page,
  node: RootContent,
  next: RootContent | undefined,
  heading: string,
): Block | undefined {
  const span = spanOf(page.text, node);
  // A list that ends in an open fence also claims the blank lines below it.
  const lastLine =
    span.line +
    page.text
      .slice(...rangeOf(node))
      .trimEnd()
      .split('\n').length -
    1;
  const base = { heading, ...span, lastLine };
  if (node.type === 'table') return { ...base, ...readTable(page.text, node, next) };
  if (node.type === 'list') return { ...base, ...readList(page.text, node) };
  if (node.type === 'code') {
    const data = readFence(page, node);
    if (data) return { ...base, ...data };
  }
  if (isUnparsedTable(page.text, node)) {
    const damage: Damage = { cause: 'unparsed', ...spanOf(page.text, node) };
    return { ...base, type: 'table', header: [], rows: [], damage };
  }
  return node.type === 'paragraph'
    ? { ...base, type: 'paragraph', content: readCell(page.text, node) }
    : undefined;
}

function readTable(
  text: string,
  table: Table,
  next: RootContent | undefined,
): Pick<TableBlock, 'type' | 'header' | 'rows' | 'damage'> {
  const [header, ...rows] = table.children.map((row) => ({
    ...spanOf(text, row),
    cells: row.children.map((cell) => readCell(text, cell)),
  }));
  const damage: Damage | undefined =
    next && continuesTable(text, table, next) ? { cause: 'cut', ...spanOf(text, next) } : undefined;
  return { type: 'table', header: header?.cells ?? [], rows, ...(damage && { damage }) };
}

/** Whether `next` holds rows that a blank line, a comment or stray indentation has cut off from `table`. */
export function continuesTable(text: string, table: Table, next: RootContent): boolean {
  if (next.type === 'table' || next.type === 'blockquote') return false;
  const lines = linesOf(text, next);
  const [first = ''] = lines;
  const touches = next.position?.start.line === lastLineOf(table) + 1;
  if (lines.slice(1, 2).some((line) => DELIMITER_ROW.test(line))) return false;
  if (first.trimStart().startsWith('|')) return true;
  // Without outer pipes, a row that starts with a dash or a number becomes a list.
  if (next.type !== 'paragraph' && !(next.type === 'list' && touches)) return false;
  const pipes = first.replace(/`[^`]*`|\\\|/g, '').split('|').length - 1;
  return pipes > 0 && pipes >= (table.align?.length ?? 0) - 1;
}

function isUnparsedTable(text: string, node: RootContent): boolean {
  const isIndentedCode = node.type === 'code' && !/^(?:```|~~~)/.test(text.slice(...rangeOf(node)));
  if (node.type !== 'paragraph' && !isIndentedCode) return false;
  const lines = linesOf(text, node);
  if (lines.length > 1 && lines.every((line) => /^[\s>]*\|/.test(line))) return true;
  return lines.length > 1 && lines.some((line) => DELIMITER_ROW.test(line));
}

function linesOf(text: string, node: RootContent): string[] {
  return text.slice(...rangeOf(node)).split('\n');
}

function readList(text: string, list: List): Pick<ListBlock, 'type' | 'items' | 'sublist'> {
  const items = list.children.map((item): Cell => {
    const paragraph = item.children.find((child): child is Paragraph => child.type === 'paragraph');
    return paragraph ? readCell(text, paragraph) : { text: '', ...spanOf(text, item) };
  });
  const sublist = list.children.flatMap((item) => item.children).find((child) => child.type === 'list');
  return { type: 'list', items, ...(sublist && { sublist: spanOf(text, sublist) }) };
}

function readFence({ file, text }: Page, code: Code): Pick<DataBlock, 'type' | 'source'> | undefined {
  const language = code.lang?.toLowerCase();
  if (language !== 'json' && language !== 'yaml' && language !== 'yml') return undefined;
  const indents = indentsOf(code.value.split('\n'), linesOf(text, code).slice(1));
  const format = language === 'json' ? 'json' : 'yaml';
  return {
    type: 'data',
    source: { file, format, text: code.value, line: spanOf(text, code).line + 1, indents },
  };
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
