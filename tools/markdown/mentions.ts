import { nearest } from '../diagnostics/wording.js';

// A quick look at a page's text, which spares most pages their parse. It may say yes in vain, but never no.

export const VISIBILITY_KEY = /corpus[-_ ]?visible/i;

const COMMENT_SIGNS = [
  // HTML, also after an editor has made a dash of its hyphens.
  '<! ?[-–—]+',
  // MDX or Hugo, also after a formatter has taken the stars for emphasis.
  String.raw`\{[<%]?\s*\/(?:\\?\*|[_/])+`,
  String.raw`^\/\*+(?= )`,
  // Jinja, Liquid and Obsidian.
  String.raw`\{#-?|\{%-? *comment *-?%\}|^%%`,
  // A link definition that serves as a comment.
  `\\]: (?:#|<>) [("']`,
];

/** The start of a comment in any form, whether or not that form is read, and its first word. */
export const COMMENT_OPENING = new RegExp(
  String.raw`(?:${COMMENT_SIGNS.join('|')})[\s>*]*(?:\/[\s>]*)?(\p{L}+)(?![\p{L}-]|\.\w)`,
  'gmu',
);

export function isOurWord(word: string): boolean {
  return /^norma(?:rk|tive)$/i.test(word);
}

export function isMisspelling(word: string): boolean {
  return nearest(word, ['normark']) !== undefined && !/^(?:remark|normal)$/i.test(word);
}

export function mayHaveComments(text: string): boolean {
  for (const [, word = ''] of text.matchAll(COMMENT_OPENING))
    if (isOurWord(word) || isMisspelling(word)) return true;
  return false;
}

/** Whether a page that nothing else asks for has to be read. */
export function mayAddressNormark(text: string): boolean {
  return mayHaveComments(text) || VISIBILITY_KEY.test(text);
}
