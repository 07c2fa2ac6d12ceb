import { parseMarkdown } from '../../markdown/parse.js';
import type { Fill } from './fill.js';

/** Whether the page already shows what a fill would, however a formatter has padded, escaped or wrapped it. */
export function showsTheSame({ range, body, margin }: Fill, page: string): boolean {
  const ownMargin = new RegExp(`^[ \\t>]{0,${margin.length}}`, 'gm');
  return meaningOf(page.slice(...range).replace(ownMargin, '')) === meaningOf(body);
}

function meaningOf(markdown: string): string {
  // The leading line break keeps a rule from being read as front matter.
  return JSON.stringify(
    parseMarkdown(`\n${markdown}`),
    function (this: { type?: string }, key, value: unknown) {
      if (key === 'position' || key === 'data' || key === 'spread') return undefined;
      return key === 'value' && this.type !== 'code' ? String(value).replace(/[ \t\n]+/g, ' ') : value;
    },
  );
}
