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
  const lines = body.split('\n');
  const front = frontMatterOf(lines);
  const scan: Scan = { blocks: front ? [front.block] : [], prose: [], margin: 0 };
  let row = front ? front.end + 1 : 0;
  while (row < lines.length) row = (lines[row] === '' ? row : scanRow(lines, row, scan)) + 1;
  return scan;
}

interface Scan {
  readonly blocks: BodyBlock[];
  readonly prose: BodyLine[];
  /** Where the text of the open list item starts. */
  margin: number;
}

/** Returns the last row of what starts on this one. */
function scanRow(lines: readonly string[], row: number, scan: Scan): number {
  const text = lines[row] ?? '';
  const indent = text.search(/\S/);
  if (indent < 0) return row;
  if (indent < scan.margin + CODE_INDENT) {
    scan.margin = LIST_ITEM.exec(text)?.[0].length ?? Math.min(scan.margin, indent);
    const opening = FENCE.exec(text);
    if (opening) return scanFence(lines, row, opening, scan);
    if (NOT_PROSE.test(text)) return endOfHidden(lines, row);
  } else if (!continuesItem(row, scan)) return row;
  scan.prose.push({ text, line: row + 1 });
  return row;
}

/** Indented code cannot interrupt the text of a list item. */
function continuesItem(row: number, { margin, prose }: Scan): boolean {
  return margin > 0 && prose.at(-1)?.line === row;
}

/** Those of the third level, which an issue form writes. */
export function headingsIn(prose: readonly BodyLine[]): BodyLine[] {
  return prose.flatMap(({ text, line }) =>
    text.startsWith('### ') ? { text: text.slice(4).trim(), line } : [],
  );
}

function findRow(lines: readonly string[], from: number, test: (line: string) => boolean): number {
  let row = from;
  while (row < lines.length && !test(lines[row] ?? '')) row += 1;
  return row;
}

function frontMatterOf(lines: readonly string[]): { block: BodyBlock; end: number } | undefined {
  const start = lines.findIndex((line) => line.trim() !== '');
  if (lines[start]?.trim() !== '---') return undefined;
  const end = findRow(lines, start + 1, (line) => /^(?:---|\.\.\.)\s*$/.test(line));
  const inside = lines.slice(start + 1, end);
  // A body may also open with a rule, and have another further down.
  if (end === lines.length || inside.some((line) => /^(?:```|~~~)/.test(line))) return undefined;
  return { block: { info: 'front matter', text: inside.join('\n'), line: start + 2, indents: [] }, end };
}

function scanFence(lines: readonly string[], row: number, opening: RegExpExecArray, scan: Scan): number {
  const marks = opening[2] ?? '';
  const end = findRow(lines, row + 1, (line) => line.includes(marks) && closes(line, marks, scan.margin));
  scan.blocks.push(fencedBlock(opening, lines.slice(row + 1, end), row + 2));
  return end;
}

function closes(line: string, marks: string, margin: number): boolean {
  return line.search(/\S/) < margin + CODE_INDENT && line.trim().replaceAll(marks.charAt(0), '') === '';
}

function fencedBlock(
  { 1: lead = '', 3: info = '' }: RegExpExecArray,
  inside: readonly string[],
  line: number,
): BodyBlock {
  const indents = lead === '' ? [] : inside.map((text) => Math.min(lead.length, text.search(/[^ ]|$/)));
  const text = (lead === '' ? inside : inside.map((text, index) => text.slice(indents[index]))).join('\n');
  return { info: info.trim().toLowerCase(), text, line, indents };
}

/** The last row of the comment or `<pre>` that starts on this row, or else the row itself. */
function endOfHidden(lines: readonly string[], row: number): number {
  const opener = /^\s*<(!--|pre\b)/i.exec(lines[row] ?? '')?.[1];
  if (!opener) return row;
  return findRow(lines, row, (line) => line.toLowerCase().includes(opener === '!--' ? '-->' : '</pre>'));
}
