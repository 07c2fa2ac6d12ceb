import { DASH, readBoolean, readNumber } from '../../compile/cells/values.js';
import { isList, isMapping, type Value } from '../../data/source.js';
import { findComputed, plainValue, type Static } from '../../source/static.js';
import type { Stated } from './documented.js';

/** `unknown` where the cell is prose or the code is computed. */
export type Verdict = 'same' | 'different' | 'unknown';

const NOTHING =
  /^\(?(?:n\/a|none|null|nil|undefined|unset|not set|empty(?: string)?|required|no default|""|'')\)?$/i;
/** `404 Not Found` is a number and its name. */
const STATUS_LINE = /^[1-5]\d\d (?:OK|[A-Z][a-z]+)\b/;
/** What follows the number in `30k`, `5-10`, `5 or 6`, `1h30m` or `2 million`. */
const CHANGES_NUMBER = /\d|^\s*(?:[kKM]|thousand|million|billion)\b/;
const YES = /^(?:1|on|enabled|required)$/i;
const NO = /^(?:0|off|disabled|optional)$/i;

/** Whether a cell says what the code has. `none` is a property that the code lacks. */
export function compareCell(stated: Stated, coded: Static | 'none'): Verdict {
  if (coded !== 'none' && findComputed(coded)) return 'unknown';
  const value = coded === 'none' ? null : plainValue(coded);
  if (stated.value !== undefined && JSON.stringify(stated.value) === JSON.stringify(value)) return 'same';
  const { text, isProse } = subjectOf(stated);
  const label = coded !== 'none' && coded.shape === 'scalar' ? coded.label : undefined;
  if (stated.text === value || (label !== undefined && text.split(/\.|::/).at(-1) === label)) return 'same';
  const verdict = compareText(text, value);
  return verdict === 'different' && (isProse || stated.isWords) && !STATUS_LINE.test(text)
    ? 'unknown'
    : verdict;
}

/** The value in a cell: the code span that opens it, or else all of it, without quotation marks and a remark. */
function subjectOf({ text, code = [] }: Stated): { text: string; isProse: boolean } {
  const [start, end] = code[0] ?? [];
  const isOneSpan = start === 0 && (code.length === 1 || /^\s*\(/.test(text.slice(end)));
  const isList =
    code.length > 1 &&
    code.reduce((rest, [from, to]) => rest - (to - from), text.replace(/[,\s]/g, '').length) <= 0;
  const subject = (isOneSpan ? text.slice(0, end) : text.replace(/(?<=\S)\s+\(.*\)$/s, '')).trim();
  const unquoted = subject.replace(
    /^'([^']*)'$|^"((?:[^"\\]|\\.)*)"$/,
    (_, single, double) => single ?? double.replace(/\\(["\\])/g, '$1'),
  );
  const hasMore = isOneSpan && !/^\s*(?:\(.*\))?\.?$/s.test(text.slice(end));
  return {
    text: unquoted,
    isProse: hasMore || (!isOneSpan && !isList && unquoted === subject && /\p{L}\s+\S|^\(/u.test(subject)),
  };
}

function verdictOf(isSame: boolean | undefined): Verdict {
  return isSame === undefined ? 'unknown' : isSame ? 'same' : 'different';
}

function compareText(text: string, value: Value): Verdict {
  const isBlank = text === '' || DASH.test(text);
  if (isNothing(value)) return verdictOf(isBlank || NOTHING.test(text) || /^(?:\[\s*\]|\{\s*\})$/.test(text));
  if (typeof value === 'boolean') return verdictOf(isBlank ? !value : flagOf(text) === value);
  if (typeof value === 'number') return isBlank ? 'different' : verdictOf(isNumber(text, value));
  if (typeof value === 'string') return verdictOf(isText(text, value));
  if (isList(value) && value.every((item) => typeof item !== 'object')) {
    const items = text
      .replace(/^\[|\]$/g, '')
      .split(/\s*[,\n]\s*/)
      .map((item) => item.trim().replace(/^(['"])(.*)\1$/, '$2'));
    return verdictOf(items.toSorted().join() === value.map(String).sort().join());
  }
  const withoutMarks = (written: string): string => written.replace(/[\s'"]/g, '');
  return withoutMarks(text) === withoutMarks(JSON.stringify(value)) ? 'same' : 'unknown';
}

function isNothing(value: Value): boolean {
  return (
    value === null || value === '' || ((isList(value) || isMapping(value)) && Object.keys(value).length === 0)
  );
}

function flagOf(text: string): boolean | undefined {
  return readBoolean(text) ?? (YES.test(text) || (NO.test(text) ? false : undefined));
}

/** `30 s` may well be 30000 in the code, so with a unit only an equal number is an answer. */
function isNumber(text: string, value: number): boolean | undefined {
  const plain = text.replace(/(?<=\d),(?=\d{3})/g, '');
  const shift = /^1\s*<<\s*(\d+)$/.exec(plain);
  const whole = shift ? 2 ** Number(shift[1]) : readNumber(plain);
  if (whole !== undefined) return whole === value;
  const [lead = ''] = /^-?[\d.]+/.exec(plain) ?? [];
  if (readNumber(lead) === value) return CHANGES_NUMBER.test(plain.slice(lead.length)) ? undefined : true;
  return STATUS_LINE.test(text) ? false : undefined;
}

/** The environment has only text, so there `"10"` is 10 and `"yes"` is true. */
function isText(text: string, value: string): boolean | undefined {
  // A page shows any run of spaces as one.
  if (
    text === value.replace(/ +/g, ' ') ||
    text === value ||
    (/^#[\da-f]+$/i.test(value) && text.toLowerCase() === value.toLowerCase())
  )
    return true;
  const number = readNumber(value);
  // As a mode, `required` is not `enabled`.
  const [stated, coded] = [text, value].map((one) =>
    /^(?:required|optional)$/i.test(one) ? undefined : flagOf(one),
  );
  if (stated !== undefined && coded !== undefined) return stated === coded;
  return number === undefined || text === '' || DASH.test(text) ? false : isNumber(text, number);
}
