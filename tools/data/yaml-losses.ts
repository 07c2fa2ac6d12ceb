import { type Document, isAlias, isMap, isNode, isScalar, type Scalar, visit, type YAMLMap } from 'yaml';
import { type Finding, finding, type Place } from '../diagnostics/diagnostic.js';
import { quote } from '../diagnostics/wording.js';
import { isExact } from './json.js';
import { type DataSource, placeOfRange, type Range } from './source.js';

/** Finds what parses, yet would not be read as its author meant. */
export function findLosses(document: Document.Parsed, source: DataSource): Finding[] {
  const findings: Finding[] = [];
  const anchors = new Map<string, unknown>();
  visit(document, {
    Node(_key, node, ancestors) {
      const place = (): Place => placeOfRange(source, rangeOf(node));
      if (node.anchor) anchors.set(node.anchor, node);
      if (isMap(node)) findKeyFaults(node, source, findings);
      if (isScalar(node)) findings.push(...findScalarLoss(node, source));
      if (isAlias(node))
        findings.push(...findAliasFault(node.source, anchors.get(node.source), ancestors, place));
    },
  });
  return findings;
}

function findAliasFault(
  name: string,
  target: unknown,
  ancestors: readonly unknown[],
  place: () => Place,
): Finding[] {
  if (ancestors.includes(target)) return [aliasesTooLarge(place())];
  if (target) return [];
  return [
    finding('syntax-invalid', place(), `YAML reads ${quote(`*${name}`)} as an alias`, 'put it in quotes.'),
  ];
}

function findKeyFaults(map: YAMLMap, source: DataSource, findings: Finding[]): void {
  const firsts = new Map<string, unknown>();
  for (const { key } of map.items) {
    const place = (): Place => placeOfRange(source, rangeOf(key));
    if (!isScalar(key)) {
      findings.push(finding('syntax-invalid', place(), 'a key must be plain text', 'put it in quotes.'));
    } else if (firsts.has(String(key.value))) {
      const related = [
        { at: placeOfRange(source, rangeOf(firsts.get(String(key.value)))), message: 'the first is here' },
      ];
      findings.push(
        finding('key-duplicate', place(), `${quote(String(key.source))} stands twice`, 'remove one.', {
          related,
        }),
      );
    } else {
      firsts.set(String(key.value), key);
    }
  }
}

function findScalarLoss(scalar: Scalar, source: DataSource): Finding[] {
  if (scalar.type !== 'PLAIN') return [];
  const [start, end] = rangeOf(scalar);
  const written = source.text.slice(start, end);
  const rest = source.text.slice(end, end + 80);
  // In a file of its own, "value #note" is an everyday comment. In a document it is more likely a channel or an export.
  const isSuspect = written === '' || (source.indents.length > 0 && typeof scalar.value === 'string');
  const comment = (isSuspect ? /^[ \t]*(#[^\s#].*)/ : /^[ \t]+(#\d.*)/).exec(rest);
  if (comment?.[1]) {
    const place = placeOfRange(source, [start, end + comment[0].length]);
    const help = 'put the value in quotes or, if it is a comment, a space after the `#`.';
    return [finding('value-ambiguous', place, `YAML reads ${quote(comment[1])} as a comment`, help)];
  }
  if (typeof scalar.value !== 'number' || isPlainNumber(scalar.value, written)) return [];
  const message = `YAML reads ${quote(written)} as the number ${scalar.value}`;
  return [finding('value-ambiguous', placeOfRange(source, [start, end]), message, 'put it in quotes.')];
}

/** A leading zero or the shape of a commit hash shows that digits were meant as text. */
function isPlainNumber(value: number, written: string): boolean {
  return isExact(value, written) && !/^[-+]?0\d|^(?=.{7})\d+e\d+$/.test(written);
}

export function rangeOf(node: unknown): Range {
  return isNode(node) && node.range ? [node.range[0], node.range[1]] : [0, 0];
}

export function aliasesTooLarge(place: Place): Finding {
  return finding('limit-exceeded', place, 'YAML aliases expand too far', 'write the values out.');
}
