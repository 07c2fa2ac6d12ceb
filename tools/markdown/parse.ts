import type { Root } from 'mdast';
import type { Extension as TreeExtension } from 'mdast-util-from-markdown';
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
import { once } from '../data/memory.js';

const tables = unified()
  .data('micromarkExtensions', [gfmTable()])
  .data('fromMarkdownExtensions', [gfmTableFromMarkdown()])
  .use(remarkParse);

function extended(
  base: typeof tables,
  syntax: ReturnType<typeof gfmTable>[],
  trees: TreeExtension[],
): typeof tables {
  return base()
    .data('micromarkExtensions', [...(base.data('micromarkExtensions') ?? []), ...syntax])
    .data('fromMarkdownExtensions', [...(base.data('fromMarkdownExtensions') ?? []), ...trees]);
}

// Of GitHub's extensions, only those that change a cell's text or a document's structure.
const github = extended(
  tables,
  [gfmStrikethrough(), gfmFootnote(), gfmAutolinkLiteral()],
  [
    gfmStrikethroughFromMarkdown(),
    gfmFootnoteFromMarkdown(),
    { ...gfmAutolinkLiteralFromMarkdown(), transforms: [] },
  ],
).use(remarkFrontmatter, ['yaml', 'toml']);
const mdx = once(() => extended(github, [mdxjs()], mdxFromMarkdown()));

/** Every extension costs time on each parse, and most blocks need none but tables. */
const NEEDS_MORE_THAN_TABLES = /^(?:---|\+\+\+)|[~@]|\[\^|:\/\/|www\./i;

export function parseMarkdown(text: string): Root {
  return (NEEDS_MORE_THAN_TABLES.test(text) ? github : tables).parse(text);
}

/** Throws if the text is not MDX. */
export function parseMdx(text: string): Root {
  return mdx().parse(text);
}
