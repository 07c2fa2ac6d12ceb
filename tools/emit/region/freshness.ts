import { parseMarkdown } from '../../markdown/parse.js';
import { type Fill, shownIn } from './fill.js';

/** Whether the page already shows what a fill would, however a formatter has padded, escaped or wrapped it. */
export function showsTheSame(fill: Fill, page: string): boolean {
  const [shown, body] = [shownIn(page, fill), fill.body];
  // No formatter changes a letter or a digit, so most stale regions need no parse.
  return lettersOf(shown) === lettersOf(body) && meaningOf(shown) === meaningOf(body);
}

function lettersOf(markdown: string): string {
  return markdown.replace(/&#?\w+;|[^\p{L}\p{N}]/gu, '');
}

function meaningOf(markdown: string): string {
  // The leading line break keeps a rule from being read as front matter.
  return JSON.stringify(
    parseMarkdown(`\n${markdown}`),
    function (this: { type?: string }, key, value: unknown) {
      if (key === 'value' && this.type === 'inlineCode') return String(value).replaceAll('\n', ' ');
      if (key === 'position' || key === 'data' || key === 'spread') return undefined;
      return key === 'value' && this.type === 'text' ? String(value).replace(/[ \t\n]+/g, ' ') : value;
    },
  );
}
