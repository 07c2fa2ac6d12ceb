import type { Emphasis, Heading, Paragraph, PhrasingContent, Strong, TableCell } from 'mdast';
import type { MdxJsxTextElement } from 'mdast-util-mdx';
import { toString as plainText } from 'mdast-util-to-string';
import type { Range } from '../data/source.js';
import { type Draft, removeSiteMarkup } from './cell-draft.js';
import type { Cell } from './document.js';
import { rangeOf, spanOf } from './position.js';
import { runsOf, runsToKeep } from './text-runs.js';

/** Tags that GitHub renders. It drops any other, as in `Array<string>`, without a trace. */
const RENDERED_TAGS = new Set(
  `a abbr b big blockquote center cite code dd details dfn div dl dt em font h1 h2 h3 h4 h5 h6 hr i img ins kbd
  mark nobr ol pre q samp small span strong sub summary sup tt u ul var wbr`.split(/\s+/),
);
const LINE_BREAK_TAGS = new Set(['br', 'li', 'p']);
const STRIKING_TAGS = new Set(['s', 'del', 'strike']);
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/;

/** What reading a cell needs of its page. */
export interface CellPage {
  readonly text: string;
  /** The destination of each link label. */
  readonly definitions?: ReadonlyMap<string, string>;
}

export function readCell(page: CellPage, node: TableCell | Paragraph | Heading): Cell {
  const draft: Draft = { text: '', code: [], links: [], runs: [], ends: [] };
  appendAll(draft, node.children, page);
  // A heading is a name to look for, so it is never refused.
  if (node.type !== 'heading') removeSiteMarkup(draft);
  if (INVISIBLE.test(draft.text)) draft.alteration ??= 'invisible';

  const text = draft.text.trim();
  const lead = draft.text.length - draft.text.trimStart().length;
  const trimmed = ([start, end]: Range): Range => [
    Math.max(0, start - lead),
    Math.min(text.length, end - lead),
  ];
  const code = draft.code.map(trimmed).filter(([start, end]) => start < end);
  const links = draft.links
    .map(({ range, url }) => ({ range: trimmed(range), url }))
    .filter(({ range: [start, end] }) => start < end);
  const [first = node, last = first] = [node.children[0], node.children.at(-1)];
  const span = spanOf(page.text, first, [rangeOf(first)[0], rangeOf(last)[1]]);
  const runs = runsToKeep(draft.runs, lead, text, span);
  return {
    text,
    ...span,
    ...(runs && { runs }),
    ...(code.length > 0 && { code }),
    ...(links.length > 0 && { links }),
    ...(node.children.some(({ type }) => type === 'footnoteReference') && { hasFootnote: true }),
    ...(first.type === 'strong' && { boldLead: plainText(first).length }),
    ...(draft.alteration && { alteration: draft.alteration }),
  };
}

function appendAll(draft: Draft, nodes: readonly PhrasingContent[], page: CellPage): void {
  for (const [index, node] of nodes.entries()) {
    if (node.type === 'delete') draft.alteration = 'strikethrough';
    if (node.type === 'emphasis' || node.type === 'strong') {
      if (swallowsMarks(node, nodes[index - 1], nodes[index + 1], page.text)) draft.alteration ??= 'emphasis';
    }
    const start = draft.text.length;
    append(draft, node, page);
    const url = destinationOf(node, page);
    if (url !== undefined) draft.links.push({ range: [start, draft.text.length], url });
    if (node.type !== 'text') draft.ends.push(draft.text.length);
  }
}

function destinationOf(node: PhrasingContent, { definitions }: CellPage): string | undefined {
  if (node.type === 'linkReference') return definitions?.get(node.identifier);
  return node.type === 'link' ? node.url : undefined;
}

function append(draft: Draft, node: PhrasingContent, page: CellPage): void {
  const show = (shown: string): void => {
    for (const run of runsOf(page.text, node, shown, draft.text.length)) draft.runs.push(run);
    draft.text += shown;
  };
  if (node.type === 'text') show(collapse(node.value, draft));
  else if (node.type === 'inlineCode') {
    draft.code.push([draft.text.length, draft.text.length + node.value.length]);
    show(node.value.replaceAll('\n', ' '));
  } else if (node.type === 'break') appendBreak(draft);
  else if (node.type === 'html') appendTag(draft, node.value);
  else if (node.type === 'image' || node.type === 'imageReference') show(collapse(node.alt ?? '', draft));
  else if (node.type === 'mdxTextExpression') show(stringIn(node.value, draft));
  else if (node.type === 'mdxJsxTextElement') appendElement(draft, node, page);
  else if (isBareAddress(node, page.text))
    show(unescapeAddress(plainText(node), page.text[rangeOf(node)[1]]));
  else if ('children' in node) appendAll(draft, node.children, page);
}

