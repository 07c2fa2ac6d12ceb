import type { Path, Range } from '../../data/source.js';
import type { Place, Span } from '../../diagnostics/diagnostic.js';
import { respelling } from '../../diagnostics/respelling.js';
import { nearest, quote } from '../../diagnostics/wording.js';
import type { Cell } from '../../markdown/document.js';
import { spanIn } from '../../markdown/text-runs.js';
import { NAME_SETS } from '../cells/column-types.js';
import { asEntry } from '../cells/prose.js';
import type { Context } from '../kind.js';
import { isNameSet, type NameSet, valuesByName } from '../model.js';
import { type FieldType, PRIMITIVES } from './definition.js';
import { parseType, type Token, tokenize, type Vocabulary } from './parse-type.js';
import { annotated } from './type-notes.js';
import { ANY, builtInType, MOST_WORDS, RELATIVES } from './type-words.js';

/** A type as it is written, in a cell or in an option. */
export interface WrittenType {
  readonly text: string;
  readonly links?: Cell['links'];
  /** Where it stands, or one stretch of it. */
  readonly at: (range?: Range) => Span | Place;
}

export interface TypeReading {
  readonly type: FieldType;
  /** Present if it says so, as `string (optional)` does. */
  readonly required?: boolean;
  /** Words in parentheses that nothing enforces. */
  readonly unread: readonly string[];
  /** All words in parentheses. */
  readonly notes: readonly string[];
}

/** A document's own words for types, longest first. */
export type Aliases = readonly { readonly words: readonly string[]; readonly type: FieldType }[];

