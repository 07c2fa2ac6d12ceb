import { parseDocument, visit } from 'yaml';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { quote } from '../diagnostics/wording.js';
import { type DataSource, placeOfRange } from './source.js';
import { rangeOf } from './yaml-losses.js';

/** `1.0` is left alone: that is how many programs write a fraction that is whole. */
const LAST_ZERO = /(?<![\w.])\d+\.\d*[1-9]0+(?![\w.])/;

/** Warns where YAML reads a version such as `3.10` as 3.1. Call it only for a source that `readData` accepts. */
export function findShortenedNumbers(source: DataSource): Finding[] {
  if (source.format !== 'yaml' || !LAST_ZERO.test(source.text)) return [];
  const findings: Finding[] = [];
  visit(parseDocument(source.text, { uniqueKeys: false }), {
    Scalar(_key, scalar) {
      const { value, source: written = '' } = scalar;
      if (typeof value !== 'number' || LAST_ZERO.exec(written)?.[0] !== written) return;
      const at = placeOfRange(source, rangeOf(scalar));
      const help = `put it in quotes if it is a version, or write ${quote(String(value))} if it is an amount.`;
      findings.push(
        finding('number-shortened', at, `YAML reads ${quote(written)} as the number ${value}`, help),
      );
    },
  });
  return findings;
}
