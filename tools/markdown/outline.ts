import type { Html, Parents, Root, RootContent } from 'mdast';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { continuesTable, readBlock } from './blocks.js';
import { readCell } from './cell.js';
import { type Comment, isOnlyComments, readComments } from './comments.js';
import type { Block, InlineDeclaration, Region } from './document.js';
import { walk } from './parse.js';
import type { Page } from './position.js';
import { pairRegions } from './regions.js';

/** A document's blocks in order, with the comments that refer to them. */
export interface Outline {
  readonly blocks: Block[];
  readonly declarations: InlineDeclaration[];
  readonly marked: number[];
  readonly regions: Region[];
  readonly comments: Comment[];
  readonly findings: Finding[];
  heading: string;
  title?: string;
}

interface Reader {
  readonly page: Page;
  readonly outline: Outline;
  readonly keepsProse: boolean;
}

export function readOutline(page: Page, root: Root, keepsProse: boolean): Outline {
  const outline: Outline = {
    blocks: [],
    declarations: [],
    marked: [],
    regions: [],
    comments: [],
    findings: [],
    heading: '',
  };
  readContainer({ page, outline, keepsProse }, root, false);
  return outline;
}

function readContainer(reader: Reader, container: Parents, isInList: boolean): void {
  const { page, outline } = reader;
  const siblings = container.children.filter((node) => node.type !== 'html' || !isOnlyComments(node));
  const comments: Comment[] = [];
  let firstAbove = 0;
  let position = 0;
  for (const node of container.children) {
    if (node.type === 'html') comments.push(...commentsOf(reader, node, node !== siblings[position]));
    if (node !== siblings[position]) continue;
    const above = comments
      .slice(firstAbove)
      .filter(({ type }) => type === 'declaration' || type === 'ignore');
    attach(outline, above, addBlock(reader, siblings, position, above.length > 0, isInList));
    descend(reader, node, isInList);
    firstAbove = comments.length;
    position += 1;
  }
  attach(outline, comments.slice(firstAbove), undefined);
  const { regions, findings } = pairRegions(page, comments);
  outline.regions.push(...regions);
  outline.findings.push(...findings);
}

function commentsOf({ page, outline }: Reader, node: Html, standsAlone: boolean): Comment[] {
  const comments = readComments(page, node);
  for (const comment of comments) {
    outline.comments.push(comment);
    outline.findings.push(...comment.findings);
    if (standsAlone || comment.type === 'normative') continue;
    const help = 'put it on a line of its own; after an HTML tag, leave a blank line first.';
    const place = { file: page.file, ...comment.span };
    outline.findings.push(finding('declaration-invalid', place, 'this comment does not stand alone', help));
  }
  return standsAlone ? comments : [];
}

/** Returns the block's index, if the node is a block worth keeping. */
function addBlock(
  { page, outline, keepsProse }: Reader,
  siblings: readonly RootContent[],
  position: number,
  isMarked: boolean,
  isInList: boolean,
): number | undefined {
  const [previous, node, next] = [siblings[position - 1], siblings[position], siblings[position + 1]];
  if (!node || (previous?.type === 'table' && !isMarked && continuesTable(page.text, previous, node)))
    return undefined;
  if (node.type === 'list' && !isMarked && (isInList || !keepsProse)) return undefined;
  const block = readBlock(page, node, next, outline.heading);
  if (!block || (block.type === 'paragraph' && !isMarked && (isInList || !keepsProse))) return undefined;
  return outline.blocks.push(block) - 1;
}

function attach(outline: Outline, comments: readonly Comment[], block: number | undefined): void {
  if (block !== undefined && comments.length > 0) outline.marked.push(block);
  for (const comment of comments) {
    if (comment.type !== 'declaration' || !comment.directive) continue;
    outline.declarations.push({ ...comment.directive, ...(block !== undefined && { block }) });
  }
}

function descend(reader: Reader, node: RootContent, isInList: boolean): void {
  if (node.type === 'list') {
    for (const item of node.children) readContainer(reader, item, true);
  } else if (node.type === 'blockquote' || node.type === 'footnoteDefinition') {
    readContainer(reader, node, isInList);
  } else if (node.type !== 'html') {
    walk(node, (inline) => inline.type === 'html' && commentsOf(reader, inline, false));
  }
  if (node.type !== 'heading') return;
  reader.outline.heading = readCell(reader.page.text, node).text;
  if (node.depth === 1) reader.outline.title ??= reader.outline.heading;
}
