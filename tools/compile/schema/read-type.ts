import type { Path, Range } from '../../data/source.js';
import type { Place, Span } from '../../diagnostics/diagnostic.js';
import { respelling } from '../../diagnostics/respelling.js';
import { nearest, quote } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import { spanIn } from '../../markdown/text-runs.js';
import { NAME_SETS } from '../cells/column-types.js';
import type { Context } from '../kind.js';
import { namesOf } from '../model.js';
import { type FieldType, PRIMITIVES } from './definition.js';

const SYNONYMS = new Map([
  ['int', 'integer'],
  ['bool', 'boolean'],
  ['date-time', 'datetime'],
]);
/** Close enough to suggest, but `Date` may be a day alone and `float` may have a precision. */
const RELATIVES = new Map([
  ['date', 'datetime'],
  ['timestamp', 'datetime'],
  ['text', 'string'],
  ['str', 'string'],
  ['uuid', 'string'],
  ['float', 'number'],
  ['double', 'number'],
  ['decimal', 'number'],
]);
const TOKEN = /"[^"]*"|'[^']*'|\[\s*\]|[()|]|[\p{L}\p{N}_-]+|\S/gu;
const LONGEST_TYPE = 2000;
const DEEPEST_TYPE = 20;

interface Token {
  readonly text: string;
  readonly range: Range;
}

interface Parser {
  readonly tokens: Token[];
  readonly resolve: (word: Token) => FieldType;
}

/** Where a type is written, or one stretch of it. */
type LocateType = (range?: Range) => Span | Place;

export function typeInCell(cell: Cell): LocateType {
  return (range) => (range ? spanIn(cell, range) : cell);
}

export function typeInOption(written: string, path: Path, { locate }: Context): LocateType {
  return (range) => {
    if (!range) return locate(path);
    const text = written.slice(...range);
    return locate(path, { of: 'value', text, skip: written.slice(0, range[0]).split(text).length - 1 });
  };
}

/** Reads `T`, `T[]`, `A | B`, `(A | B)[]` and quoted values. A type that cannot be read is reported, and becomes `any`. */
export function readType(written: string, at: LocateType, context: Context): FieldType {
  const unknown: Token[] = [];
  const tokens = Array.from(
    written.matchAll(TOKEN),
    ({ 0: token, index }): Token => ({
      text: token === 'or' ? '|' : token.replace(/^\[\s+/, '['),
      range: [index, index + token.length],
    }),
  );
  const resolve = (word: Token): FieldType => {
    const type = namedType(word.text, () => at(word.range), context);
    if (!type) unknown.push(word);
    return type ?? { kind: 'any' };
  };
  const isModest =
    tokens.length < LONGEST_TYPE &&
    tokens.filter(({ text }) => text === '(' || text === '[]').length < DEEPEST_TYPE;
  const type = isModest ? parseUnion({ tokens, resolve }) : undefined;
  if (type && tokens.length === 0 && unknown.length === 0) return type;

  const culprit = type && tokens.length === 0 ? unknown[0] : undefined;
  const word = culprit?.text;
  const meant =
    word && (RELATIVES.get(word.toLowerCase()) ?? nearest(word, [...PRIMITIVES, ...context.declared.keys()]));
  const choices = `use ${PRIMITIVES.join(', ')}, a definition's name, a "quoted" value, \`T[]\` or \`A \\| B\``;
  const help = meant
    ? `did you mean ${quote(meant)}?`
    : `${choices}; or set the field's type with \`types\`.`;
  const code = word && /^\p{Lu}/u.test(word) ? 'reference-unknown' : 'type-unknown';
  context.report(
    code,
    at(culprit?.range),
    written === '' ? 'this field has no type' : `unknown type ${quote(word ?? written)}`,
    help,
    culprit && respelling(at(culprit.range), culprit.text, meant),
  );
  return { kind: 'any' };
}

function namedType(word: string, at: () => Span | Place, context: Context): FieldType | undefined {
  if (context.declared.get(word) === 'schema') {
    context.record('uses', { definition: word }, at);
    return { kind: 'schema', name: word };
  }
  if (context.declared.has(word)) {
    const set = context.lookUp(word, [...NAME_SETS, 'schema'], at);
    return set && set.kind !== 'schema'
      ? { kind: 'enum', name: word, values: namesOf(set) }
      : { kind: 'any' };
  }
  const lower = word.toLowerCase();
  const kind = PRIMITIVES.find((primitive) => primitive === (SYNONYMS.get(lower) ?? lower));
  if (!kind) context.record('uses', { definition: word }, at);
  return kind && { kind };
}

function take({ tokens }: Parser, token: string): boolean {
  return tokens[0]?.text === token && tokens.shift() !== undefined;
}

function parseUnion(parser: Parser): FieldType | undefined {
  const options: FieldType[] = [];
  do {
    const option = parseList(parser);
    if (!option) return undefined;
    options.push(...(option.kind === 'union' ? option.options : [option]));
  } while (take(parser, '|'));
  return unionOf(options);
}

function parseList(parser: Parser): FieldType | undefined {
  let type = parseAtom(parser);
  while (type && take(parser, '[]')) type = { kind: 'list', item: type };
  return type;
}

function parseAtom(parser: Parser): FieldType | undefined {
  if (take(parser, '(')) {
    const inner = parseUnion(parser);
    return take(parser, ')') ? inner : undefined;
  }
  const token = parser.tokens.shift();
  if (!token) return undefined;
  if (/^(["']).*\1$/s.test(token.text)) return { kind: 'enum', values: [token.text.slice(1, -1)] };
  return /^[\p{L}\p{N}]/u.test(token.text) ? parser.resolve(token) : undefined;
}

function unionOf(options: readonly FieldType[]): FieldType | undefined {
  if (options.some(({ kind }) => kind === 'any')) return { kind: 'any' };
  const quoted = options.flatMap((option) => (option.kind === 'enum' && !option.name ? option.values : []));
  const others = options.filter((option) => option.kind !== 'enum' || option.name);
  const merged: FieldType[] =
    quoted.length > 0 ? [{ kind: 'enum', values: [...new Set(quoted)] }, ...others] : others;
  return merged.length > 1 ? { kind: 'union', options: merged } : merged[0];
}
