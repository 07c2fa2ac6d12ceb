import type { Emphasis, Heading, Paragraph, PhrasingContent, Strong, TableCell } from 'mdast';
import { toString as plainText } from 'mdast-util-to-string';
import type { Range } from '../data/source.js';
import type { Alteration, Cell, TextRun } from './document.js';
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

interface Draft {
  text: string;
  code: Range[];
  runs: TextRun[];
  /** Where an open `<code>` tag began. */
  codeStart?: number;
  alteration?: Alteration;
}

export function readCell(source: string, node: TableCell | Paragraph | Heading): Cell {
  const draft: Draft = { text: '', code: [], runs: [] };
  appendAll(draft, node.children, source);
  if (INVISIBLE.test(draft.text)) draft.alteration ??= 'invisible';

  const text = draft.text.trim();
  const lead = draft.text.length - draft.text.trimStart().length;
  const code = draft.code
    .map(([start, end]): Range => [Math.max(0, start - lead), Math.min(text.length, end - lead)])
    .filter(([start, end]) => start < end);
  const [first = node, last = first] = [node.children[0], node.children.at(-1)];
  const span = spanOf(source, first, [rangeOf(first)[0], rangeOf(last)[1]]);
  const runs = runsToKeep(draft.runs, lead, text, span);
  return {
    text,
    ...span,
    ...(runs && { runs }),
    ...(code.length > 0 && { code }),
    ...(first.type === 'strong' && { boldLead: plainText(first).length }),
    ...(draft.alteration && { alteration: draft.alteration }),
  };
}

function appendAll(draft: Draft, nodes: readonly PhrasingContent[], source: string): void {
  for (const [index, node] of nodes.entries()) {
    if (node.type === 'delete') draft.alteration = 'strikethrough';
    if (node.type === 'emphasis' || node.type === 'strong') {
      if (swallowsMarks(node, nodes[index - 1], nodes[index + 1], source)) draft.alteration ??= 'emphasis';
    }
    append(draft, node, source);
  }
}

function append(draft: Draft, node: PhrasingContent, source: string): void {
  const show = (shown: string): void => {
    for (const run of runsOf(source, node, shown, draft.text.length)) draft.runs.push(run);
    draft.text += shown;
  };
  if (node.type === 'text') show(collapse(node.value, draft));
  else if (node.type === 'inlineCode') {
    draft.code.push([draft.text.length, draft.text.length + node.value.length]);
    show(node.value.replaceAll('\n', ' '));
  } else if (node.type === 'break') appendBreak(draft);
  else if (node.type === 'html') appendTag(draft, node.value);
  else if (node.type === 'image' || node.type === 'imageReference') show(collapse(node.alt ?? '', draft));
  else if ('children' in node) appendAll(draft, node.children, source);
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
