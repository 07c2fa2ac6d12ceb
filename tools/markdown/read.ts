import { type Finding, finding, wholeFile } from '../diagnostics/diagnostic.js';
import { hasMoreThan, nestedTooDeeply, TABLE_CELLS, tooDense } from '../diagnostics/limits.js';
import { markConflicts } from './blocks.js';
import { findDenseLine, isTooLargeForRemark } from './density.js';
import { type Detail, type Document, emptyDocument } from './document.js';
import { readFrontMatter } from './front-matter.js';
import { readHeadings } from './headings.js';
import { readLinks } from './links.js';
import { mayHaveComments } from './mentions.js';
import { findMisplaced } from './misplaced.js';
import { findDeepBrackets, findDeepNode } from './nesting.js';
import { emptyOutline, readOutline } from './outline.js';
import { type Page, spanOf } from './position.js';
import { type RuleNode, reparse } from './reparse.js';
import { unmask } from './site-markup.js';
import { parseTree } from './tree.js';
import { nodesOf } from './walk.js';

/** The nodes that may hold a link or an anchor. */
const LANDMARKS = new Set([
  'heading',
  'link',
  'image',
  'definition',
  'html',
  'mdxjsEsm',
  'mdxJsxFlowElement',
  'mdxJsxTextElement',
] as const);

/** Tests put remark in the place of both, to hold them to one parse of the whole page. */
const PARSERS = { parseTree, reparse };

export function readDocument(page: Page, detail: Detail, parsers = PARSERS): Document {
  const { file, text } = page;
  const excess = findExcess(page);
  if (excess) return emptyDocument(file, [excess]);
  const tree = parsers.parseTree(page);
  const deepLine = findDeepNode(tree.root);
  if (deepLine !== undefined)
    return emptyDocument(file, [nestedTooDeeply({ ...wholeFile(file), line: deepLine })]);
  if (tree.masked !== text) unmask(tree.root, text);

  const landmarks = nodesOf(tree.root, LANDMARKS);
  const { title, anchors, sections } = readHeadings(text, landmarks);
  const { links, imports, named, definitions } = readLinks(text, landmarks);
  const hasComments = mayHaveComments(text);
  const oversized: RuleNode[] = [];
  const reparseIfSafe = <Node extends RuleNode>(node: Node): Node | undefined => {
    if (!isTooLargeForRemark(node, text)) return parsers.reparse(node, text, tree);
    oversized.push(node);
    return undefined;
  };
  const outline =
    hasComments || detail !== 'outline'
      ? readOutline({ ...page, definitions, sections, reparse: reparseIfSafe }, tree.root, detail)
      : emptyOutline();
  if (oversized[0])
    return emptyDocument(file, [
      tooDense({ file, ...spanOf(text, oversized[0]) }, TABLE_CELLS, 'marks, items or cells in one block'),
    ]);
  const frontMatter = readFrontMatter(page, tree.root);
  return {
    file,
    ...(title && { title }),
    ...frontMatter,
    isNormative: outline.comments.some(({ type }) => type === 'normative'),
    blocks: markConflicts(text, outline.blocks),
    declarations: outline.declarations,
    marked: outline.marked,
    regions: outline.regions.toSorted((left, right) => left.line - right.line),
    comments: outline.comments.map(({ range }) => range),
    links,
    imports,
    anchors: [...anchors, ...named],
    findings: [
      ...frontMatter.findings,
      ...outline.findings,
      ...(hasComments ? findMisplaced(page, tree, outline) : []),
    ],
  };
}

/** The limits that can be checked without a parse. */
function findExcess({ file, text }: Page): Finding | undefined {
  if (hasMoreThan(TABLE_CELLS, /\|/g, text)) return tooDense(wholeFile(file), TABLE_CELLS, 'table cells');
  const deepLine = findDeepBrackets(text);
  if (deepLine !== undefined) return nestedTooDeeply({ ...wholeFile(file), line: deepLine });
  const line = findDenseLine(text);
  if (line === undefined) return undefined;
  const help = 'part it with blank lines, or put it in a code fence.';
  return finding(
    'limit-exceeded',
    { ...wholeFile(file), line },
    'this has too many brackets, stars and like marks to parse',
    help,
  );
}
