import type { Root } from 'mdast';
import { wholeFile } from '../diagnostics/diagnostic.js';
import { hasMoreThan, nestedTooDeeply, TABLE_CELLS, tooDense } from '../diagnostics/limits.js';
import { markConflicts } from './blocks.js';
import { type Document, unreadableDocument } from './document.js';
import { readFrontMatter } from './front-matter.js';
import { readLinks } from './links.js';
import { findDeepLine, findDeepNode } from './nesting.js';
import { readOutline } from './outline.js';
import { parseInPieces } from './pieces.js';
import type { Page } from './position.js';

export type Parse = (text: string, keepsProse: boolean) => Root;

/** Lists and paragraphs with no comment above them are kept only on request, because they are slow to parse. */
export function readDocument(page: Page, keepsProse: boolean, parse: Parse = parseInPieces): Document {
  if (hasMoreThan(TABLE_CELLS, /\|/g, page.text))
    return unreadableDocument(page.file, [tooDense(wholeFile(page.file), TABLE_CELLS, 'table cells')]);
  const deepLine = findDeepLine(page.text);
  if (deepLine !== undefined) return tooDeep(page, deepLine);
  const root = parse(page.text, keepsProse);
  const deepNode = findDeepNode(root);
  if (deepNode !== undefined) return tooDeep(page, deepNode);

  const outline = readOutline(page, root, keepsProse);
  const frontMatter = readFrontMatter(page, root);
  return {
    file: page.file,
    ...(outline.title && { title: outline.title }),
    ...frontMatter,
    isNormative: outline.comments.some(({ type }) => type === 'normative'),
    blocks: markConflicts(page.text, outline.blocks),
    declarations: outline.declarations,
    marked: outline.marked,
    regions: outline.regions.toSorted((left, right) => left.line - right.line),
    comments: outline.comments.map(({ range }) => range),
    ...readLinks(page.text, root),
    findings: [...frontMatter.findings, ...outline.findings],
  };
}

function tooDeep({ file }: Page, line: number): Document {
  return unreadableDocument(file, [nestedTooDeeply({ ...wholeFile(file), line })]);
}
