import GithubSlugger from 'github-slugger';
import type { Heading, Nodes } from 'mdast';
import { toString as plainText } from 'mdast-util-to-string';
import { markdownToMdast } from 'satteri';
import { readCell } from './cell.js';
import { withoutId } from './heading-id.js';
import { rangeOf } from './position.js';

export interface Headings {
  /** The first top heading, in Markdown or in HTML. */
  title?: string;
  /** What a link may lead to: GitHub's name for each heading, and every `{#id}`. */
  readonly anchors: string[];
  /** The anchor of each Markdown heading: its `{#id}`, or else GitHub's. */
  readonly sections: Map<Heading, string>;
}

const ID = /\{(?:\/\*|:)? *(?:[.\w][^\s{}]* +){0,9}#([^\s{}\\]+)[^{}\n]*\}/g;
const HTML_HEADING = /<!--[\s\S]*?(?:-->|$)|<h([1-6])\b[^<>]*>/gi;
const LONGEST_HTML_HEADING = 2000;

export function readHeadings(text: string, nodes: readonly Nodes[]): Headings {
  const slugger = new GithubSlugger();
  const headings: Headings = { anchors: [], sections: new Map() };
  for (const node of nodes) {
    if (node.type === 'heading') addHeading(headings, node, slugger.slug(shownText(node)), text);
    for (const { depth, content } of htmlHeadingsIn(text, node)) {
      headings.anchors.push(slugger.slug(shownText(content)));
      if (depth === 1) headings.title ||= shownText(content).trim() || undefined;
    }
  }
  return { ...headings, anchors: [...headings.anchors, ...idsIn(text)] };
}

function addHeading(headings: Headings, heading: Heading, slug: string, text: string): void {
  const [start] = rangeOf(heading);
  headings.anchors.push(slug);
  headings.sections.set(heading, idsIn(text.slice(start, endOfLine(text, start))).at(-1) ?? slug);
  if (heading.depth === 1) headings.title ??= headingText(text, heading);
}

export function headingText(text: string, heading: Heading): string {
  return withoutId(readCell({ text }, heading).text);
}

function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

function idsIn(text: string): string[] {
  return text.includes('{') ? Array.from(text.matchAll(ID), ([, id = '']) => id) : [];
}

function shownText(node: Nodes): string {
  if (node.type === 'mdxTextExpression') return '';
  if ('children' in node) return node.children.map(shownText).join('');
  return plainText(node, { includeHtml: false, includeImageAlt: false });
}

/** The closing tag may stand in a later node, since a blank line ends a block of HTML. */
function htmlHeadingsIn(text: string, node: Nodes): { depth: number; content: Nodes }[] {
  if (node.type === 'mdxJsxFlowElement' || node.type === 'mdxJsxTextElement')
    return /^h[1-6]$/.test(node.name ?? '') ? [{ depth: Number(node.name?.[1]), content: node }] : [];
  if (node.type !== 'html') return [];
  const [start, end] = rangeOf(node);
  return Array.from(text.slice(start, end).matchAll(HTML_HEADING)).flatMap(({ 0: tag, 1: depth, index }) => {
    const from = start + index + tag.length;
    const inner = depth && /^([\s\S]*?)<\/h[1-6]>/i.exec(text.slice(from, from + LONGEST_HTML_HEADING))?.[1];
    if (!inner) return [];
    const line = inner.replace(/(?:\s|<br *\/?>)+/gi, ' ');
    return [{ depth: Number(depth), content: markdownToMdast(`# ${line}`) as Nodes }];
  });
}
