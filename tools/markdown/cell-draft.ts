import type { Range } from '../data/source.js';
import type { Alteration, CellLink, TextRun } from './document.js';
import { ATTRIBUTE_LIST, SHORTCODE } from './site-markup.js';

/** A cell while it is being read. */
export interface Draft {
  text: string;
  code: Range[];
  links: CellLink[];
  runs: TextRun[];
  /** Where each link, image, code span and emphasis ends. */
  ends: number[];
  /** Where an open `<code>` tag began. */
  codeStart?: number;
  alteration?: Alteration;
}

const WIKI_LINK = String.raw`(?<![\w[\]])(?<opening>!?\[\[(?:[^[\]|\n]+\|)?)[\p{L}#][^[\]",\n]*\]\]`;
const MARKUP = new RegExp(`${SHORTCODE}|(?<attributes>${ATTRIBUTE_LIST})|${WIKI_LINK}`, 'gu');
/** Each cut moves the rest of the cell. One with more than this is refused in any case. */
const MOST_CUTS = 100;

/** Takes a site's markup out of the text. Unless a site is sure to show nothing for it, the cell counts as altered. */
export function removeSiteMarkup(draft: Draft): void {
  if (!/\{|\[\[/.test(draft.text)) return;
  const matches = Array.from(draft.text.matchAll(MARKUP));
  if (matches.length > MOST_CUTS) draft.alteration ??= 'markup';
  for (const match of matches.slice(0, MOST_CUTS).reverse()) {
    if (!draft.code.some(([start, end]) => start <= match.index && match.index < end)) remove(draft, match);
  }
}

function remove(
  draft: Draft,
  { 0: markup, index, groups: { attributes, opening } = {} }: RegExpExecArray,
): void {
  const end = index + markup.length;
  const isHidden = attributes !== undefined && (markup.startsWith('{:') || draft.ends.includes(index));
  // On its own, `{a=1}` is more likely a value, and so is the end of `file{.min}`.
  if (attributes && !isHidden && !/(?:^|\s)\{ *[.#]/.test(draft.text.slice(Math.max(0, index - 1), end)))
    return;
  if (!isHidden) draft.alteration ??= 'markup';
  cut(draft, opening ? end - ']]'.length : index, end);
  if (opening) cut(draft, index, index + opening.length);
}

function cut(draft: Draft, start: number, end: number): void {
  const moved = (offset: number): number =>
    offset <= start ? offset : Math.max(start, offset - (end - start));
  const movedRange = ([from, to]: Range): Range => [moved(from), moved(to)];
  draft.text = draft.text.slice(0, start) + draft.text.slice(end);
  draft.code = draft.code.map(movedRange);
  draft.links = draft.links.map(({ range, url }) => ({ range: movedRange(range), url }));
  draft.runs = draft.runs.flatMap(([from, to, line, column, length]): TextRun[] => {
    if (to <= start || from >= end) return [[moved(from), moved(to), line, column, length]];
    const parts: TextRun[] = [
      [from, start, line, column, start - from],
      [start, moved(to), line, column + end - from, to - end],
    ];
    return parts.filter((part) => part[4] > 0);
  });
}
