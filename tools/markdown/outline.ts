import type { Heading, Nodes, Parents, Root, RootContent } from 'mdast';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { type BlockPage, continuesTable, isUnparsedTable, type Neighbours, readBlock } from './blocks.js';
import { type Comment, isOnlyComments, readComments } from './comments.js';
import type { Block, Detail, InlineDeclaration, Region } from './document.js';
import { headingText } from './headings.js';
import { rangeOf } from './position.js';
import { pairRegions } from './regions.js';
import { nodesOf } from './walk.js';

/** A document's blocks in order, with the comments that refer to them. */
export interface Outline {
  readonly blocks: Block[];
  readonly declarations: InlineDeclaration[];
  readonly marked: number[];
  readonly regions: Region[];
  readonly comments: Comment[];
  readonly findings: Finding[];
}

interface Reader {
  readonly page: BlockPage & { readonly sections: ReadonlyMap<Heading, string> };
  readonly outline: Outline;
  readonly detail: Detail;
  /** Those of the sections that are open, the innermost last. */
  headings: readonly Heading[];
}

/** A node that is neither a comment nor a site's markup. */
interface Sibling extends Neighbours {
  readonly node: RootContent;
  readonly previous?: RootContent;
}

const INLINE_COMMENTS = new Set(['html', 'mdxTextExpression'] as const);

export function emptyOutline(): Outline {
  return { blocks: [], declarations: [], marked: [], regions: [], comments: [], findings: [] };
}

export function readOutline(page: Reader['page'], root: Root, detail: Detail): Outline {
  const outline = emptyOutline();
  readContainer({ page, outline, detail, headings: [] }, root, false);
  return outline;
}

function readContainer(reader: Reader, container: Parents, isInList: boolean): void {
  const { page, outline } = reader;
  const children: readonly RootContent[] = container.children;
  const siblings = children.filter((node) => node.type !== 'siteMarkup' && !isOnlyComments(page.text, node));
  const comments: Comment[] = [];
  let firstAbove = 0;
  let position = 0;
  for (const [index, node] of children.entries()) {
    comments.push(...commentsOf(reader, node, node !== siblings[position]));
    if (node !== siblings[position]) continue;
    const above = comments
      .slice(firstAbove)
      .filter(({ type }) => type === 'declaration' || type === 'ignore');
    const sibling = {
      node,
      previous: siblings[position - 1],
      next: siblings[position + 1],
      adjacent: children[index + 1],
    };
    attach(outline, above, addBlock(reader, sibling, above.length > 0, isInList));
    descend(reader, node, isInList);
    firstAbove = comments.length;
    position += 1;
  }
  attach(outline, comments.slice(firstAbove), undefined);
  if (comments.length === 0) return;
  const { regions, findings } = pairRegions(page, comments);
  outline.regions.push(...regions);
  outline.findings.push(...findings);
}

function commentsOf({ page, outline }: Reader, node: Nodes, standsAlone: boolean): Comment[] {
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
  reader: Reader,
  sibling: Sibling,
  isMarked: boolean,
  isInList: boolean,
): number | undefined {
  const { page, outline, headings } = reader;
  if (!isMarked && !isWanted(reader, sibling, isInList)) return undefined;
  const [heading, outer] = [headings.at(-1), headings.slice(0, -1)];
  const block = readBlock(page, sibling.node, sibling, () => ({
    heading: heading ? headingText(page.text, heading) : '',
    ...(outer.length > 0 && { outerHeadings: outer.map((one) => headingText(page.text, one)) }),
    anchor: (heading && page.sections.get(heading)) ?? '',
    ...(sibling.previous?.type === 'paragraph' && { caption: captionOf(page.text, sibling.previous) }),
  }));
  return block && outline.blocks.push(block) - 1;
}

function captionOf(text: string, paragraph: RootContent): string {
  const written = text.slice(...rangeOf(paragraph));
  return written.slice(written.lastIndexOf('\n') + 1).trim();
}

function isWanted({ page, detail }: Reader, { node, previous }: Sibling, isInList: boolean): boolean {
  if (previous?.type === 'table' && continuesTable(page.text, previous, node)) return false;
  if (node.type === 'list') return !isInList && detail !== 'outline';
  return node.type !== 'paragraph' || (!isInList && detail === 'prose') || isUnparsedTable(page.text, node);
}

function attach(outline: Outline, comments: readonly Comment[], block: number | undefined): void {
  if (block !== undefined && comments.length > 0) outline.marked.push(block);
  for (const comment of comments) {
    if (comment.type !== 'declaration' || !comment.directive) continue;
    outline.declarations.push({ ...comment.directive, ...(block !== undefined && { block }) });
  }
}

function descend(reader: Reader, node: RootContent, isInList: boolean): void {
  if (node.type === 'heading')
    reader.headings = [...reader.headings.filter(({ depth }) => depth < node.depth), node];
  if (node.type === 'list') {
    for (const item of node.children) readContainer(reader, item, true);
  } else if (
    node.type === 'blockquote' ||
    node.type === 'footnoteDefinition' ||
    node.type === 'mdxJsxFlowElement'
  ) {
    readContainer(reader, node, isInList);
  } else {
    for (const inline of nodesOf(node, INLINE_COMMENTS))
      if (inline !== node) commentsOf(reader, inline, false);
  }
}
