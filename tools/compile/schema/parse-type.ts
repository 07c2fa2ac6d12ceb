import type { Range } from '../../data/source.js';
import { readNumber } from '../cells/values.js';
import type { FieldType } from './definition.js';
import { ANY, LIST_WORD, MAP_WORD, OBJECT } from './type-words.js';
import { orNull, unionOf } from './types.js';

export interface Token {
  readonly text: string;
  readonly range: Range;
}

/** The grammar knows how types are put together, and asks for the meaning of every word. */
export interface Vocabulary {
  /** Takes a word of the document's own, or a link, from the front of the tokens, if one stands there. */
  own(tokens: Token[], isPlural: boolean): FieldType | undefined;
  /** Takes at least one token. */
  builtIn(tokens: Token[], isPlural: boolean): FieldType;
  /** Applies the words in a parenthesis after a type. */
  annotate(type: FieldType, note: Range): FieldType;
  isQualifier(word: string): boolean;
}

interface Parser {
  readonly tokens: Token[];
  readonly vocabulary: Vocabulary;
}

const TOKEN = /"[^"]*"|'[^']*'|“[^”]*”|\[\s*\]|\|\||[=-]>|[\p{L}\p{N}_-]+(?:(?:\.|::)[\p{L}\p{N}_-]+)*|\S/gu;
const CLOSERS = new Map([
  ['<', '>'],
  ['[', ']'],
  ['(', ')'],
]);
const LONGEST_TYPE = 2000;
const DEEPEST_TYPE = 20;

