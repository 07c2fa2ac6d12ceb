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
