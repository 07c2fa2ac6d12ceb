import { readRange } from '../cells/range.js';
import type { FieldType } from './definition.js';
import { withLimits } from './limits.js';
import { builtInType } from './type-words.js';
import { isPrimitive, orNull } from './types.js';

const UNIT =
  /^(?:in )?(?:(?:milli|micro|nano)?seconds?|ms|s|secs?|minutes?|hours?|days?|bytes?|[kmg]i?b|px|pixels|%|percent|cents)$/i;
const TEXTS: readonly FieldType['kind'][] = ['uuid', 'url', 'date', 'datetime'];

/** The type as narrowed by the words in a parenthesis after it. Undefined if nothing can enforce them. */
export function annotated(type: FieldType, note: string): FieldType | undefined {
  if (/^nullable$/i.test(note)) return orNull(type);
  const named = builtInType(note);
  switch (type.kind) {
    case 'string':
      if (/^\d+$/.test(note)) return withLimits(type, { max: Number(note) });
      if (/^rfc[- ]?3339$/i.test(note)) return { kind: 'datetime' };
      return named && TEXTS.includes(named.kind) ? named : undefined;
    case 'number':
    case 'integer':
      return annotatedNumber(type, note, named);
    case 'datetime':
    case 'date':
      return /^(?:iso|rfc)[- ]?(?:8601|3339)$|^yyyy-mm-dd$/i.test(note) ? type : undefined;
    default:
      return undefined;
  }
}

function annotatedNumber(type: FieldType, note: string, named: FieldType | undefined): FieldType | undefined {
  if (named?.kind === 'integer') return withLimits(named, (isPrimitive(type) && type.limits) || {});
  const numbers = readRange(note)?.numbers;
  if (typeof numbers === 'object') return withLimits(type, numbers);
  return named?.kind === type.kind || UNIT.test(note) ? type : undefined;
}
