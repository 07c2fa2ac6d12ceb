import { readData } from '../../data/read.js';
import { fileSource, type Value } from '../../data/source.js';
import type { Cell } from '../../markdown/document.js';
import { isCode, type Phrase, phraseOf, splitNote } from '../cells/phrase.js';
import { DASH, readBoolean, readNumber } from '../cells/values.js';
import type { FieldType } from './definition.js';
import { isNullable, optionsOf } from './types.js';
import { fitsAlone } from './validate.js';

/** What a cell of a Default column says. One that is blank says nothing. */
export interface DefaultReading {
  readonly value?: Value;
  readonly required?: boolean;
  /** The default, where it is no value of the field's type. */
  readonly words?: string;
}

const SILENT = /^(?:n\/a|none|no default(?: value)?|\/)?$/i;
const REQUIRED = /^(?:(?:none|n\/a)\W+)?(?:required|mandatory)$/i;
const UNSET = /^(?:optional|unset|not set|absent|omitted|undefined|nil|null|none)$/i;
/** Outside a code span, these say where a value comes from, or give a number as a country writes it. */
const DESCRIBES =
  /^(?:(?:auto-?)?(?:generated|detected|computed|derived|assigned)|random|varies|inherited|dynamic|unlimited|tbd|\?|\d+(?:,\d{3})+)$/i;
/** After a default, these say that it holds only sometimes. */
const CONDITION =
  /\b(?:if|when|unless|except|otherwise|else|only|dev|development|prod|production|linux|windows|macos)\b|[\d\ue000] (?:in|on|for|with) /i;
const EMPTY = /^(?:empty|blank)(?: string| list| array)?$/i;

/** Whether the column puts its values in code spans. */
export function writesCode(cells: readonly Cell[]): boolean {
  return cells.some((cell) => isCode(splitNote(phraseOf(cell)).subject));
}

/** Where the column writes its values in code spans, a bare word such as "random" describes one. */
export function readDefault(cell: Cell, type: FieldType, usesCode: boolean): DefaultReading {
  const { subject, note } = splitNote(phraseOf(cell));
  const isAside = subject.text === '' || DASH.test(subject.mask) || SILENT.test(subject.mask);
  if (note && isAside) return readWords(note.text, type);
  const value = cell.alteration ? undefined : valueIn(subject, type, usesCode);
  if (value === undefined)
    return readWords(subject.text.replace(/^[<[]|[>\].]$/g, ''), type, isCode(subject));
  return CONDITION.test(note?.mask ?? '')
    ? { required: false, words: cell.text }
    : { value, required: false };
}

function readWords(text: string, type: FieldType, isLiteral = false): DefaultReading {
  if (REQUIRED.test(text)) return { required: true };
  if (DASH.test(text) || (SILENT.test(text) && !isLiteral)) return {};
  if (UNSET.test(text)) return { required: false };
  if (!EMPTY.test(text)) return { required: false, words: text };
  const value = ['', []].find((candidate) => fitsAlone(candidate, type));
  return { required: false, ...(value !== undefined && { value }) };
}

function valueIn(phrase: Phrase, type: FieldType, usesCode: boolean): Value | undefined {
  const { text } = phrase;
  const isListed = optionsOf(type).some((option) => option.kind === 'enum' && option.values.includes(text));
  if (isListed) return text;
  if (/^(?:null|nil|None)$/.test(text))
    return isNullable(type) || (type.kind === 'any' && text === 'null') ? null : undefined;
  const isWords = [REQUIRED, UNSET, EMPTY, SILENT, DASH, DESCRIBES].some((pattern) => pattern.test(text));
  const isText = isCode(phrase)
    ? !/^(?:required|undefined|-|<.*>|\$\{.*\}|\w[\w.]*\(.*\))$/.test(text)
    : !isWords && !usesCode && /^[^\s<([]+$/.test(phrase.mask);
  const isQuoted = /^(["']).*\1$|^“.*”$/s.test(text);
  const candidates = isQuoted
    ? [unquoted(text), ...scalarsIn(text.slice(1, -1), type)]
    : [...scalarsIn(text, type), collectionIn(text), isText ? text : undefined];
  return candidates.find((candidate) => candidate !== undefined && fitsAlone(candidate, type));
}

function unquoted(text: string): Value | undefined {
  return text.startsWith('"') && text.includes('\\') ? parsed(text) : text.slice(1, -1);
}

/** With no type to go by, `yes` and `1.10` stay as they are written. */
function scalarsIn(text: string, type: FieldType): (Value | undefined)[] {
  const number = readNumber(text);
  if (type.kind === 'any')
    return [
      /^(?:true|false)$/i.test(text) ? readBoolean(text) : undefined,
      /\.\d+0$/.test(text) ? undefined : number,
    ];
  const isSwitch = /^(?:on|off|enabled|disabled|0|1)$/i.test(text);
  const flag = isSwitch ? /^(?:on|enabled|1)$/i.test(text) : readBoolean(text);
  const isText = optionsOf(type).some(({ kind }) => kind === 'string');
  // Text that looks like a value is text only if the type takes nothing else.
  return [
    number,
    isSwitch && isText ? undefined : flag,
    number !== undefined || flag !== undefined ? text : undefined,
  ];
}

function collectionIn(text: string): Value | undefined {
  return /^\[.*\]$|^\{.*\}$/s.test(text) && !/\.\.\.|…/.test(text) ? parsed(text) : undefined;
}

function parsed(text: string): Value | undefined {
  const reading = readData(fileSource('default.yaml', text));
  return 'value' in reading ? reading.value : undefined;
}