export function tokenize(written: string): Token[] {
  return Array.from(written.matchAll(TOKEN), ({ 0: token, index }) => ({
    text: token.replace(/^\[\s+/, '['),
    range: [index, index + token.length],
  }));
}

/** Undefined unless all of the tokens make one type. */
export function parseType(tokens: Token[], vocabulary: Vocabulary): FieldType | undefined {
  const nestings = tokens.filter(({ text }) => /^(?:[(<[{?*]|\[\]|of|an?|nullable)$/i.test(text));
  if (tokens.length >= LONGEST_TYPE || nestings.length >= DEEPEST_TYPE) return undefined;
  const type = parseUnion({ tokens, vocabulary }, true);
  return tokens.length === 0 ? type : undefined;
}

function take({ tokens }: Parser, ...choices: readonly string[]): boolean {
  return choices.includes(tokens[0]?.text.toLowerCase() ?? '') && tokens.shift() !== undefined;
}

function takeSeparator(parser: Parser, allowsComma: boolean): boolean {
  const hasComma = allowsComma && take(parser, ',');
  return take(parser, '|', '||', 'or', '/') || hasComma;
}

function parseUnion(parser: Parser, allowsComma = false): FieldType | undefined {
  const options: FieldType[] = [];
  do {
    const option = parseTerm(parser, false);
    if (!option) return undefined;
    options.push(option);
  } while (takeSeparator(parser, allowsComma));
  return unionOf(options);
}

function listOf(item: FieldType | undefined): FieldType | undefined {
  return item && { kind: 'list', item };
}

function parseTerm(parser: Parser, isPlural: boolean): FieldType | undefined {
  const own = parser.vocabulary.own(parser.tokens, isPlural);
  if (own) return parseSuffixes(parser, own);
  if (parser.tokens.length > 1 && take(parser, '?', '*', 'nullable')) {
    const type = parseTerm(parser, isPlural);
    return type && orNull(type);
  }
  if (parser.tokens.length > 1 && take(parser, '[]')) return listOf(parseTerm(parser, false));
  if (/^\p{L}/u.test(parser.tokens[1]?.text ?? '') && take(parser, 'a', 'an'))
    return parseTerm(parser, isPlural);
  const atom = parseAtom(parser, isPlural);
  return atom && parseSuffixes(parser, atom);
}

function parseSuffixes(parser: Parser, type: FieldType): FieldType | undefined {
  const { tokens, vocabulary } = parser;
  if (take(parser, '[]', 'array', 'list')) return parseSuffixes(parser, { kind: 'list', item: type });
  if (take(parser, '?')) return parseSuffixes(parser, orNull(type));
  if (tokens[0]?.text !== '(') return type;
  const note = tokens.splice(0, tokens.findIndex(({ text }) => text === ')') + 1);
  const [first, last] = [note[1], note.at(-2)];
  if (!first || !last || note.length < 3) return undefined;
  return parseSuffixes(parser, vocabulary.annotate(type, [first.range[0], last.range[1]]));
}

function parseAtom(parser: Parser, isPlural: boolean): FieldType | undefined {
  if (take(parser, '(')) return closed(parser, ')', parseUnion(parser));
  if (take(parser, '[')) return listOf(closed(parser, ']', parseUnion(parser)));
  if (take(parser, '{')) return closed(parser, '}', parseBraces(parser));
  if (take(parser, '[]')) return listOf(ANY);
  if (take(parser, '*')) return ANY;
  const [word = '', next = '', third = ''] = parser.tokens.map(({ text }) => text).slice(0, 3);
  const literal = literalOf(word);
  if (literal) return parser.tokens.shift() && literal;
  if (!/^[\p{L}\p{N}]/u.test(word)) return undefined;
  const hasArguments =
    next === 'of' || next === '.' || (CLOSERS.has(next) && !parser.vocabulary.isQualifier(third));
  const parseArguments = hasArguments && genericNamed(isPlural ? word.replace(/s$/, '') : word);
  if (!parseArguments) return parser.vocabulary.builtIn(parser.tokens, isPlural);
  parser.tokens.shift();
  // JSDoc writes `Array.<string>`.
  take(parser, '.');
  const opening = parser.tokens.shift()?.text ?? '';
  return parseArguments(parser, CLOSERS.get(opening));
}

function literalOf(word: string): FieldType | undefined {
  if (/^(["']).*\1$|^“.*”$/s.test(word)) return { kind: 'enum', values: [word.slice(1, -1)] };
  const number = readNumber(word);
  return number === undefined ? undefined : { kind: 'numbers', values: [number] };
}

function closed(parser: Parser, closer: string, type: FieldType | undefined): FieldType | undefined {
  return take(parser, closer) ? type : undefined;
}

/** `closer` is absent after "of". */
type ParseArguments = (parser: Parser, closer: string | undefined) => FieldType | undefined;

function genericNamed(word: string): ParseArguments | undefined {
  if (LIST_WORD.test(word))
    return (parser, closer) =>
      listOf(closer ? closed(parser, closer, parseUnion(parser)) : parseItems(parser));
  if (MAP_WORD.test(word)) return parseMap;
  if (/^(?:union|literal|enum)$/i.test(word))
    return (parser, closer) =>
      closer ? closed(parser, closer, parseUnion(parser, true)) : parseUnion(parser, true);
  if (!/^(?:optional|option|maybe|nullable)$/i.test(word)) return undefined;
  return (parser, closer) => {
    const type = closed(parser, closer ?? '', parseUnion(parser));
    return type && orNull(type);
  };
}

/** In "array of strings or numbers" the plural belongs to the items; in "array of strings or null" it does not. */
function parseItems(parser: Parser): FieldType | undefined {
  const item = parseTerm(parser, true);
  const isContinued = /s$/.test(parser.tokens[1]?.text ?? '') && takeSeparator(parser, true);
  const others = isContinued ? parseItems(parser) : item;
  return item && others && unionOf([item, others]);
}

/** The keys of JSON are text, so a map with other keys cannot be checked. */
function mapOf(key: FieldType | undefined, value: FieldType | undefined): FieldType | undefined {
  return value && (key?.kind === 'string' || key?.kind === 'any') ? { kind: 'map', value } : undefined;
}

/** `Map<K, V>`, `map of K to V`, Go's `map[K]V`, and `map(V)`, whose keys go without saying. */
function parseMap(parser: Parser, closer: string | undefined): FieldType | undefined {
  const parsePart = (): FieldType | undefined => (closer ? parseUnion(parser) : parseTerm(parser, true));
  const first = parsePart();
  const second = take(parser, ',', 'to', '=>', '->', ':') ? (parsePart() ?? null) : undefined;
  if (second === null || (closer && !take(parser, closer))) return undefined;
  if (second) return mapOf(first, second);
  const isGo = closer === ']' && /^(?!or$)[\p{L}[*]/u.test(parser.tokens[0]?.text ?? '');
  return isGo ? mapOf(first, parseTerm(parser, false)) : mapOf(ANY, first);
}

/** `{}` and `{ [key: string]: V }`. */
function parseBraces(parser: Parser): FieldType | undefined {
  if (parser.tokens[0]?.text === '}') return OBJECT;
  const isIndexed = take(parser, '[') && parser.tokens.shift() && take(parser, ':');
  const key = isIndexed ? closed(parser, ']', parseUnion(parser)) : undefined;
  return take(parser, ':') ? mapOf(key, parseUnion(parser)) : undefined;
}
