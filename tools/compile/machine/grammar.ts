import {
  bareName,
  codeSpans,
  hasCode,
  isCode,
  type Phrase,
  slice,
  split,
  splitNote,
  unmasked,
} from '../cells/phrase.js';
import { listedIn } from './listing.js';
import {
  ANY,
  ARROW,
  BACKWARD_ARROW,
  ELSEWHERE,
  EXCEPT,
  NON,
  NON_TERMINAL,
  NOTHING,
  SAME,
  STAND_IN,
  STATE_NOUN,
  TERMINAL,
} from './vocabulary/states.js';
import { REFUSAL, RETRACTION } from './vocabulary/verdicts.js';

/** One item of a state cell. Every layout reads its cells through this grammar. */
export type Term =
  /** `written` is other than the name where an alias stands for it. */
  | { readonly type: 'state'; readonly name: string; readonly written: Phrase }
  /** Shaped like a name; whether it is one depends on the rest of the table. */
  | { readonly type: 'word'; readonly name: string; readonly written: Phrase; readonly isCode: boolean }
  | Wildcard
  | { readonly type: 'nothing'; readonly hintsTerminal?: boolean }
  | { readonly type: 'terminal' | 'same' }
  | { readonly type: 'prose'; readonly text: string };

export interface Wildcard {
  readonly type: 'wildcard';
  readonly text: string;
  readonly written: Phrase;
  /** Empty for all states; else `terminal`, `non-terminal` or a group. */
  readonly group: string;
  /** For a group such as "non-done", the state or group that it leaves out. */
  readonly outside?: Phrase;
  readonly except: readonly Term[];
}

/** The states that a phrase is already known to mean. Knowledge outranks the grammar. */
export type Lexicon = (phrase: Phrase) => readonly string[] | undefined;

const LEADING_ARROW = new RegExp(`^(?:${ARROW.source})\\s*`);
const GLOSSED_NOTHING = /^(?:[Nn]one|N\/A)(?:[.:]|\s[-–—])\s(?!.*\b(?:unless|except|but)\b)/;
const DEEPEST_PARENTHESES = 4;

export function readTerms(phrase: Phrase, lexicon: Lexicon, depth = 0): Term[] {
  const { subject } = splitNote(phrase);
  const whole = lookUp(phrase, lexicon);
  if (whole) return whole;
  if (depth > DEEPEST_PARENTHESES) return [prose(phrase)];
  if (phrase.text === '' || (GLOSSED_NOTHING.test(phrase.mask) && !hasCode(phrase)))
    return [{ type: 'nothing' }];
  if (EXCEPT.test(phrase.mask) || NOTHING.test(subject.mask) || lookUp(subject, lexicon))
    return readItem(phrase, lexicon, depth);
  const items = listedIn(phrase);
  return items.length > 0 ? items.flatMap((item) => readItem(item, lexicon, depth)) : [prose(phrase)];
}

/** The words of a cell that could be names, for judging how the table writes its states. */
export function wordsIn(phrase: Phrase): Phrase[] {
  if (EXCEPT.test(phrase.mask) || NOTHING.test(phrase.mask.replace(/^\p{L}+$/u, ''))) return [];
  return listedIn(phrase)
    .map((item) => bareName(splitNote(withoutArrow(item)).subject))
    .filter((word) => isCode(word) || (!hasCode(word) && /^[\p{L}\p{N}_]/u.test(word.text)));
}

function lookUp(phrase: Phrase, lexicon: Lexicon): Term[] | undefined {
  const names = lexicon(phrase);
  if (!names) return undefined;
  return names.length > 0
    ? names.map((name) => ({ type: 'state', name, written: phrase }))
    : [{ type: 'nothing' }];
}

function prose({ text }: Phrase): Term {
  return { type: 'prose', text };
}

function withoutArrow(item: Phrase): Phrase {
  const arrow = LEADING_ARROW.exec(item.mask)?.[0] ?? '';
  return BACKWARD_ARROW.test(arrow) ? item : slice(item, arrow.length);
}

function readItem(item: Phrase, lexicon: Lexicon, depth: number): Term[] {
  const known = lookUp(item, lexicon);
  if (known) return known;
  // A code span round a whole parenthesis, as in `(initial)`, makes no name of it.
  const isMarker = isCode(item) && /^\(.*\)$/.test(item.text);
  const { subject: written, note } = splitNote(isMarker ? unmasked(item) : withoutArrow(item));
  const subject = bareName(written);
  if (note && subject.text === '') return readParenthesis(note, lexicon, depth);
  const isQualified = note !== undefined && (note.text === '' || qualifies(note));
  const named = isQualified ? undefined : lookUp(subject, lexicon);
  if (named) return named;
  if (isWildcard(item)) return [readWildcard(item, lexicon, depth)];
  return [isQualified ? prose(item) : readSubject(subject, note)];
}

