/** A run of lines that probably starts a top-level block, and ends where the next one starts. */
export interface Chunk {
  readonly text: string;
  readonly offset: number;
  readonly line: number;
}

/** After a blank line, anything at the margin but a list marker closes every open list and quote. */
const CHUNK_START = /^(?![-+*](?:\s|$)|\d{1,9}[.)](?:\s|$))\S/;
const BLANK = /^[ \t]*$/;

/** Calls back for each line, saying whether it probably stands inside a fence, a comment or front matter. */
export function scanLines(
  text: string,
  visit: (line: string, row: number, isVerbatim: boolean) => void,
): void {
  let closer: RegExp | undefined;
  for (const [row, line] of text.split('\n').entries()) {
    visit(line, row, closer !== undefined);
    if (!closer) closer = row === 0 && /^---[ \t]*$/.test(line) ? /^---[ \t]*$/ : closerOf(line);
    else if (closer.test(line)) closer = undefined;
  }
}

function closerOf(line: string): RegExp | undefined {
  const fence = /^\s*(?:(?:[-+*]|\d+[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
  if (fence) return new RegExp(`^\\s*${fence[0]}{${fence.length},}\\s*$`);
  if (/^\s*<!--/.test(line)) return line.includes('-->') ? undefined : /-->/;
  const rawEnd = /<\/(?:pre|script|style|textarea)>/i;
  return /^\s*<(?:pre|script|style|textarea)\b/i.test(line) && !rawEnd.test(line) ? rawEnd : undefined;
}

/** A guess that is cheap and usually right. The parser confirms each boundary before anything relies on it. */
export function splitChunks(text: string): Chunk[] {
  const starts = [{ offset: 0, line: 1 }];
  let offset = 0;
  let followsBlank = false;
  scanLines(text, (line, row, isVerbatim) => {
    if (followsBlank && !isVerbatim && CHUNK_START.test(line)) starts.push({ offset, line: row + 1 });
    followsBlank = BLANK.test(line);
    offset += line.length + 1;
  });
  return starts.map((start, index) => ({
    ...start,
    text: text.slice(start.offset, starts[index + 1]?.offset),
  }));
}
