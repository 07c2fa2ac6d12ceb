import { type Interval, intersect, isVoid } from './interval.js';
import { readNumber } from './values.js';

/** A number, a comparison or a range, as a person wrote it. */
export interface WrittenRange {
  readonly numbers: number | Interval;
  /** A currency, `%` or a word, such as `kg`. */
  readonly unit?: string;
  /** The name that is compared, as in `score < 5`. */
  readonly subject?: string;
}

interface Quantity {
  readonly value: number;
  readonly factor: number;
  readonly unit?: string;
}

const LONGEST_RANGE = 120;
const GRAMMAR_WORD = '(?:to|and|or|through|inclusive|plus)(?!\\p{L})';
/** After any other word or number, a dash joins the ends of a range. */
const BEFORE_NUMBER = 'to|and|through|between|from|than|under|over|above|below|least|most';
const QUANTITY = new RegExp(
  String.raw`(?<![\p{L}\d_])(?<sign>(?<![\d%\p{L}] ?)[-−]|(?<=\b(?:${BEFORE_NUMBER}) )[-−])?(?<currency>\p{Sc} ?)?` +
    String.raw`(?<digits>\d{1,3}(?:,\d{3})+(?![\d,]\d)(?:\.\d+)?|\d[\d_]*(?:\.\d+)?|(?<!\.)\.\d+)(?<factor>[kKM](?!\p{L}))?(?<plus>\+)?` +
    String.raw`(?: ?(?!${GRAMMAR_WORD})(?<unit>[%\p{Sc}]|[°\p{L}]+(?:/\p{L}+)?))?`,
  'gu',
);
const FACTORS: Readonly<Record<string, number>> = { k: 1e3, K: 1e3, M: 1e6 };

const SIGNS: readonly (readonly [RegExp, string])[] = [
  [/(?:greater|more) than or equal to|at least|no (?:less|fewer) than|\bmin(?:imum)?\b|>=|=>|[≧⩾]/g, '≥'],
  [/less than or equal to|at most|no more than|up to|\bmax(?:imum)?\b|<=|=<|[≦⩽]/g, '≤'],
  [/ ?\+| plus| (?:or|and|&) (?:more|above|over|higher|greater|older|longer|up)\b/g, '+'],
  [/ (?:or|and|&) (?:less|fewer|below|under|lower|younger|shorter)\b/g, '↓'],
  [/(?:greater|more|higher) than|\b(?:over|above)\b/g, '>'],
  [/(?:less|fewer|lower) than|\b(?:under|below)\b/g, '<'],
  [/,? ?(?:\.{2,3}|…) ?,?|[-‐‑–—~～]|\b(?:to|through)\b/g, '-'],
  [/\band\b|&&?|\bbut\b/g, '&'],
  [/\(?inclusive\)?|\bfrom\b|\bexactly\b|^==?/g, ''],
];

/** Each shape, in which `#` is a quantity, with the end that each quantity gives. */
const SHAPES: readonly (readonly [RegExp, ...(keyof Interval)[]])[] = [
  [/^(?:≥#|#\+|\[#-\]|\[#,\+?∞\))$/, 'min'],
  [/^(?:≤#|#↓)$/, 'max'],
  [/^(?:>#|\(#,\+?∞\))$/, 'above'],
  [/^<#$/, 'below'],
  [/^(?:#[-≤]#|\[#-#\]|between#&#|≥#[-&,]?≤#|≥#-#|#-≤#|#≤x≤#)$/, 'min', 'max'],
  [/^(?:#-<#|\[#,#\)|≥#[-&,]?<#|#≤x<#)$/, 'min', 'below'],
  [/^(?:>#-#|\(#,#\]|>#[-&,]?≤#|#<x≤#)$/, 'above', 'max'],
  [/^(?:>#[-&,]?<#|#<x<#)$/, 'above', 'below'],
];

/** Reads the whole text, or nothing of it: `5`, `< 5`, `5+`, `1–3`, `up to 10k`, `> $5 and ≤ $10`, `0 ≤ n < 5`. */
export function readRange(written: string): WrittenRange | undefined {
  if (written.length > LONGEST_RANGE || !/\d/.test(written)) return undefined;
  const text = written.replace(/\s+/g, ' ').trim();
  const subject = /(?:^|[<≤=] ?)([\p{L}_][\p{L}\d_.]*) ?[<>≤≥=]/u.exec(text)?.[1];
  const quantities: (Quantity | undefined)[] = [];
  const skeleton = text.replace(QUANTITY, (...match) => {
    const parts: Record<string, string | undefined> = match.at(-1);
    quantities.push(quantityOf(parts));
    return `#${parts.plus ?? ''}`;
  });
  const shape = shapeOf(skeleton, subject);
  const read = quantities.filter((quantity) => quantity !== undefined);
  const units = [...new Set(read.flatMap(({ unit }) => unit ?? []))];
  if (read.length !== shape.split('#').length - 1 || new Set(units.map(foldUnit)).size > 1) return undefined;
  // Alone, `100,200` may be a list.
  const numbers = shape === '#' && /^[\d,]+,\d+$/.test(text) ? undefined : numbersOf(shape, read);
  return numbers === undefined ? undefined : { numbers, unit: units.at(-1), subject };
}

/** Equal for `1 day` and `2 days`, and not for `m` and `ms`. */
export function foldUnit(unit: string): string {
  return unit.length > 3 || /^(?:day|sec|min|hrs?|lbs?|pts?)$/i.test(unit)
    ? unit.toLowerCase().replace(/ies$/, 'y').replace(/s$/, '')
    : unit;
}

function quantityOf({
  sign = '',
  currency,
  digits = '',
  factor = '',
  unit,
}: Record<string, string | undefined>): Quantity | undefined {
  const value = readNumber(sign + digits.replaceAll(',', ''));
  if (value === undefined || (currency && unit) || /^xx+$/i.test(unit ?? '')) return undefined;
  return { value, factor: FACTORS[factor] ?? 1, unit: currency?.trim() ?? unit };
}

function shapeOf(skeleton: string, subject: string | undefined): string {
  const unnamed = subject === undefined ? skeleton : skeleton.replaceAll(subject, 'x');
  const signed = SIGNS.reduce((text, [words, sign]) => text.replace(words, sign), unnamed.toLowerCase());
  return signed.replaceAll(' ', '').replace(/(?<=^|&)x(?:==?|(?=[<>≤≥]))/g, '');
}

function numbersOf(shape: string, quantities: readonly Quantity[]): number | Interval | undefined {
  const [low, high] = quantities;
  // `10–50k` may start at ten or at ten thousand.
  if (low && high && low.factor < high.factor && low.value !== 0 && low.value * low.factor < high.value)
    return undefined;
  const values = quantities.map(({ value, factor }) =>
    factor === 1 ? value : Number((value * factor).toPrecision(15)),
  );
  if (shape === '#') return values[0];
  const [, ...ends] = SHAPES.find(([pattern]) => pattern.test(shape)) ?? [];
  const interval = intersect(...ends.map((end, index) => ({ [end]: values[index] })));
  return ends.length === 0 || isVoid(interval) ? undefined : interval;
}
