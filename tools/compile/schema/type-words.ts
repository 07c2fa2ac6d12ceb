import type { FieldType, Primitive } from './definition.js';

export const ANY: FieldType = { kind: 'any' };
export const OBJECT: FieldType = { kind: 'map', value: ANY };

export const LIST_WORD =
  /^(?:array|list|arraylist|readonlyarray|vec|vector|slice|sequence|seq|i?enumerable|ilist)$/i;
export const MAP_WORD = /^(?:map|hashmap|btreemap|mapping|dict|dictionary|record|hash|object|table)$/i;

/** `timestamp`, `time`, `duration` and `bytes` are absent: each has several forms in JSON. */
const SCALARS: readonly (readonly [Primitive, RegExp])[] = [
  ['string', /^(?:string|str|text|n?varchar|char|character varying|path|file ?path|std::string)$/],
  [
    'number',
    /^(?:number|numeric|num|float|double|double precision|real|decimal|bigdecimal|float(?:32|64|4|8)|f32|f64)$/,
  ],
  ['integer', /^(?:integer|int|long|long long|bigint|biginteger|isize|whole number)$/],
  ['boolean', /^(?:boolean|bool|true \/ false|true \| false|true or false)$/],
  [
    'datetime',
    /^(?:date[- ]?time|datetimeoffset|timestamptz|instant|time\.time|(?:iso|rfc)[- ]?(?:8601|3339) (?:timestamp|date-?time))$/,
  ],
  ['date', /^(?:date|localdate|naivedate|dateonly)$/],
  ['uuid', /^(?:uuid|guid)$/],
  ['url', /^(?:url|uri)$/],
  ['any', /^(?:any|unknown|mixed|json|jsonb|interface \{ \})$/],
  ['null', /^(?:null|none|nonetype|nil)$/],
];
const SIZED = /^(?:(u)(?:int)?|s?int|i)(8|16|32|64|128)(?:_t)?$/;
const UNSIGNED =
  /^(?:uint|ulong|usize|size_t|unsigned(?: (?:int|integer|long|long long))?|non-?negative (?:int|integer))$/;
const SIZED_SYNONYMS = new Map([
  ['short', 'int16'],
  ['smallint', 'int16'],
  ['ushort', 'uint16'],
  ['unsigned short', 'uint16'],
]);

/** Close enough to suggest. */
export const RELATIVES = new Map([
  ['timestamp', 'datetime'],
  ['time', 'datetime'],
]);
export const MOST_WORDS = 3;

/** The type that some words name in common languages. Tokens are parted by one space. */
export function builtInType(words: string): FieldType | undefined {
  const lower = SIZED_SYNONYMS.get(words.toLowerCase()) ?? words.toLowerCase();
  const [, unsigned, bits] = SIZED.exec(lower) ?? [];
  if (bits) return sizedInteger(unsigned !== undefined, Number(bits));
  if (UNSIGNED.test(lower)) return { kind: 'integer', limits: { min: 0 } };
  if (/^positive (?:int|integer)$/.test(lower)) return { kind: 'integer', limits: { min: 1 } };
  if (LIST_WORD.test(lower) || lower === 'json array') return { kind: 'list', item: ANY };
  // Alone, a hash is as likely a digest.
  if ((MAP_WORD.test(lower) && lower !== 'hash') || /^(?:struct|json object)$/.test(lower)) return OBJECT;
  const [kind] = SCALARS.find(([, pattern]) => pattern.test(lower)) ?? [];
  return kind && { kind };
}

/** Every integer ends where a double stops being exact, so the larger sizes add no limit of their own. */
function sizedInteger(isUnsigned: boolean, bits: number): FieldType {
  if (bits > 32) return { kind: 'integer', ...(isUnsigned && { limits: { min: 0 } }) };
  const min = isUnsigned ? 0 : -(2 ** (bits - 1));
  return { kind: 'integer', limits: { min, max: min + 2 ** bits - 1 } };
}