/** "(not allowed)" and "(except `x`)" take back what the name before them says, and "(or `x`)" adds to it. */
function qualifies({ text, mask }: Phrase): boolean {
  const adds = /^(?:or|also|and)\s+\S+(?:\s+(?:if|when)\b.*)?$/i.test(mask);
  return adds || REFUSAL.exec(text)?.[0] === text || RETRACTION.test(text) || EXCEPT.exec(mask)?.index === 0;
}

function readSubject(subject: Phrase, note: Phrase | undefined): Term {
  const hasLetters = /[\p{L}\p{N}]/u.test(subject.text) && !/^n\/a$/i.test(subject.text);
  if (NOTHING.test(hasLetters ? subject.mask : subject.text))
    return { type: 'nothing', hintsTerminal: hintsTerminal(note) };
  if (isCode(subject)) return { type: 'word', name: subject.text, written: subject, isCode: true };
  if (hasCode(subject) || subject.text === '') return prose(subject);
  if (TERMINAL.test(subject.text)) return { type: 'terminal' };
  return SAME.test(subject.text)
    ? { type: 'same' }
    : { type: 'word', name: subject.text, written: subject, isCode: false };
}

function hintsTerminal(note: Phrase | undefined): boolean {
  return /^(?:terminal|final)\b/i.test(note?.text ?? '');
}

/** A parenthesis is no state, but "(any)", "(unchanged)" and "(previous state)" still say something. */
function readParenthesis(note: Phrase, lexicon: Lexicon, depth: number): Term[] {
  if (isWildcard(note)) return [readWildcard(note, lexicon, depth)];
  if (SAME.test(note.mask)) return [{ type: 'same' }];
  const pointsAtStates = ELSEWHERE.test(note.mask) || namesStates(note, lexicon);
  const isElsewhere = pointsAtStates && !/^no\b/i.test(note.mask) && !hintsTerminal(note);
  return [
    isElsewhere
      ? { type: 'prose', text: `(${note.text})` }
      : { type: 'nothing', hintsTerminal: hintsTerminal(note) },
  ];
}

function namesStates(note: Phrase, lexicon: Lexicon): boolean {
  const items = listedIn(note);
  const isList = items.length > 1 && items.every((item) => lexicon(item) !== undefined);
  return (
    isList || /\bstates$/i.test(note.mask) || codeSpans(note).some((span) => lexicon(span) !== undefined)
  );
}

function isWildcard({ text, mask }: Phrase): boolean {
  return ANY.test(text.startsWith('*') ? text : mask) || NON_TERMINAL.test(mask);
}

function readWildcard(phrase: Phrase, lexicon: Lexicon, depth: number): Term {
  const exception = EXCEPT.exec(phrase.mask);
  const head = phrase.text.slice(0, exception?.index);
  const group = head
    .replace(ANY, '')
    .replace(/[()]/g, '')
    .replace(STATE_NOUN, '')
    .trim()
    .replace(/^(?:of )?the /i, '');
  if (group !== '' && STAND_IN.test(group) && !TERMINAL.test(group)) return prose(phrase);
  const end = exception?.[1] && phrase.mask.endsWith(')') ? phrase.text.length - 1 : undefined;
  const listed = exception && slice(phrase, exception.index + exception[0].length, end);
  const except = listed ? readExceptions(listed, lexicon, depth + 1) : [];
  const wildcard = { type: 'wildcard', text: phrase.text, written: phrase } as const;
  if (!NON.test(group) || NON_TERMINAL.test(group))
    return { ...wildcard, group: canonicalGroup(group), except };
  const name = group.replace(NON, '');
  const start = head.indexOf(group) + group.length - name.length;
  return { ...wildcard, group, outside: slice(phrase, start, start + name.length), except };
}

function canonicalGroup(group: string): string {
  if (NON_TERMINAL.exec(group)?.[0] === group) return 'non-terminal';
  return /^(?:terminal|final)$/i.test(group) ? 'terminal' : group;
}

function readExceptions(listed: Phrase, lexicon: Lexicon, depth: number): Term[] {
  const items = split(listed, /\sand\s/i).flatMap((part) => listedIn(part));
  if (items.length === 0) return [prose(listed)];
  return items.flatMap((item): Term[] => {
    const group = /^(?:the |a )?(?:(terminal|final)(?: states?| ones)?|(.+) states)$/i.exec(item.mask);
    if (!group || lexicon(item)) return readTerms(item, lexicon, depth);
    const name = group[1] ?? item.text.replace(/^(?:the |a )| states$/gi, '');
    return [{ type: 'wildcard', text: item.text, written: item, group: canonicalGroup(name), except: [] }];
  });
}
