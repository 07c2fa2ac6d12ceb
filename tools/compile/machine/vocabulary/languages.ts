// Every word that a machine's reader understands is in this folder, by meaning and then by language.

type Language = 'en' | 'zh' | 'ja' | 'es' | 'pt' | 'fr' | 'de' | 'it';

/** Under `other` stand signs, and words of further languages that must not pass for names. */
export type Words = Readonly<Partial<Record<Language | 'other', RegExp>>>;

/** `\b` knows no accents, and Chinese and Japanese have no gaps between words. */
const EDGE = String.raw`(?:(?<![\wÀ-ɏ])|(?![\wÀ-ɏ]))`;

export function choiceOf(words: Words): string {
  return `(?:${Object.values(words)
    .map(({ source }) => source)
    .join('|')})`;
}

/** Matches a text that is one of the words. */
export function whole(words: Words): RegExp {
  return new RegExp(`^${choiceOf(words)}$`, 'i');
}

/** Matches a text that starts with one of the words. */
export function opening(words: Words): RegExp {
  return new RegExp(`^${choiceOf(words)}${EDGE}`, 'i');
}

/** Matches a text that has one of the words. */
export function anywhere(words: Words): RegExp {
  return new RegExp(`${EDGE}${choiceOf(words)}${EDGE}`, 'i');
}
