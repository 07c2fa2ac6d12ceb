import type { Heading, List, ListItem, Nodes, Parent, PhrasingContent, RootContent } from 'mdast';
import type { Range } from '../data/source.js';
import { rangeOf } from './position.js';

// Documentation sites add markup that Markdown takes for text. Before a page is parsed, each such line is masked as
// Markdown of the same length and the same effect on its neighbours, so every offset stays true:
//
//   :::note Title    →  # :note Title      a heading, which ends any list, table or paragraph
//   !!! note "Title" →  +   # te "Title"   a list item, which holds what is indented by four spaces
//
// Afterwards the masks are found by comparing the tree with the page, and become nodes of their own.

/** A line such as `:::note` or `{{< tabs >}}`. Its children are the title, if it has one. */
export interface SiteMarkup extends Parent {
  type: 'siteMarkup';
  children: PhrasingContent[];
}

declare module 'mdast' {
  interface RootContentMap {
    siteMarkup: SiteMarkup;
  }
  interface BlockContentMap {
    siteMarkup: SiteMarkup;
  }
}

const ATTRIBUTE = String.raw`(?:[.#][^\s.#{}"'=,][^\s{}"'=,]*|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s{}"',]+))`;
/** As in `{: .wide}`, `{#id}` or `{ width="300" }`. */
export const ATTRIBUTE_LIST = String.raw`\{:? *${ATTRIBUTE}(?: +${ATTRIBUTE})* *\}`;
/** A Hugo shortcode, or a tag of Liquid, Jinja or Markdoc. */
export const SHORTCODE = String.raw`\{\{[<%](?:(?!\{\{).)*?[>%]\}\}|\{%(?:(?!\{%).)*?%\}`;

const TAG = String.raw`\{\{(?:(?!\}\}).)*\}\}|\{%(?:(?!%\}).)*%\}|\{:[^\w\n][^{}\n]*\}|\{:toc\}|${ATTRIBUTE_LIST}`;
const MARKUP_LINE = new RegExp(
  String.raw`^([ \t>]*)((?::::|--8<--|\/\/\/(?![^\s/])).*|(?:(?:${TAG})[ \t]*)+)$`,
  'gm',
);
const ADMONITION = /^([ \t>]*)(?=(?:!!!|\?\?\?\+?) ?[\w"\u00c0-\ud7ff]|===[!+]* +").{6}/gm;

export function maskMarkdown(text: string): string {
  const has = (signs: readonly string[]): boolean => signs.some((sign) => text.includes(sign));
  const masked = has([':::', '--8<--', '///', '{']) ? maskLines(text, MARKUP_LINE) : text;
  return has(['!!!', '???', '===']) ? masked.replace(ADMONITION, '$1+   # ') : masked;
}

function maskLines(text: string, pattern: RegExp): string {
  // A line of tags has no title, and what stands in a tag must not pass for a link.
  return text.replace(pattern, (_line, margin: string, markup: string) =>
    markup.startsWith('{')
      ? `${margin}# ${'x'.repeat(markup.length - 2)}`
      : `${margin}# ${markup.slice(2).replace(/[{<]/g, ' ')}`,
  );
}

const CONTAINER_LINE = /^([ \t>]*)(:::.*)$/gm;
const HEADING_ID = /^([ \t>]*#.*[^\\\n])(\{#[^\s{}]+\})(?=[ \t]*$)/gm;
const CODE_OR_COMMENT = /(`+)[^`\n].*?\1|\\<|<!--(?:(?!<!--|```)[\s\S])*?-->/g;

/** Docusaurus also allows `{#id}` and HTML comments, which MDX itself refuses. */
export function maskMdx(text: string): string {
  return maskLines(text, CONTAINER_LINE)
    .replace(HEADING_ID, (_line, heading: string, id: string) => heading + ' '.repeat(id.length))
    .replace(CODE_OR_COMMENT, (match) =>
      match.startsWith('<!--') ? `{/* ${match.slice(4, -3).replaceAll('*/', '  ')}*/}` : match,
    );
}

/** Turns the masks beneath a node into `siteMarkup` nodes and, for admonitions and tabs, quotes. */
export function unmask(parent: Nodes, text: string): void {
  if (!('children' in parent) || ['paragraph', 'heading', 'table'].includes(parent.type)) return;
  const children: readonly RootContent[] = parent.children;
  parent.children = children.flatMap((node): RootContent[] => {
    unmask(node, text);
    if (node.type === 'list') return splitList(node, text);
    return node.type === 'heading' && isMask(node, text) ? [{ ...node, type: 'siteMarkup' }] : [node];
  });
}

function isMask({ position }: Heading, text: string): boolean {
  return position?.start.line === position?.end.line && text[position?.start.offset ?? 0] !== '#';
}

function splitList(list: List, text: string): RootContent[] {
  const isAdmonition = (item: ListItem): boolean => /[!?=]/.test(text[rangeOf(item)[0]] ?? '');
  if (!list.children.some(isAdmonition)) return [list];
  const parts: RootContent[] = [];
  for (const item of list.children) {
    const last = parts.at(-1);
    if (isAdmonition(item))
      parts.push({ type: 'blockquote', children: item.children, position: item.position });
    else if (last?.type !== 'list') parts.push({ ...list, children: [item], position: item.position });
    else {
      last.children.push(item);
      last.position = last.position &&
        item.position && { start: last.position.start, end: item.position.end };
    }
  }
  return parts;
}

/** Whether the markup ends whatever stands before it, as `:::` does. After `{% endif %}`, a list may go on. */
export function isBoundary(text: string, [start, end]: Range): boolean {
  return /^(?::::|\/\/\/|\{(?:\{[<%]|%)-? *(?:\/(?!if)|end(?!if|for|unless|raw|comment)))/.test(
    text.slice(start, end),
  );
}

/** Whether the site puts the lines of another page where the markup stands. */
export function isInclusion(markup: string): boolean {
  return /^--8<--|^\{.*\b(?:include|readfile|render).*\.(?:md|markdown)\b/i.test(markup);
}

/** Whether the markup shows text of its own, or decides whether the text below it is shown. */
export function changesText(markup: string): boolean {
  return isInclusion(markup) || /^\{\{(?![<%])|^\{%-? *(?:if|unless|for)\b/.test(markup);
}
