import { placeOfRange, type Range } from '../data/source.js';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { quote } from '../diagnostics/wording.js';
import { isFence } from './blocks.js';
import { commentIn } from './dialect.js';
import { COMMENT_OPENING, isOurWord } from './mentions.js';
import type { Outline } from './outline.js';
import { type Page, rangeOf } from './position.js';
import type { Tree } from './tree.js';
import { walk } from './walk.js';

/** Every comment for normark that was not read as one, unless it is an example in a fence or a code span. */
export function findMisplaced({ file, text }: Page, tree: Tree, outline: Outline): Finding[] {
  const starts = new Set(outline.comments.map(({ range }) => range[0]));
  const unread = Array.from(text.matchAll(COMMENT_OPENING)).filter(
    ({ 0: opening, 1: word = '', index }) =>
      // `{#normative}` is a heading's id.
      isOurWord(word) && !starts.has(index) && text[index - 1] !== '\\' && !/^\{#\w/.test(opening),
  );
  if (unread.length === 0) return [];
  const examples: Range[] = outline.regions.map(({ content }) => content);
  walk(tree.root, (node) => {
    if (node.type === 'inlineCode' || (node.type === 'code' && isFence(text, node)))
      examples.push(rangeOf(node));
  });
  const misplaced = unread.filter(
    ({ index }) => !examples.some(([start, end]) => start <= index && index < end),
  );
  if (tree.fault && misplaced.length > 0) return [tree.fault];

  const source = { file, text, line: 1, indents: [] };
  return misplaced.map(({ 0: opening, index }) => {
    const place = placeOfRange(source, [index, index + opening.length]);
    return finding(
      'comment-misplaced',
      place,
      'this comment has no effect here',
      helpFor(opening, file, tree),
    );
  });
}

function helpFor(opening: string, file: string, { isMdx }: Tree): string {
  if (/^<!--+[\s>/]*\w/.test(opening) || (isMdx && /^\{\s*\/\*+[\s>/]*\w/.test(opening)))
    return 'it stands in indented code, raw HTML or front matter: move it out or, if it is an example, fence it.';
  return `in this file, write ${quote(commentIn(file, 'normark …'))}.`;
}
