import { nearest } from '../diagnostics/wording.js';

// A quick look at a page's text, which spares most pages their parse. It may say yes in vain, but never no.

export const VISIBILITY_KEY = /corpus[-_ ]?visible/i;

/** The start of a comment in HTML, MDX or a template, or of a link definition that serves as one, and its first word. */
export const COMMENT_OPENING =
  /(?:<!--+|\{\s*\/\*+|\{#|\]: (?:#|<>) [("'])[\s>]*\/?[\s>]*(\p{L}+)(?![\p{L}-]|\.\w)/gu;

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
