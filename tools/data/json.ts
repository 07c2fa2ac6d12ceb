import { type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { NESTING_LEVELS, nestedTooDeeply } from '../diagnostics/limits.js';
import { quote } from '../diagnostics/wording.js';
import { findJsonRanges } from './json-ranges.js';
import { type DataFormat, type DataSource, isList, placeOfRange, type Range, type Value } from './source.js';

export const json: DataFormat = {
  read(source) {
    const value = readPlain(source.text);
    if (value !== undefined) return { value };
    const findings = findFaults(source);
    return findings.length > 0 ? { findings } : { value: JSON.parse(source.text) };
  },
  findRanges: findJsonRanges,
};

const DOUBTFUL_NUMBER = /(?:^|[\s:,[])-?[\d.]*(?:\d{16}|\d[eE]\+?\d{2})/;
/** A part of that pattern, which is much quicker to rule out. */
const DOUBTFUL_DIGITS = /\d(?:\d{15}|[eE]\+?\d{2})/;
const AFTER_KEY = /"\s*:/g;

/** Most texts are plainly sound, which spares them the slow walk. A lost key leaves more colons than there are keys. */
function readPlain(text: string): Value | undefined {
  try {
    const value = JSON.parse(text);
    const isWhole = countKeys(value, 1) === (text.match(AFTER_KEY)?.length ?? 0);
    return isWhole && !(DOUBTFUL_DIGITS.test(text) && DOUBTFUL_NUMBER.test(text)) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Not a number if the value is nested too deeply. */
function countKeys(value: Value | undefined, level: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (level > NESTING_LEVELS) return Number.NaN;
  if (isList(value)) return value.reduce((sum: number, item) => sum + countKeys(item, level + 1), 0);
  let keys = 0;
  for (const key in value) keys += 1 + countKeys(value[key], level + 1);
  return keys;
}

/** Ends the walk, which has no other way to stop. */
class Stop extends Error {}

/** `JSON.parse` gives no position, and lets the last of two equal keys win. */
function findFaults(source: DataSource): Finding[] {
  const findings: Finding[] = [];
  try {
    visit(source.text, faultCollector(source, findings), { disallowComments: true });
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
  }
  return findings;
}

function faultCollector(source: DataSource, findings: Finding[]): JSONVisitor {
  const at = (offset: number, length: number) => placeOfRange(source, [offset, offset + length]);
  const open: (Map<string, Range> | undefined)[] = [];
  const enter = (offset: number, keys?: Map<string, Range>): void => {
    if (open.push(keys) <= NESTING_LEVELS) return;
    findings.push(nestedTooDeeply(at(offset, 1)));
    throw new Stop();
  };
  return {
    onObjectBegin: (offset) => enter(offset, new Map()),
    onArrayBegin: (offset) => enter(offset),
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onObjectProperty(key, offset, length) {
      const first = open.at(-1)?.get(key);
      if (first) {
        const related = [{ at: placeOfRange(source, first), message: 'the first is here' }];
        findings.push(
          finding('key-duplicate', at(offset, length), `${quote(key)} stands twice`, 'remove one.', {
            related,
          }),
        );
      } else {
        open.at(-1)?.set(key, [offset, offset + length]);
      }
    },
    onLiteralValue(value: unknown, offset, length) {
      if (typeof value !== 'number' || isExact(value, source.text.slice(offset, offset + length))) return;
      const message = 'this number is too large to be read exactly';
      findings.push(finding('value-ambiguous', at(offset, length), message, 'put it in quotes.'));
    },
    onError(error, offset, length) {
      const words = printParseErrorCode(error)
        .replace(/\B[A-Z](?=[a-z])/g, ' $&')
        .toLowerCase();
      const help = 'JSON needs double quotes, and allows no comments or trailing commas.';
      findings.push(finding('syntax-invalid', at(offset, length), `not valid JSON: ${words}`, help));
      throw new Stop();
    },
  };
}

export function isExact(value: number, written: string): boolean {
  if (!Number.isFinite(value)) return false;
  return !/^-?\d{16,}$/.test(written) || BigInt(written) === BigInt(value);
}
