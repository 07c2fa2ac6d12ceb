import { isMapping } from '../data/source.js';
import { compareText } from '../diagnostics/order.js';

/** Equal for equal values, whatever the order of their keys. Stored receipts and graphs hold hashes of this text. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isMapping(value)) return JSON.stringify(value);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const members = keys.sort(compareText).map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(',')}}`;
}
