import { isCode, type Phrase } from '../cells/phrase.js';
import { wordsIn } from './grammar.js';
import {
  ANY,
  ARROW,
  NAME_OPENING,
  NON_TERMINAL,
  NOTHING,
  SAME,
  SENTENCE,
  STAND_IN,
  TERMINAL,
} from './vocabulary/states.js';

export type Style = 'upper' | 'capitalised' | 'lower' | 'uncased' | 'numeric';

/** How one table writes its states: the only evidence there is when no `states` table lists them. */
export interface Spelling {
  /** Words that are states beyond doubt, even if they also have a meaning in the grammar. */
  readonly certain: ReadonlySet<string>;
  readonly usesCodeSpans: boolean;
  readonly style?: Style;
  readonly hasSpacedNames: boolean;
  readonly afterSlash: ReadonlySet<string>;
}

const NAME = /^[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_.:+#'’ -]*[\p{L}\p{M}\p{N}_+#'])?$/u;
/** `Failed(reason)` is how some languages write a state with data. */
const CALL = /\w\(\);?$|^(?:[a-z_]\w*|[\w.:]+[.:][a-z_]\w*)\(.*\);?$/;
const MOST_WORDS = 4;

export function styleOf(word: string): Style {
  if (/\p{Lo}/u.test(word)) return 'uncased';
  if (!/\p{L}/u.test(word)) return 'numeric';
  if (!/\p{Ll}/u.test(word)) return 'upper';
  return /^\P{L}*\p{Lu}/u.test(word) ? 'capitalised' : 'lower';
}

function isGrammar(word: string): boolean {
  return [ANY, NON_TERMINAL, SAME, NOTHING, TERMINAL, STAND_IN].some((pattern) => pattern.test(word));
}

interface Sides {
  readonly sources: ReadonlySet<string>;
  readonly targets: ReadonlySet<string>;
}

export function learnSpelling(
  sources: readonly Phrase[],
  targets: readonly Phrase[],
  inCode: readonly Phrase[],
): Spelling {
  const [from, to] = [sources.flatMap(wordsIn), targets.flatMap(wordsIn)];
  const sides: Sides = { sources: textsOf(from), targets: textsOf(to) };
  const words = [...from, ...to];
  const coded = codedNames(textsOf(words.filter(isCode)), sides);
  const bare = [...textsOf(words.filter((word) => !isCode(word)))].filter(
    (word) => !coded.has(word) && NAME.test(word),
  );
  const ordinary = bare.filter((word) => !isGrammar(word));
  const usesCodeSpans = coded.size > 0 && coded.size >= ordinary.length;
  const style = commonStyle(ordinary);
  const used = usesCodeSpans ? [] : bare.filter((word) => isUsedAsState(word, sides, style));
  // A table may write only its targets as code spans, and a list may put a whole move in one.
  const exempt = textsOf([...(from.some(isCode) ? [] : from), ...inCode.flatMap(wordsIn)]);
  const setOff = usesCodeSpans ? ordinary.filter((word) => !word.includes(' ') && exempt.has(word)) : [];
  return {
    certain: new Set([...coded, ...used, ...setOff]),
    usesCodeSpans,
    style,
    afterSlash: new Set([...sources, ...targets].flatMap(({ mask }) => mask.match(/(?<=\w\/)\w+/g) ?? [])),
    hasSpacedNames: used.some((word) => word.includes(' ')),
  };
}

function textsOf(phrases: readonly Phrase[]): Set<string> {
  return new Set(phrases.map(({ text }) => text));
}

/** `a/b` beside `a` is a list, and an `any` that nothing enters is a wildcard, whatever the backticks say. */
function codedNames(spans: ReadonlySet<string>, { sources, targets }: Sides): Set<string> {
  const isList = (span: string): boolean =>
    span.includes('/') && span.split('/').some((part) => spans.has(part.trim()));
  const isWildcard = (span: string): boolean => /^(?:any|all)$/i.test(span) && !targets.has(span);
  const isCall = (span: string): boolean => CALL.test(span) && !(sources.has(span) && targets.has(span));
  return new Set(
    [...spans].filter((span) => isPlainCode(span) && !isList(span) && !isWildcard(span) && !isCall(span)),
  );
}

function isUsedAsState(word: string, { sources, targets }: Sides, style: Style | undefined): boolean {
  const isOnBothSides = sources.has(word) && targets.has(word);
  if (!isGrammar(word)) return isOnBothSides && word.split(' ').length <= MOST_WORDS;
  const isAlwaysGrammar =
    word.includes(' ') || [ANY, NON_TERMINAL, SAME].some((pattern) => pattern.test(word));
  if (isAlwaysGrammar || styleOf(word) !== style) return false;
  // Nobody writes a marker in capitals among names in capitals, and "Initial" is a name as often as not.
  const isStartingName = (style === 'upper' && NOTHING.test(word)) || /^initial$/i.test(word);
  return isOnBothSides || (isStartingName && sources.has(word));
}

function commonStyle(words: readonly string[]): Style | undefined {
  const all = words.map(styleOf);
  const styles = all.some((style) => style !== 'numeric') ? all.filter((style) => style !== 'numeric') : all;
  return [...new Set(styles)].find(
    (style) => styles.filter((other) => other === style).length * 3 >= styles.length * 2,
  );
}

/** A code span names one state, unless it holds a list, a move, a pattern or a marker. */
function isPlainCode(text: string): boolean {
  return (
    /[\p{L}\p{N}\p{So}]/u.test(text) && !/, | or |\||^\*|\*$|^\(.*\)$|^n\/a$/i.test(text) && !ARROW.test(text)
  );
}

/** Why a word that is not certain cannot be taken for a state, if it cannot. */
export function doubtAbout(word: string, inCode: boolean, spelling: Spelling): string | undefined {
  if (inCode)
    return CALL.test(word) ? 'looks like a call, and not like a state' : 'may stand for several states';
  if (STAND_IN.test(word)) return 'stands for states without naming them';
  if (!NAME.test(word) || !isShortName(word, spelling)) return 'is not the name of a state';
  if (isShortened(word, spelling)) return 'looks like the end of a longer name';
  if (spelling.usesCodeSpans) return 'is a bare word, where the other states are code spans';
  return isWrittenAlike(word, spelling.style) ? undefined : 'is not written like the other states';
}

/** The DOWN of "MOVING_UP/DOWN". */
function isShortened(word: string, { certain, afterSlash }: Spelling): boolean {
  return (
    afterSlash.has(word) &&
    [...certain].some((name) => name.endsWith(`_${word}`) || name.endsWith(`-${word}`))
  );
}

function isShortName(word: string, { hasSpacedNames }: Spelling): boolean {
  const words = word.split(' ');
  if (words.length === 1) return true;
  if (words.length > MOST_WORDS || SENTENCE.test(word)) return false;
  const isTitle = words.every((part) => /^[\p{Lu}\p{N}]|^(?:to|for|of|in|on)$/u.test(part));
  return isTitle || NAME_OPENING.test(word) || (hasSpacedNames && !/^(?:no|to|from)\b/i.test(word));
}

export function isWrittenAlike(word: string, style: Style | undefined): boolean {
  const own = styleOf(word);
  return style === undefined || own === style || (own === 'upper' && style === 'capitalised');
}
