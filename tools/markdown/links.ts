import type { Definition, Image, Link as LinkNode, Nodes } from 'mdast';
import type { Range } from '../data/source.js';
import type { Link } from './document.js';
import { rangeOf, spanOf } from './position.js';

export interface Links {
  /** Those that lead to a file of the project. */
  readonly links: Link[];
  readonly imports: Link[];
  /** Each `id` and `name` in HTML. */
  readonly named: string[];
  /** The destination of each link label. */
  readonly definitions: Map<string, string>;
}

const COMMENT_OR_TAG = /<!--[\s\S]*?(?:-->|$)|<[a-z][^<>]*>/gi;
const ATTRIBUTE = /\s(href|src|srcset|poster|id|name)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/dgi;
/** A scheme, or a path from the root of a host or repository. */
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|\/|$)/i;
/** Only the site's build knows where these lead. */
const TEMPLATED = /\{|%7B%7B|<%|\$\(|^\$[A-Z_]+\b|^%[A-Z_]{3,}%|^(?:@site|@|~)\//;
/** A bundler's loaders may stand before the path, as in `!!raw-loader!./a.js`. */
const RELATIVE_IMPORT = /(?<=\b(?:from|import|require)[\s(]*['"](?:[^'"\n]*!)?)\.\.?\/[^'"!\n]*/g;

export function readLinks(text: string, nodes: readonly Nodes[]): Links {
  const found: Links = { links: [], imports: [], named: [], definitions: new Map() };
  for (const node of nodes) {
    if (node.type === 'link' || node.type === 'image' || node.type === 'definition')
      addLink(found, text, node);
    else if (node.type === 'mdxjsEsm') addImports(found, text, node, rangeOf(node));
    else if (node.type === 'html') addAttributes(found, text, node);
    else if (node.type === 'mdxJsxFlowElement' || node.type === 'mdxJsxTextElement') {
      addAttributes(found, text, node);
      for (const call of requireCallsIn(text, node)) addImports(found, text, node, call);
    }
  }
  // The parser moves a definition out of the JSX element that it stands in.
  found.links.sort((left, right) => left.range[0] - right.range[0]);
  return found;
}

function linkAt(text: string, node: Nodes, url: string, range: Range): Link {
  return { url, range, ...spanOf(text, node, range) };
}

function addLink({ links, definitions }: Links, text: string, node: LinkNode | Image | Definition): void {
  if (node.type === 'definition' && !definitions.has(node.identifier))
    definitions.set(node.identifier, node.url);
  const range = isFollowed(node.url) && destinationOf(text, node);
  if (range) links.push(linkAt(text, node, node.url, range));
}

function addImports({ imports }: Links, text: string, node: Nodes, [start, end]: Range): void {
  for (const { 0: path, index } of text.slice(start, end).matchAll(RELATIVE_IMPORT))
    imports.push(linkAt(text, node, path, [start + index, start + index + path.length]));
}

/** As in `<img src={require('./a.png').default} />`. */
function requireCallsIn(text: string, element: Nodes): Range[] {
  return tagsOf(text, element).flatMap(([start, end]) =>
    Array.from(
      text.slice(start, end).matchAll(/(?<==\{\s*)require\([^()]*\)/g),
      ({ 0: call, index }): Range => [start + index, start + index + call.length],
    ),
  );
}

function addAttributes({ links, named }: Links, text: string, node: Nodes): void {
  for (const { isAnchor, value, range } of tagsOf(text, node).flatMap((tag) => attributesOf(text, tag))) {
    if (isAnchor) named.push(value);
    else if (isFollowed(value)) links.push(linkAt(text, node, value, range));
  }
}

function isFollowed(url: string): boolean {
  return !NOT_RELATIVE.test(url) && !TEMPLATED.test(url);
}

/** With the margin of a quote, if the destination stands on the next line. */
const SPACE = String.raw`[ \t]*(?:\n[ \t>]*)?`;
const DESTINATION = String.raw`<(?:\\.|[^\\<>\n])*>|(?:\\.|[^ \t\n])+?`;
const TITLE = String.raw`"(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*'|\((?:\\.|[^\\()])*\)`;
const ENDING = String.raw`${SPACE}(${DESTINATION})(?:(?=\s)${SPACE}(?:${TITLE}))?${SPACE}`;
const RESOURCE = new RegExp(String.raw`\]\(${ENDING}\)$`, 'dsy');
const DEFINITION = new RegExp(String.raw`^\s*\[(?:\\.|[^\\\]])*\]:${ENDING}$`, 'ds');

/** Where the destination is written, which the tree does not say. */
function destinationOf(text: string, node: LinkNode | Image | Definition): Range | undefined {
  const [start, end] = rangeOf(node);
  const written = text.slice(start, end);
  const last = node.type === 'link' ? node.children.at(-1) : undefined;
  const match =
    node.type === 'definition'
      ? DEFINITION.exec(written)
      : resourceIn(written, last ? rangeOf(last)[1] - start : 0);
  const [from, to] = match?.indices?.[1] ?? [];
  return from === undefined || to === undefined ? undefined : [start + from, start + to];
}

/** An image's text may hold a link, whose `](` leaves a parenthesis too many. */
function resourceIn(written: string, labelEnd: number): RegExpExecArray | undefined {
  for (let at = written.indexOf('](', labelEnd); at >= 0; at = written.indexOf('](', at + 1)) {
    RESOURCE.lastIndex = at;
    const match = RESOURCE.exec(written);
    if (match?.[1] && (match[1].startsWith('<') || isBalanced(match[1]))) return match;
  }
  return undefined;
}

function isBalanced(destination: string): boolean {
  let depth = 0;
  for (const [mark] of destination.matchAll(/\\.|[()]/g)) {
    if (mark === '(') depth += 1;
    else if (mark === ')') depth -= 1;
    if (depth < 0) return false;
  }
  return depth === 0;
}

/** The opening tags of a stretch of HTML, or that of a JSX element. */
function tagsOf(text: string, node: Nodes): Range[] {
  const [start, end] = rangeOf(node);
  if ('children' in node) return [[start, node.children[0]?.position?.start.offset ?? end]];
  return Array.from(text.slice(start, end).matchAll(COMMENT_OR_TAG))
    .filter(([tag]) => !tag.startsWith('<!--'))
    .map(({ 0: tag, index }) => [start + index, start + index + tag.length]);
}

function attributesOf(
  text: string,
  [start, end]: Range,
): { isAnchor: boolean; value: string; range: Range }[] {
  return Array.from(text.slice(start, end).matchAll(ATTRIBUTE)).flatMap(({ 1: name = '', indices }) => {
    const [from, to] = indices?.slice(2).find(Boolean) ?? [0, 0];
    const written = text.slice(start + from, start + to);
    // A `srcset` lists addresses, each perhaps with a size after it.
    const isList = /^srcset$/i.test(name) && !TEMPLATED.test(written);
    return Array.from(
      written.matchAll(isList ? /(?<=^\s*|,\s+)[^\s,]+/g : /.+/gs),
      ({ 0: address, index }) => ({
        isAnchor: /^(?:id|name)$/i.test(name),
        value: address.replaceAll('&amp;', '&'),
        range: [start + from + index, start + from + index + address.length] as const,
      }),
    );
  });
}
