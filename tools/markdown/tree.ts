import type { Root } from 'mdast';
import { markdownToMdast, mdxToMdast } from 'satteri';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { isMdx } from './dialect.js';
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
    return { root: mdxRoot(masked), masked, isMdx: true };
  } catch (error) {
    return { ...markdownTree(text), fault: mdxFault(file, error) };
  }
}

function markdownTree(text: string): Tree {
  const masked = maskMarkdown(text);
  return { root: markdownToMdast(masked) as Root, masked, isMdx: false };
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
