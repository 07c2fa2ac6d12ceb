import { parse } from 'jsonc-parser';
import { parseDocument } from 'yaml';
import type { DataSource, Value } from '../../../../data/source.js';

/** What can be made of a payload with a slip in its syntax. Its lock and its links still matter to other items. */
export function salvagePayload({ format, text }: DataSource): Value {
  try {
    // The round trip refuses an alias that contains itself.
    return JSON.parse(
      JSON.stringify(format === 'json' ? parse(text) : parseDocument(text, { logLevel: 'silent' }).toJS()),
    );
  } catch {
    return null;
  }
}
