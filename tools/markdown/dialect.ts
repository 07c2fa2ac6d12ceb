const MARKDOWN = /\.(?:md|mdx|mdc|markdown)$/i;

export const EXTENSION_HELP = 'normark reads pages whose names end in .md, .mdx, .mdc or .markdown.';

export function isMarkdown(path: string): boolean {
  return MARKDOWN.test(path);
}

export function isMdx(path: string): boolean {
  return /\.mdx$/i.test(path);
}

/** A comment as it is written in that file. */
export function commentIn(file: string, body: string): string {
  return isMdx(file) ? `{/* ${body} */}` : `<!-- ${body} -->`;
}
