import type { Cell } from '../../markdown/document.js';
import { endsOf, type Interval, intersect, isVoid } from '../cells/interval.js';
import { bareName, isCode, itemsOf, type Phrase, phraseOf, slice, splitNote } from '../cells/phrase.js';
import { readRange } from '../cells/range.js';
import { readItems, readNumber } from '../cells/values.js';
import type { FieldType } from './definition.js';
import { builtInType } from './type-words.js';
import { isNullable, optionsOf, orNull } from './types.js';
import { fitsAlone } from './validate.js';

// Each function here narrows a type, and gives undefined if what it is told does not fit that type.

/** Narrows the one option that is not `null`. */
function narrowed(
  type: FieldType,
  narrow: (option: FieldType) => FieldType | undefined,
): FieldType | undefined {
  const [option, ...others] = optionsOf(type).filter(({ kind }) => kind !== 'null');
  const result = option && others.length === 0 ? narrow(option) : undefined;
  return result && isNullable(type) ? orNull(result) : result;
}

/** Limits a number's value, a string's length or a list's count. The last two take only `min` and `max`. */
export function withLimits(type: FieldType, limits: Interval): FieldType | undefined {
  if (endsOf(limits).length === 0) return type;
  return narrowed(type, (option) => {
    const isLength = option.kind === 'string' || option.kind === 'list';
    if (!isLength && option.kind !== 'number' && option.kind !== 'integer') return undefined;
    const both = intersect(option.limits, limits);
    const isCount = endsOf(both).every((end) => Number.isInteger(end) && end >= 0);
    return isVoid(both) || (isLength && !isCount) ? undefined : { ...option, limits: both };
  });
}

/** A cell of a Min or Max column. */
export function withBound(
  type: FieldType,
  side: 'min' | 'max',
  cell: Cell,
  isLength: boolean,
): FieldType | undefined {
  const bound = readNumber(cell.text);
  const isNumber = optionsOf(type).some(({ kind }) => kind === 'number' || kind === 'integer');
  if (bound === undefined || (isLength && isNumber)) return undefined;
  return withLimits(type.kind === 'any' ? { kind: isLength ? 'string' : 'number' } : type, { [side]: bound });
}

/** A cell of a Values column: a range, or the values themselves. For a list, they are those of its items. */
export function withValues(type: FieldType, cell: Cell): FieldType | undefined {
  return narrowed(type, (option) => {
    if (option.kind !== 'list') return withRangeOrChoices(option, cell, isNullable(type));
    const item = withValues(option.item, cell);
    return item && { ...option, item };
  });
}

function withRangeOrChoices(type: FieldType, cell: Cell, takesNull: boolean): FieldType | undefined {
  const isNumber = type.kind === 'number' || type.kind === 'integer' || type.kind === 'any';
  const range = isNumber ? readRange(cell.text) : undefined;
  if (typeof range?.numbers === 'object' && !range.subject)
    return withLimits(type.kind === 'any' ? { kind: 'number' } : type, range.numbers);
  // `[1, 60]` may be two numbers, or all from one to the other.
  if (/^[[(][-\d.]+, ?[-\d.]+[\])]$/.test(cell.text)) return undefined;
  const values = valuesListed(cell)?.filter((value) => value !== 'null' || !takesNull);
  return values?.length ? withChoices(type, values) : undefined;
}

function withChoices(type: FieldType, values: readonly string[]): FieldType | undefined {
  const isFlags =
    values
      .map((value) => value.toLowerCase())
      .toSorted()
      .join() === 'false,true';
  if (isFlags && (type.kind === 'boolean' || type.kind === 'any')) return { kind: 'boolean' };
  if (
    type.kind === 'enum' &&
    type.values.length === values.length &&
    values.every((value) => fitsAlone(value, type))
  )
    return type;
  if (values.every((value) => fitsAlone(value, type))) return { kind: 'enum', values };
  const numbers = values.map(readNumber).filter((number) => number !== undefined);
  const fit = numbers.length === values.length && numbers.every((number) => fitsAlone(number, type));
  return fit ? { kind: 'numbers', values: numbers } : undefined;
}

const VALUE_SEPARATOR = /[,;|\n]|(?<!\S)(?:or|\/)(?!\S)|(?<=[\ue000"'])\/(?=[\ue000"'])/;

/** In a note, these leave the list open. */
const OPEN_END = /\((?:or|and|plus|etc|among)\b|\b(?:any other|and more|others)\b[^(]*\)|(?:\.{3}|…)\)/i;
const EVERYDAY_VALUE = /^(?:json|text|none|null|table|list|any|short|long)$/i;
const CHARACTERS = /^(?:letters|digits|numbers|hyphens|dashes|underscores|dots|spaces|alphanumerics?)$/i;

/** Code spans, quoted values, or single words. `URL or path` and `a-z, 0-9` describe values without listing them. */
function valuesListed(cell: Cell): string[] | undefined {
  const whole = phraseOf(cell);
  const [, lead = '', body = ''] = /^((?:one of:? ?|either )?[[{]?)(.*?)[\]}]?\.?$/is.exec(whole.mask) ?? [];
  const list = slice(whole, lead.length, lead.length + body.length);
  const written = itemsOf(list, VALUE_SEPARATOR).map((item) => splitNote(item).subject);
  const items =
    written.length === 1 && /^\w+(?:\/\w+)+$/.test(list.mask)
      ? list.text.split('/').map((text) => phraseOf({ text }))
      : written;
  const isMarked = (item: Phrase): boolean =>
    bareName(item) !== item ||
    (isCode(item) && /^[^\s<>{}[\]|^]+$/.test(item.text) && !/\.\.|…/.test(item.text));
  const isWord = ({ text }: Phrase): boolean =>
    /^-?[\p{L}\d][\p{L}\d_.+-]*$/u.test(text) &&
    !/^(?:etc|e\.g)\.?$|^\w-\w$|^\d+-\d+$|\.\./i.test(text) &&
    !CHARACTERS.test(text) &&
    !isTypeWord(text);
  const isList =
    items.length > 1
      ? items.every(isMarked) || items.every(isWord)
      : items.every(
          (item) => isMarked(item) && /^(?:[a-z\d][\w.+-]*$|")/.test(item.text) && !isTypeWord(item.text),
        );
  return isList && !/\band\b/.test(list.mask) && !OPEN_END.test(list.mask)
    ? [...new Set(items.map((item) => bareName(item).text))]
    : undefined;
}

function isTypeWord(text: string): boolean {
  return builtInType(text) !== undefined && !EVERYDAY_VALUE.test(text);
}

/** Whether a choice such as `text | json` may list values, though each of them also names a type. */
export function mayListValues(cell: Cell): boolean {
  const words = readItems(cell).map(({ text }) => text);
  return (
    words.length > 1 && words.every((word) => EVERYDAY_VALUE.test(word) && !/^(?:null|None)$/.test(word))
  );
}

/** In a table with no Type column, any cell that is only a choice of code spans gives the type. */
export function choiceIn(cell: Cell, least: number): FieldType | undefined {
  const { mask } = phraseOf(cell);
  const items = readItems({ ...cell, text: mask.endsWith('.') ? cell.text.slice(0, -1) : cell.text });
  const values = [...new Set(items.map((item) => bareName(item).text))];
  if (values.length < least || !items.every(isCode) || /\band\b/.test(mask)) return undefined;
  return withChoices({ kind: 'any' }, values);
}
