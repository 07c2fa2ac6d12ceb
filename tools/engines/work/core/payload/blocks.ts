/** A fenced block or the front matter of an issue's body. */
export interface BodyBlock {
  /** What follows the opening fence, in lower case; `front matter` for that. */
  readonly info: string;
  readonly text: string;
  /** The line on which `text` starts, from 1. */
  readonly line: number;
  readonly indents: readonly number[];
}

export interface BodyLine {
  readonly text: string;
  readonly line: number;
}

const FENCE = /^( *(?:(?:[-+*]|\d{1,9}[.)]) +)*)(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
const LIST_ITEM = /^ *(?:[-+*]|\d{1,9}[.)]) +/;
const NOT_PROSE = /^\s*(?:>|<!--|<pre\b)/i;
const CODE_INDENT = 4;

/**
 * The blocks that a reader sees as the author's own: not those in a quote, a comment, indented code or another
 * fence. A full Markdown parse of every body would cost more than all the rest of a plan.
 */
export function scanBody(body: string): { blocks: BodyBlock[]; prose: BodyLine[] } {
  const front = frontMatterOf(body);
  const scan: Scan = { body, blocks: front ? [front.block] : [], prose: [], offset: 0, line: 1, margin: 0 };
  if (front) skipLineAt(front.end, scan);
  while (scan.offset < body.length) scanLine(scan);
  return scan;
}

interface Scan {
  readonly body: string;
  readonly blocks: BodyBlock[];
  readonly prose: BodyLine[];
  /** Where the next line starts, and its number. */
  offset: number;
  line: number;
  /** Where the text of the open list item starts. */
  margin: number;
}

function scanLine(scan: Scan): void {
  const { body, offset, line } = scan;
  const text = body.slice(offset, endOfLine(body, offset));
  const indent = text.search(/\S/);
  scan.offset += text.length + 1;
  scan.line += 1;
  if (indent < 0) return;
  if (indent < scan.margin + CODE_INDENT) scanText({ text, line }, indent, scan);
  // Indented code cannot interrupt the text of a list item.
  else if (scan.margin > 0 && scan.prose.at(-1)?.line === line - 1) scan.prose.push({ text, line });
}

function scanText(line: BodyLine, indent: number, scan: Scan): void {
  scan.margin = LIST_ITEM.exec(line.text)?.[0].length ?? Math.min(scan.margin, indent);
  const opening = FENCE.exec(line.text);
  if (opening) scanFence(opening, scan);
  else if (NOT_PROSE.test(line.text)) skipHidden(line.text, scan);
  else scan.prose.push(line);
}

function scanFence({ 1: lead = '', 2: marks = '', 3: info = '' }: RegExpExecArray, scan: Scan): void {
  const end = endOfFence(marks, scan);
  const text = scan.body.slice(scan.offset, end - 1);
  const block = { info: info.trim().toLowerCase(), text, line: scan.line, indents: [] };
  scan.blocks.push(lead === '' ? block : unindented(block, lead.length));
  skipLineAt(end, scan);
}

/** Where its closing line starts, which is past the body if it has none. */
function endOfFence(marks: string, { body, offset, margin }: Scan): number {
  let found = body.indexOf(marks, offset);
  while (found >= 0) {
    const start = body.lastIndexOf('\n', found) + 1;
    const line = body.slice(start, endOfLine(body, found));
    if (line.search(/\S/) < margin + CODE_INDENT && /^\s*(?:`+|~+)\s*$/.test(line)) return start;
    found = body.indexOf(marks, start + line.length);
  }
  return body.length + 1;
}

function unindented(block: BodyBlock, most: number): BodyBlock {
  const lines = block.text.split('\n');
  const indents = lines.map((line) => Math.min(most, line.search(/[^ ]|$/)));
  return { ...block, indents, text: lines.map((line, index) => line.slice(indents[index])).join('\n') };
}

/** Skips the rest of the comment or `<pre>` that starts on the line just read, if one does. */
function skipHidden(text: string, scan: Scan): void {
  const opener = /^\s*<(!--|pre\b)/i.exec(text)?.[1];
  const closer = opener === '!--' ? /-->/ : /<\/pre>/i;
  if (!opener || closer.test(text)) return;
  const distance = scan.body.slice(scan.offset).search(closer);
  skipLineAt(distance < 0 ? scan.body.length : scan.offset + distance, scan);
}

/** Moves on to the line after the one that holds `offset`. */
function skipLineAt(offset: number, scan: Scan): void {
  const next = endOfLine(scan.body, offset) + 1;
  // A payload mostly comes last, and then its lines need no counting.
  if (next < scan.body.length) scan.line += scan.body.slice(scan.offset, next).split('\n').length - 1;
  scan.offset = next;
}

function endOfLine(body: string, offset: number): number {
  const end = body.indexOf('\n', offset);
  return end < 0 ? body.length : end;
}

/** `end` is where its closing line starts. */
function frontMatterOf(body: string): { block: BodyBlock; end: number } | undefined {
  const opening = /^\s*---[^\S\n]*\n/.exec(body)?.[0];
  if (opening === undefined) return undefined;
  const inside = body.slice(opening.length);
  const length = inside.search(/(?<=^|\n)(?:---|\.\.\.)[^\S\n]*(?:\n|$)/);
  const text = inside.slice(0, Math.max(0, length - 1));
  // A body may also open with a rule, and have another further down.
  if (length < 0 || /(?:^|\n)(?:```|~~~)/.test(text)) return undefined;
  const block = { info: 'front matter', text, line: opening.split('\n').length, indents: [] };
  return { block, end: opening.length + length };
}

/** Those of the third level, which an issue form writes. */
export function headingsIn(prose: readonly BodyLine[]): BodyLine[] {
  return prose
    .filter(({ text }) => text.startsWith('### '))
    .map(({ text, line }) => ({ text: text.slice(4).trim(), line }));
}