function isBareAddress(node: PhrasingContent, source: string): boolean {
  return node.type === 'link' && !'[<'.includes(source[rangeOf(node)[0]] ?? '[');
}

const ADDRESS_ESCAPE = /\\([!-/:-@[-`{-~])|&(?:amp|lt|gt);|\\$/g;
const ENTITIES: Readonly<Record<string, string>> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };

/** The parser leaves escapes in an address, but whoever wrote `\_` meant `_`. It may end between `\` and `<`. */
function unescapeAddress(address: string, next = ''): string {
  return address.replace(ADDRESS_ESCAPE, (written, mark?: string) => {
    if (written === '\\') return /[!-/:-@[-`{-~]/.test(next) && next !== '|' ? '' : written;
    return mark ?? ENTITIES[written] ?? written;
  });
}

/** What an MDX expression shows, if that is known without running it. */
function stringIn(expression: string, draft: Draft): string {
  const code = expression.replace(/^\s*\/\*[\s\S]*?\*\//, '').trim();
  const [, , content] = /^(['"`])((?:(?!\1|\\|\$\{).)*)\1$/.exec(code) ?? [];
  if (code !== '' && content === undefined) draft.alteration ??= 'markup';
  return content ?? '';
}

/** A component is taken to show its children. Without any, there is no telling what it shows. */
function appendElement(draft: Draft, { name, children }: MdxJsxTextElement, page: CellPage): void {
  const isHtml = /^[a-z]/.test(name ?? '');
  if (isHtml) appendTag(draft, `<${name}>`);
  else if (children.length === 0) draft.alteration ??= 'markup';
  appendAll(draft, children, page);
  if (isHtml && children.length > 0) appendTag(draft, `</${name}>`);
}

function collapse(value: string, { text }: Draft): string {
  const collapsed = value.replace(/[ \t\n]+/g, ' ');
  return text.endsWith(' ') || text.endsWith('\n') ? collapsed.replace(/^ /, '') : collapsed;
}

function appendBreak(draft: Draft): void {
  const endsInCode = draft.code.at(-1)?.[1] === draft.text.length;
  draft.text = `${endsInCode ? draft.text : draft.text.replace(/ $/, '')}\n`;
}

function appendTag(draft: Draft, html: string): void {
  const [, slash, written] = /^<(\/?)([a-z][\w-]*)/i.exec(html) ?? [];
  const tag = written?.toLowerCase();
  if (tag === undefined) return;
  if (LINE_BREAK_TAGS.has(tag)) {
    if (tag === 'br' || !slash) appendBreak(draft);
  } else if (STRIKING_TAGS.has(tag)) {
    draft.alteration = 'strikethrough';
  } else if (!RENDERED_TAGS.has(tag) || /^<[A-Z]>$/.test(html)) {
    // A lone capital is a type parameter, as in `List<U>`, though it also spells a tag.
    draft.alteration ??= 'tag';
  } else if (tag === 'code') {
    if (slash && draft.codeStart !== undefined) draft.code.push([draft.codeStart, draft.text.length]);
    draft.codeStart = slash ? undefined : draft.text.length;
  }
}

/** Whether the marks were more likely part of a name, as in `__init__` or a glob, than emphasis. */
function swallowsMarks(
  node: Emphasis | Strong,
  before: PhrasingContent | undefined,
  after: PhrasingContent | undefined,
  source: string,
): boolean {
  if (node.children.some((child) => child.type === 'inlineCode' || child.type === 'link')) return false;
  const inner = plainText(node);
  if (source.startsWith('__', rangeOf(node)[0]) && /^\w+$/.test(inner)) return true;
  if (/^[/._]|[/_]$/.test(inner) || /^\S*[.-]$|^-\S/.test(inner.replace(/^(?:\p{L}+\.|-)$/u, '')))
    return true;
  const touchesBefore = before?.type === 'text' && /[\w*][/.-]?$/.test(before.value);
  const touchesAfter = after?.type === 'text' && /^[/.-]?[\w*]/.test(after.value);
  return touchesBefore || touchesAfter;
}
