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
  const blocks: BodyBlock[] = front ? [front.block] : [];
  const prose: BodyLine[] = [];
  let margin = 0;
  for (let row = front ? front.end + 1 : 0; row < lines.length; row += 1) {
    const line = lines[row] ?? '';
    const indent = line.search(/\S/);
    if (indent < 0 || indent >= margin + CODE_INDENT) {
      prose.push(...continuedItem({ text: line, line: row + 1 }, prose.at(-1), margin));
      continue;
    }
    margin = LIST_ITEM.exec(line)?.[0].length ?? Math.min(margin, indent);
    const fence = fenceAt(lines, row, margin);
    if (fence) blocks.push(fence.block);
    else if (!NOT_PROSE.test(line)) prose.push({ text: line, line: row + 1 });
    row = fence?.end ?? endOfHidden(lines, row);
  }
  return { blocks, prose };
}

/** Those of the third level, which an issue form writes. */
export function headingsIn(prose: readonly BodyLine[]): BodyLine[] {
  return prose.flatMap(({ text, line }) =>
    text.startsWith('### ') ? { text: text.slice(4).trim(), line } : [],
  );
}

/** Indented code cannot interrupt the text of a list item. */
function continuedItem(next: BodyLine, last: BodyLine | undefined, margin: number): BodyLine[] {
  return margin > 0 && last?.line === next.line - 1 && next.text.trim() !== '' ? [next] : [];
}

function findRow(lines: readonly string[], from: number, test: (line: string) => boolean): number {
  let row = from;
  while (row < lines.length && !test(lines[row] ?? '')) row += 1;
  return row;
}

function frontMatterOf(lines: readonly string[]): { block: BodyBlock; end: number } | undefined {
  const start = findRow(lines, 0, (line) => line.trim() !== '');
  if (lines[start]?.trim() !== '---') return undefined;
  const end = findRow(lines, start + 1, (line) => /^(?:---|\.\.\.)\s*$/.test(line));
  const inside = lines.slice(start + 1, end);
  // A body may also open with a rule, and have another further down.
  if (end === lines.length || inside.some((line) => /^(?:```|~~~)/.test(line))) return undefined;
  return { block: { info: 'front matter', text: inside.join('\n'), line: start + 2, indents: [] }, end };
}

function fenceAt(
  lines: readonly string[],
  row: number,
  margin: number,
): { block: BodyBlock; end: number } | undefined {
  const [, lead = '', marks, info = ''] = FENCE.exec(lines[row] ?? '') ?? [];
  if (!marks) return undefined;
  const closes = (line: string): boolean =>
    line.includes(marks) &&
    line.search(/\S/) < margin + CODE_INDENT &&
    line.trim().replaceAll(marks.charAt(0), '') === '';
  const end = findRow(lines, row + 1, closes);
  const inside = lines.slice(row + 1, end);
  const indents = lead === '' ? [] : inside.map((line) => Math.min(lead.length, line.search(/[^ ]|$/)));
  const text = (lead === '' ? inside : inside.map((line, index) => line.slice(indents[index]))).join('\n');
  return { block: { info: info.trim().toLowerCase(), text, line: row + 2, indents }, end };
}

/** The last row of the comment or `<pre>` that starts on this row, or else the row itself. */
function endOfHidden(lines: readonly string[], row: number): number {
  const opener = /^\s*<(!--|pre\b)/i.exec(lines[row] ?? '')?.[1];
  if (!opener) return row;
  return findRow(lines, row, (line) => line.toLowerCase().includes(opener === '!--' ? '-->' : '</pre>'));
}
