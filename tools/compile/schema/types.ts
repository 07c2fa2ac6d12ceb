import type { Place, Span } from '../../diagnostics/diagnostic.js';
import { nearest, quote } from '../../diagnostics/wording.js';
import { NAME_SETS } from '../cells/column-types.js';
import type { Context } from '../kind.js';
import { type FieldType, type Model, namesOf, type Primitive, type SchemaDefinition } from '../model.js';

const PRIMITIVES: readonly Primitive[] = [
  'string',
  'number',
  'integer',
  'boolean',
  'datetime',
  'any',
  'null',
];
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

const LEAP_DAY = String.raw`(?:\d\d(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29`;
const OTHER_DAY = String.raw`\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|02-(?:0[1-9]|1\d|2[0-8]))`;
const HOUR_MINUTE = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;

/** One pattern for zod, JSON Schema and `check`, whose own ideas of a date and time all differ. */
export const DATETIME = String.raw`^(?:${LEAP_DAY}|${OTHER_DAY})T${HOUR_MINUTE}:[0-5]\d(?:\.\d+)?(?:Z|[+-]${HOUR_MINUTE})$`;

interface Parser {
  readonly tokens: string[];
  readonly resolve: (word: string) => FieldType;
}

/** Reads `T`, `T[]`, `A | B`, `(A | B)[]` and quoted values. A type that cannot be read is reported, and becomes `any`. */
export function readType(written: string, at: () => Span | Place, context: Context): FieldType {
  const unknown: string[] = [];
  const tokens = Array.from(written.matchAll(TOKEN), ([token]) =>
    token === 'or' ? '|' : token.replace(/^\[\s+/, '['),
  );
  const resolve = (word: string): FieldType => {
    const type = namedType(word, at, context);
    if (!type) unknown.push(word);
    return type ?? { kind: 'any' };
  };
  const isModest =
    tokens.length < LONGEST_TYPE &&
    tokens.filter((token) => token === '(' || token === '[]').length < DEEPEST_TYPE;
  const type = isModest ? parseUnion({ tokens, resolve }) : undefined;
  if (type && tokens.length === 0 && unknown.length === 0) return type;

  const word = type && tokens.length === 0 ? unknown[0] : undefined;
  const meant =
    word && (RELATIVES.get(word.toLowerCase()) ?? nearest(word, [...PRIMITIVES, ...context.declared.keys()]));
  const choices = `use ${PRIMITIVES.join(', ')}, a definition's name, a "quoted" value, \`T[]\` or \`A \\| B\``;
  const help = meant
    ? `did you mean ${quote(meant)}?`
    : `${choices}; or set the field's type with \`types\`.`;
  const code = word && /^\p{Lu}/u.test(word) ? 'reference-unknown' : 'type-unknown';
  context.report(
    code,
    at(),
    written === '' ? 'this field has no type' : `unknown type ${quote(word ?? written)}`,
    help,
  );
  return { kind: 'any' };
}

function namedType(word: string, at: () => Span | Place, context: Context): FieldType | undefined {
  if (context.declared.get(word) === 'schema') return { kind: 'schema', name: word };
  if (context.declared.has(word)) {
    const set = context.lookUp(word, [...NAME_SETS, 'schema'], at);
    return set && set.kind !== 'schema'
      ? { kind: 'enum', name: word, values: namesOf(set) }
      : { kind: 'any' };
  }
  const lower = word.toLowerCase();
  const kind = PRIMITIVES.find((primitive) => primitive === (SYNONYMS.get(lower) ?? lower));
  return kind && { kind };
}

function take({ tokens }: Parser, token: string): boolean {
  return tokens[0] === token && tokens.shift() !== undefined;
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
  const token = parser.tokens.shift() ?? '';
  if (/^(["']).*\1$/s.test(token)) return { kind: 'enum', values: [token.slice(1, -1)] };
  return /^[\p{L}\p{N}]/u.test(token) ? parser.resolve(token) : undefined;
}

function unionOf(options: readonly FieldType[]): FieldType | undefined {
  if (options.some(({ kind }) => kind === 'any')) return { kind: 'any' };
  const quoted = options.flatMap((option) => (option.kind === 'enum' && !option.name ? option.values : []));
  const others = options.filter((option) => option.kind !== 'enum' || option.name);
  const merged: FieldType[] =
    quoted.length > 0 ? [{ kind: 'enum', values: [...new Set(quoted)] }, ...others] : others;
  return merged.length > 1 ? { kind: 'union', options: merged } : merged[0];
}

export function describeType(type: FieldType): string {
  switch (type.kind) {
    case 'enum':
      return type.name ?? type.values.map((value) => JSON.stringify(value)).join(' | ');
    case 'schema':
      return type.name;
    case 'list':
      return describeType(type.item).includes(' | ')
        ? `(${describeType(type.item)})[]`
        : `${describeType(type.item)}[]`;
    case 'union':
      return type.options.map(describeType).join(' | ');
    default:
      return type.kind;
  }
}

/** The type and every type within it, not following references. */
export function partsOf(type: FieldType): FieldType[] {
  if (type.kind === 'list') return [type, ...partsOf(type.item)];
  return type.kind === 'union' ? [type, ...type.options.flatMap(partsOf)] : [type];
}

export function schemaNamed(name: string, model: Model): SchemaDefinition | undefined {
  const definition = model.definitions.get(name);
  return definition?.kind === 'schema' && !model.broken.has(name) ? definition : undefined;
}

/** The schemas that `schema` refers to at any depth; itself too, if it is recursive. */
export function schemasUsedBy(schema: SchemaDefinition, model: Model): Set<SchemaDefinition> {
  const used = new Set<SchemaDefinition>();
  const pending = [schema];
  for (const { fields } of pending) {
    for (const part of fields.flatMap(({ type }) => partsOf(type))) {
      const other = part.kind === 'schema' ? schemaNamed(part.name, model) : undefined;
      if (other && !used.has(other)) pending.push(other);
      if (other) used.add(other);
    }
  }
  return used;
}
