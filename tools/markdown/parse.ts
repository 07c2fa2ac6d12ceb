import type { Nodes, Root } from 'mdast';
import type { CompileContext, Extension, Token } from 'mdast-util-from-markdown';
import { gfmFootnoteFromMarkdown } from 'mdast-util-gfm-footnote';
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmFootnote } from 'micromark-extension-gfm-footnote';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import remarkFrontmatter from 'remark-frontmatter';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import type { Range } from '../data/source.js';

declare module 'mdast' {
  interface Data {
    /** Where a link's destination is written, counted from the start of its node. */
    destination?: Range;
  }
}

function recordDestination(this: CompileContext, token: Token): undefined {
  const node = this.stack.at(-1);
  const start = node?.position?.start.offset;
  if (!node || start === undefined) return;
  node.data = { destination: [token.start.offset - start, token.end.offset - start] };
}

const destinations: Extension = {
  enter: { resourceDestination: recordDestination, definitionDestination: recordDestination },
};

// Of GitHub's extensions, only those that change a cell's text or a document's structure.
const processor = unified()
  .data('micromarkExtensions', [gfmTable(), gfmStrikethrough(), gfmFootnote()])
  .data('fromMarkdownExtensions', [
    gfmTableFromMarkdown(),
    gfmStrikethroughFromMarkdown(),
    gfmFootnoteFromMarkdown(),
    destinations,
  ])
  .use(remarkParse)
  .use(remarkFrontmatter)
  .freeze();

export function parseMarkdown(text: string): Root {
  return processor.parse(text);
}

/** Visits in document order, without recursion, so that no depth overflows the stack. */
export function walk(root: Nodes, visit: (node: Nodes, depth: number) => void): void {
  const pending: [Nodes, number][] = [[root, 0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, depth] = next;
    visit(node, depth);
    if (!('children' in node)) continue;
    // A list and its item are one level to a reader.
    const childDepth = node.type === 'list' ? depth : depth + 1;
    for (const child of node.children.toReversed()) pending.push([child, childDepth]);
  }
}
