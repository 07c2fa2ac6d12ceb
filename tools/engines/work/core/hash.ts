import { createHash } from 'node:crypto';
import { canonicalJson } from '../../canonical-json.js';

const HEX_DIGITS = 20;

/** The same for equal values, whatever the order of their keys. Stored receipts depend on it. */
export function hashOf(value: unknown): string {
  return createHash('sha256').update(canonicalJson(value)).digest('hex').slice(0, HEX_DIGITS);
}
