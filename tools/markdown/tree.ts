import type { Root } from 'mdast';
import { markdownToMdast, mdxToMdast } from 'satteri';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { isMdx } from './dialect.js';
import { lineStartOf } from './margin.js';
import type { Page } from './position.js';
import { maskMarkdown, maskMdx } from './site-markup.js';

/** A whole page, as the native parser reads it. */
export interface Tree {
  readonly root: Root;
  /** The text that was parsed: the page, with its site's markup masked. */
  readonly masked: string;
  readonly isMdx: boolean;
  /** Why an MDX page had to be read as Markdown. */
  readonly fault?: Finding;
}

export function parseTree({ file, text }: Page): Tree {
  if (!isMdx(file)) return markdownTree(text);
  const masked = maskMdx(text);
  try {
    return { root: mdxRoot(hideAddresses(masked)), masked, isMdx: true };
  } catch (error) {
    return { ...markdownTree(text), fault: mdxFault(file, error) };
  }
}

function markdownTree(text: string): Tree {
  const masked = maskMarkdown(text);
  return { root: markdownToMdast(hideAddresses(masked)) as Root, masked, isMdx: false };
}

const ADDRESS_BEFORE_PIPE = /http(?=s?:\/\/[^\s|]{0,2000}\|)/gi;
const HEADING_OR_DEFINITION = /[ \t>]*(?:#|\[[^\]\n]{1,999}\]:)/y;

/**
 * In `|https://a.com|b|`, the native parser takes the rest of the row for part of the address, so it is given another
 * scheme. Cells are read by remark from the real text; headings and definitions are not, and stay as they are.
 */
function hideAddresses(text: string): string {
  return text.replace(ADDRESS_BEFORE_PIPE, (scheme, at: number) => {
    HEADING_OR_DEFINITION.lastIndex = lineStartOf(text, at);
    return HEADING_OR_DEFINITION.test(text) ? scheme : 'xxxx';
  });
}

function mdxRoot(text: string): Root {
  try {
    return mdxToMdast(text) as Root;
  } catch {
    // The braces of a formula are not JavaScript, but on a site without formulas a `$` is only a price.
    return mdxToMdast(text, { features: { math: true } }) as Root;
  }
}

function mdxFault(file: string, error: unknown): Finding {
  const { message } = error as Error;
  const [, line = 1, column = 1, reason = message] =
    /^(\d+):(\d+): (.*?)(?: \([\w:-]+\))?$/s.exec(message) ?? [];
  return finding(
    'syntax-invalid',
    { file, line: Number(line), column: Number(column), length: 1 },
    `this page is not valid MDX: ${reason}`,
    'close every tag, and write a `{` or `<` that is text as `\\{` or `\\<`.',
  );
}
