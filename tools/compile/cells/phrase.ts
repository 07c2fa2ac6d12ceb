import type { Span } from '../../diagnostics/diagnostic.js';
import type { Cell } from '../../markdown/document.js';
import { spanIn } from '../../markdown/text-runs.js';
import { escapePattern } from '../names.js';

/**
 * Cell text that remembers its code spans. `mask` is as long as `text`, with each character of a code span
 * hidden, so that a pattern run on it never takes a comma or an "or" inside code for grammar.
 */
export interface Phrase {
  readonly text: string;
  readonly mask: string;
  /** Where it starts in the text of its cell. */
  readonly start: number;
}

export const CODE = '\ue000';
const ONLY_CODE = new RegExp(`^${CODE}+$`);
const CODE_SPANS = new RegExp(`${CODE}+`, 'g');
const BETWEEN_SPANS = new RegExp(`(?<=${CODE})\\s+(?=${CODE})`);
/** Between bare words, "and" may be part of a name, as in "Pick and pack". */
const SEPARATOR = /(?:[,;/|\n、，；]|(?<!\S)or(?!\S)|(?<=[,\ue000]\s)(?:and|&)(?=\s))/i;
const QUOTED = /^(?:"[^"]*"|'[^']*'|“[^“”]*”|‘[^‘’]*’|「[^「」]*」)$/;

export function phraseOf({ text, code = [] }: Pick<Cell, 'text' | 'code'>): Phrase {
  let mask = '';
  for (const [start, end] of code) {
    if (start >= mask.length) mask += text.slice(mask.length, start) + CODE.repeat(end - start);
  }
  return { text, mask: mask + text.slice(mask.length), start: 0 };
}

/** Where a phrase of `cell` is written, without backticks or other marks round it. */
export function spanOfPhrase(cell: Cell, { start, text }: Phrase = phraseOf(cell)): Span {
  return spanIn(cell, [start, start + text.length]);
}

/** What a finding about a phrase underlines: the phrase, or the cell with its marks if it holds nothing else. */
export function underlineOf(cell: Cell, phrase: Phrase): Span {
  return phrase.text === cell.text ? cell : spanOfPhrase(cell, phrase);
}

/** The same words, as if they were in no code span. */
export function unmasked(phrase: Phrase): Phrase {
  return { ...phrase, mask: phrase.text };
}

/** A trimmed part; padding inside a code span goes too. */
export function slice(phrase: Phrase, start: number, end = phrase.text.length): Phrase {
  const { text, mask } = phrase;
  const part = text.slice(start, end);
  const from = start + part.length - part.trimStart().length;
  const to = Math.max(from, start + part.trimEnd().length);
  return { text: text.slice(from, to), mask: mask.slice(from, to), start: phrase.start + from };
}

export function isCode({ mask }: Phrase): boolean {
  return ONLY_CODE.test(mask);
}

export function hasCode({ mask }: Phrase): boolean {
  return mask.includes(CODE);
}

export function codeSpans(phrase: Phrase): Phrase[] {
  return Array.from(phrase.mask.matchAll(CODE_SPANS), (span) =>
    slice(phrase, span.index, span.index + span[0].length),
  );
}

/** The mask with everything in parentheses hidden as well. */
export function outsideParentheses(mask: string): string {
  if (!/[(（]/.test(mask)) return mask;
  let depth = 0;
  return mask.replace(/[\s\S]/g, (character) => {
    if (character === '(' || character === '（') depth += 1;
    const shown = depth > 0 ? '\ue001' : character;
    if ((character === ')' || character === '）') && depth > 0) depth -= 1;
    return shown;
  });
}

/** Splits wherever `separator` matches in `pattern`, which by default leaves out code spans and parentheses. */
export function split(
  phrase: Phrase,
  separator: RegExp,
  pattern = outsideParentheses(phrase.mask),
): Phrase[] {
  const parts: Phrase[] = [];
  let start = 0;
  for (const match of pattern.matchAll(new RegExp(separator, `g${separator.flags}`))) {
    parts.push(slice(phrase, start, match.index));
    start = match.index + match[0].length;
  }
  return [...parts, slice(phrase, start)];
}

/** The items of a list written with commas, slashes, "or" or line breaks. */
export function itemsOf(phrase: Phrase, separator = SEPARATOR): Phrase[] {
  return split(phrase, separator)
    .flatMap((part) => split(part, BETWEEN_SPANS))
    .filter(({ text }) => text !== '');
}

/** Parts a phrase from the parenthesis that ends it, if one does. */
export function splitNote(phrase: Phrase): { subject: Phrase; note?: Phrase } {
  const start = /[)）]$/.test(phrase.mask)
    ? outsideParentheses(phrase.mask).search(/(?<!\ue001)\ue001+$/)
    : -1;
  if (start < 0) return { subject: phrase };
  return { subject: slice(phrase, 0, start), note: slice(phrase, start + 1, phrase.text.length - 1) };
}

/** A key or a value without its quotation marks, even where they stand inside a code span. */
export function bareName(phrase: Phrase): Phrase {
  return phrase.text.length > 2 && QUOTED.test(phrase.text)
    ? slice(phrase, 1, phrase.text.length - 1)
    : phrase;
}

export function unquote(phrase: Phrase): Phrase {
  return QUOTED.test(phrase.mask) ? slice(phrase, 1, phrase.text.length - 1) : phrase;
}

/** Each place where one of these stands in a phrase, and is no part of a longer name. */
export function findWords(phrase: Phrase, words: readonly string[]): Phrase[] {
  const choices = words.filter((word) => word !== '').sort((left, right) => right.length - left.length);
  if (choices.length === 0) return [];
  const pattern = String.raw`(?<![\p{L}\p{N}_])(?:${choices.map(escapePattern).join('|')})(?![\p{L}\p{N}_])`;
  return Array.from(phrase.text.matchAll(new RegExp(pattern, 'gu')), ({ 0: word, index }) =>
    slice(phrase, index, index + word.length),
  );
}
