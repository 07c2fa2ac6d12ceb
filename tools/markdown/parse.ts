import type { Root } from 'mdast';
import { gfmAutolinkLiteralFromMarkdown } from 'mdast-util-gfm-autolink-literal';
import { gfmFootnoteFromMarkdown } from 'mdast-util-gfm-footnote';
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { mdxFromMarkdown } from 'mdast-util-mdx';
import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal';
import { gfmFootnote } from 'micromark-extension-gfm-footnote';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import { mdxjs } from 'micromark-extension-mdxjs';
import remarkFrontmatter from 'remark-frontmatter';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

// Of GitHub's extensions, only those that change a cell's text or a document's structure.
const plain = unified()
  .data('micromarkExtensions', [gfmTable(), gfmStrikethrough(), gfmFootnote()])
  .data('fromMarkdownExtensions', [
    gfmTableFromMarkdown(),
    gfmStrikethroughFromMarkdown(),
    gfmFootnoteFromMarkdown(),
    { ...gfmAutolinkLiteralFromMarkdown(), transforms: [] },
    mdxFromMarkdown(),
  ])
  .use(remarkParse)
  .use(remarkFrontmatter, ['yaml', 'toml'])
  .freeze();

const extended = (base: typeof plain, extension: ReturnType<typeof mdxjs>): typeof plain =>
  base().data('micromarkExtensions', [...(base.data('micromarkExtensions') ?? []), extension]);
const linking = extended(plain, gfmAutolinkLiteral());
const mdx = extended(linking, mdxjs());

export function parseMarkdown(text: string): Root {
  // Looking for an address at the start of every word would take half as long again.
  return (/:\/\/|www\.|@/i.test(text) ? linking : plain).parse(text);
}

/** Throws if the text is not MDX. */
export function parseMdx(text: string): Root {
  return mdx.parse(text);
}
