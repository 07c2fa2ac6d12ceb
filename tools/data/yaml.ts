import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  type Scalar,
  visit,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { type Finding, finding, type Place } from '../diagnostics/diagnostic.js';
import { NESTING_LEVELS, nestedTooDeeply } from '../diagnostics/limits.js';
import { quote } from '../diagnostics/wording.js';
import { isExact } from './json.js';
import {
  type DataFormat,
  type DataSource,
  type Part,
  type Path,
  placeOfRange,
  type Range,
  type Reading,
} from './source.js';

export const yaml: DataFormat = { read, findRanges };

const QUOTING_HELP =
  'check the indentation, and quote any value that has `: ` or starts with `*`, `@` or a backtick.';
const ALIAS_EXPANSIONS = 10_000;

function parse(text: string): Document.Parsed {
  // The library's own check of duplicate keys is quadratic.
  return parseDocument(text, {
    uniqueKeys: false,
    prettyErrors: false,
    merge: true,
    resolveKnownTags: false,
  });
}

function read(source: DataSource): Reading {
  const document = parse(source.text);
  const faults = [...document.errors, ...document.warnings];
  const findings = faults.length > 0 ? describeFaults(faults, source) : findLosses(document, source);
  if (findings.length > 0) return { findings };
  try {
    return { value: document.toJS({ maxAliasCount: ALIAS_EXPANSIONS }) ?? null };
  } catch (error) {
    const place = placeOfRange(source, [0, 0]);
    if (error instanceof ReferenceError || error instanceof RangeError)
      return { findings: [aliasesTooLarge(place)] };
    return { findings: [finding('syntax-invalid', place, `not valid YAML: ${String(error)}`, QUOTING_HELP)] };
  }
}

function aliasesTooLarge(place: Place): Finding {
  return finding('limit-exceeded', place, 'YAML aliases expand too far', 'write the values out.');
}

/** Only the first fault: the later ones are mostly its echoes. */
function describeFaults(faults: readonly YAMLError[], source: DataSource): Finding[] {
  const overflow = faults.find(({ code }) => code === 'RESOURCE_EXHAUSTION');
  if (overflow) return [nestedTooDeeply(placeOfRange(source, overflow.pos))];
  return faults.slice(0, 1).map(({ code, pos, message }) => {
    const place = placeOfRange(source, pos);
    return code === 'MULTIPLE_DOCS'
      ? finding(
          'syntax-invalid',
          place,
          'this holds several YAML documents',
          'keep each in a file of its own.',
        )
      : finding('syntax-invalid', place, `not valid YAML: ${message}`, QUOTING_HELP);
  });
}

/** Finds what parses, yet would not be read as its author meant. */
function findLosses(document: Document.Parsed, source: DataSource): Finding[] {
  const findings: Finding[] = [];
  const anchors = new Map<string, unknown>();
  visit(document, {
    Node(_key, node, ancestors) {
      const place = (): Place => placeOfRange(source, rangeOf(node));
      if (isTooDeep(ancestors)) {
        findings.push(nestedTooDeeply(place()));
        return visit.BREAK;
      }
      if (node.anchor) anchors.set(node.anchor, node);
      if (isMap(node)) findKeyFaults(node, source, findings);
      if (isScalar(node)) findings.push(...findScalarLoss(node, source));
      if (isAlias(node))
        findings.push(...findAliasFault(node.source, anchors.get(node.source), ancestors, place));
      return undefined;
    },
  });
  return findings;
}

function isTooDeep(ancestors: readonly unknown[]): boolean {
  return ancestors.length > NESTING_LEVELS && ancestors.filter(isNode).length > NESTING_LEVELS;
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
  const seen = new Set<string>();
  for (const { key } of map.items) {
    const place = (): Place => placeOfRange(source, rangeOf(key));
    if (!isScalar(key)) {
      findings.push(finding('syntax-invalid', place(), 'a key must be plain text', 'put it in quotes.'));
    } else if (seen.has(String(key.value))) {
      findings.push(
        finding('key-duplicate', place(), `${quote(String(key.source))} stands twice`, 'remove one.'),
      );
    } else {
      seen.add(String(key.value));
    }
  }
}

function findScalarLoss(scalar: Scalar, source: DataSource): Finding[] {
  if (scalar.type !== 'PLAIN') return [];
  const [start, end] = rangeOf(scalar);
  const written = source.text.slice(start, end);
  const rest = source.text.slice(end, end + 80);
  const comment = (written === '' ? /^[ \t]*(#[^\s#].*)/ : /^[ \t]+(#\d.*)/).exec(rest);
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

function rangeOf(node: unknown): Range {
  return isNode(node) && node.range ? [node.range[0], node.range[1]] : [0, 0];
}

function findRanges(text: string): (path: Path, part: Part) => Range {
  const root = parse(text).contents;
  return (path, part) => {
    let found: { key?: unknown; value: unknown } = { value: root };
    for (const step of path) {
      const child = childOf(found.value, step);
      if (!child) return rangeOf(found.value);
      found = child;
    }
    return rangeOf((part === 'key' && found.key) || found.value || found.key);
  };
}

function childOf(node: unknown, step: string | number): { key?: unknown; value: unknown } | undefined {
  if (isMap(node)) return node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step));
  return isSeq(node) && typeof step === 'number' ? { value: node.items[step] } : undefined;
}
