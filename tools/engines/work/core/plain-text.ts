// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours and links start with them.
const TERMINAL_CODE = /(?:\u001b\[|\u009b)[0-?]*[ -/]*[@-~]|\u001b\][^\u0007\u001b\n]*(?:\u0007|\u001b\\)/g;

/** Without the colours and control characters that `gh` would rewrite in a comment. Tabs and line breaks stay. */
export function plainText(text: string): string {
  return text.replace(TERMINAL_CODE, '').replace(/[^\P{Cc}\t\n\r]/gu, '');
}

/** Escaped Markdown that notifies nobody, since a word joiner follows each `@`. */
export function withoutMentions(markdown: string): string {
  return markdown.replaceAll('@', '@&#8288;');
}
