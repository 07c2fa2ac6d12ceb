import type { BodyLine } from '../payload/blocks.js';

export const LIST_ITEM = /^\s*(?:[-+*]|\d+[.)])\s+/;

const HEADING = /^#{1,6}(?= )/;
const BOLD_LINE = /^\*\*[^*]+\*\*:?\s*$/;
const ENDS_IN_A_COLON = /:[*_\s]*$/;
/** A line in bold is a title below every heading. */
const LEVEL_OF_BOLD = 7;

/** Joins each line that was wrapped by hand to the one before it, so that no sentence is cut in two. */
export function unwrap(prose: readonly BodyLine[]): BodyLine[] {
  const joined: BodyLine[] = [];
  for (const [index, next] of prose.entries()) {
    const last = joined.at(-1);
    if (last && prose[index - 1]?.line === next.line - 1 && continues(last.text, next.text))
      joined[joined.length - 1] = { line: last.line, text: `${last.text.trimEnd()} ${next.text.trim()}` };
    else joined.push(next);
  }
  return joined;
}

/** Parts the lines that stand beneath a matching title from all others. A line that ends in a colon is the title of its list. */
export function splitAt(
  title: RegExp,
  prose: readonly BodyLine[],
): { beneath: BodyLine[]; others: BodyLine[] } {
  const [beneath, others]: [BodyLine[], BodyLine[]] = [[], []];
  let opener: BodyLine | undefined;
  for (const line of prose) {
    if (opener && !isBeneath(opener, line)) opener = undefined;
    (opener ? beneath : others).push(line);
    if (!opener && isTitle(line.text) && title.test(line.text)) opener = line;
  }
  return { beneath, others };
}

function continues(before: string, text: string): boolean {
  if (LIST_ITEM.test(text) || levelOf(text) || levelOf(before)) return false;
  return /^\s/.test(text) || (!LIST_ITEM.test(before) && !/^[*_]*[\p{Lu}|]/u.test(text));
}

function isTitle(text: string): boolean {
  return levelOf(text) !== undefined || ENDS_IN_A_COLON.test(text);
}

function isBeneath(opener: BodyLine, { text }: BodyLine): boolean {
  const level = levelOf(opener.text);
  if (level) return (levelOf(text) ?? Number.POSITIVE_INFINITY) > level;
  const isIndented = text.search(/\S/) > opener.text.search(/\S/);
  return isIndented || (LIST_ITEM.test(text) && !LIST_ITEM.test(opener.text));
}

function levelOf(text: string): number | undefined {
  return HEADING.exec(text)?.[0].length ?? (BOLD_LINE.test(text) ? LEVEL_OF_BOLD : undefined);
}