/** Words before or after a type that say whether the field must be there. */
const PRESENCE =
  /^(optional|required)[,:]? +(?=[^\s([<])|(?:(?:, *| +)(optional|required)|\|\s*(undefined))$|^(undefined) *\|/i;
const QUALIFIER = /^(?:optional|required|nullable)$/i;

export function typeInCell(cell: Cell): WrittenType {
  return { text: cell.text, links: cell.links, at: (range) => (range ? spanIn(cell, range) : cell) };
}

export function typeInOption(written: string, path: Path, { locate }: Context): WrittenType {
  const at: WrittenType['at'] = (range) => {
    if (!range) return locate(path);
    const text = written.slice(...range);
    return locate(path, { of: 'value', text, skip: written.slice(0, range[0]).split(text).length - 1 });
  };
  return { text: written, at };
}

export function readAliases(option: Readonly<Record<string, string>>, context: Context): Aliases {
  return Object.entries(option)
    .map(([phrase, written]) => ({
      words: tokenize(phrase).map(({ text }) => text.toLowerCase()),
      type: readType(typeInOption(written, ['aliases', phrase], context), [], context).type,
    }))
    .filter(({ words }) => words.length > 0)
    .sort((left, right) => right.words.length - left.words.length);
}

/** A type that cannot be read is reported, and becomes `any`. */
export function readType(written: WrittenType, aliases: Aliases, context: Context): TypeReading {
  const presence = PRESENCE.exec(written.text);
  const [start, end] = presence ? [presence.index, presence.index + presence[0].length] : [0, 0];
  const tokens = tokenize(written.text).filter(({ range }) => range[0] < start || range[0] >= end);
  const qualifiers = presence?.slice(1).filter(Boolean) ?? [];
  const [unknown, notes, unread]: [Token[], string[], string[]] = [[], [], []];
  const vocabulary: Vocabulary = {
    own: (rest, isPlural) => takeAlias(rest, isPlural, aliases) ?? takeDefinition(rest, written, context),
    builtIn(rest, isPlural) {
      const type = takeBuiltIn(rest, isPlural, written, context);
      if (!type) unknown.push(...rest.splice(0, 1));
      return type ?? ANY;
    },
    isQualifier: (word) => QUALIFIER.test(word),
    annotate(type, range) {
      const note = written.text.slice(...range);
      const isPresence = /^(?:optional|required)$/i.test(note);
      const narrowed = isPresence ? type : annotated(type, note);
      (isPresence ? qualifiers : notes).push(note);
      if (!narrowed) unread.push(note);
      return narrowed ?? type;
    },
  };
  const type = parseType(tokens, vocabulary);
  for (const { text, range } of unknown)
    context.record('uses', { definition: text }, () => written.at(range));
  if (!type || unknown.length > 0) reportUnknown(written, type && unknown[0], context);
  const required = qualifiers.length > 0 ? qualifiers.every((word) => /^required$/i.test(word)) : undefined;
  return { type: unknown.length > 0 ? ANY : (type ?? ANY), required, notes, unread };
}

function takeAlias(tokens: Token[], isPlural: boolean, aliases: Aliases): FieldType | undefined {
  const fits = (word: string, index: number): boolean =>
    (isPlural ? [word, `${word}s`] : [word]).includes(tokens[index]?.text.toLowerCase() ?? '');
  const alias = aliases.find(({ words }) => words.every(fits));
  tokens.splice(0, alias?.words.length ?? 0);
  return alias?.type;
}

/** A definition's name, or a link to its heading. "Object" may follow either. */
function takeDefinition(tokens: Token[], written: WrittenType, context: Context): FieldType | undefined {
  const [first] = tokens;
  if (!first) return undefined;
  const link = written.links?.find(({ range }) => range[0] === first.range[0]);
  const isName = context.declared.has(first.text);
  const linked =
    link && !isName ? context.followLink(link.url, written.text.slice(...link.range)) : undefined;
  if (!isName && !linked) return undefined;
  // Brackets inside the link, as in `[Pet[]](#pet)`, still make a list.
  const isLinked = ({ range, text }: Token): boolean =>
    range[1] <= (link?.range[1] ?? 0) && /^[\p{L}\p{N}]/u.test(text);
  do tokens.shift();
  while (tokens[0] && isLinked(tokens[0]));
  if (/^objects?$/i.test(tokens[0]?.text ?? '')) tokens.shift();
  if (!linked) return typeNamed(first.text, () => written.at(first.range), context);
  return linked.definition && isNameSet(linked.definition)
    ? typeOfSet(linked.definition)
    : { kind: 'schema', name: linked.name };
}

function typeNamed(name: string, at: () => Span | Place, context: Context): FieldType {
  if (context.declared.get(name) === 'schema') {
    context.record('uses', { definition: name }, at);
    return { kind: 'schema', name };
  }
  const set = context.lookUp(name, [...NAME_SETS, 'schema'], at);
  return set && set.kind !== 'schema' ? typeOfSet(set) : ANY;
}

function typeOfSet(set: NameSet): FieldType {
  const values = [...valuesByName(set).values()];
  return values.every((value) => typeof value === 'number')
    ? { kind: 'numbers', name: set.name, values }
    : { kind: 'enum', name: set.name, values: values.map(String) };
}

function takeBuiltIn(
  tokens: Token[],
  isPlural: boolean,
  written: WrittenType,
  context: Context,
): FieldType | undefined {
  for (let length = Math.min(MOST_WORDS, tokens.length); length > 0; length -= 1) {
    const words = tokens
      .slice(0, length)
      .map(({ text }) => text)
      .join(' ');
    const type = builtInType(words) ?? (isPlural ? builtInType(words.replace(/s$/, '')) : undefined);
    if (!type) continue;
    const [first] = tokens.splice(0, length);
    if (words === 'Date') {
      const help = 'set `aliases: { Date: datetime }`, or `aliases: { Date: date }` for a day alone.';
      context.report(
        'cell-assumed',
        written.at(first?.range),
        '`Date` is read as a day, though in code it has a time',
        help,
      );
    }
    // Nobody means a list of lists by `array[]`.
    if (type.kind === 'list' && tokens[0]?.text === '[]') tokens.shift();
    return type;
  }
  return undefined;
}

function reportUnknown({ text, at }: WrittenType, culprit: Token | undefined, context: Context): void {
  const word = culprit?.text;
  const meant =
    word && (RELATIVES.get(word.toLowerCase()) ?? nearest(word, [...PRIMITIVES, ...context.declared.keys()]));
  const remedy =
    text === ''
      ? 'write one, or set it with `types`.'
      : `say what it means, as in \`aliases: { ${asEntry(word ?? text)}: string }\`; or set the field's type with \`types\`.`;
  context.report(
    word && /^\p{Lu}/u.test(word) ? 'reference-unknown' : 'type-unknown',
    at(culprit?.range),
    text === '' ? 'this field has no type' : `unknown type ${quote(word ?? text)}`,
    meant ? `did you mean ${quote(meant)}?` : remedy,
    culprit && respelling(at(culprit.range), culprit.text, meant),
  );
}
