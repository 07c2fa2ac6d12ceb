import { Composer, type CST, type Document, isAlias, isMap, isScalar, isSeq, Lexer, Parser } from 'yaml';
import { finding, type Place, type Result } from '../diagnostics/diagnostic.js';
import { NESTING_LEVELS, nestedTooDeeply, tooDense, YAML_TOKENS } from '../diagnostics/limits.js';
import { readPlainYaml } from './plain-yaml.js';
import { type DataFormat, type DataSource, type FindRange, placeOfRange, type Value } from './source.js';
import { aliasesTooLarge, findLosses, rangeOf } from './yaml-losses.js';

export const yaml: DataFormat = {
  read(source) {
    const value = readPlainYaml(source.text);
    return value === undefined ? readAnyYaml(source) : { value };
  },
  findRanges,
};

const QUOTING_HELP =
  'check the indentation, and quote any value that has `: ` or starts with `*`, `@` or a backtick.';
const ALIAS_EXPANSIONS = 10_000;

/** The first document, and where a second starts; or the offset at which a limit was passed. */
function parse(
  text: string,
): { document: Document.Parsed; secondAt?: number } | { limit: 'depth' | 'size'; offset: number } {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    count += 1;
    if (count > YAML_TOKENS) return { limit: 'size', offset: 0 };
    tokens.push(...parser.next(lexeme));
    // Composing recurses, and a stack overflow there can take the whole process down. The stack also holds the
    // document and a scalar.
    if (parser.stack.length > NESTING_LEVELS + 2) return { limit: 'depth', offset: parser.offset - 1 };
  }
  // The library's own check of duplicate keys is quadratic.
  const composer = new Composer({ uniqueKeys: false, merge: true, resolveKnownTags: false });
  const [document, second] = composer.compose([...tokens, ...parser.end()], true, text.length);
  return { document: document as Document.Parsed, secondAt: second?.range[0] };
}

export function readAnyYaml(source: DataSource): Result<Value> {
  const at = (offset: number): Place => placeOfRange(source, [offset, offset + 1]);
  const invalid = (place: Place, message: string, help: string): Result<Value> => ({
    findings: [finding('syntax-invalid', place, message, help)],
  });
  const pastedAt = findNoBreakSpace(source.text);
  if (pastedAt !== undefined)
    return invalid(at(pastedAt), 'this is a no-break space', 'type an ordinary space.');
  const parsed = parse(source.text);
  if ('limit' in parsed) {
    const place = at(parsed.offset);
    const problem =
      parsed.limit === 'depth' ? nestedTooDeeply(place) : tooDense(place, YAML_TOKENS, 'YAML tokens');
    return { findings: [problem] };
  }
  const { document, secondAt } = parsed;
  if (secondAt !== undefined)
    return invalid(at(secondAt), 'this holds several YAML documents', 'keep each in a file of its own.');
  // Only the first fault: the later ones are mostly its echoes.
  const [fault] = [...document.errors, ...document.warnings];
  if (fault)
    return invalid(placeOfRange(source, fault.pos), `not valid YAML: ${fault.message}`, QUOTING_HELP);
  const findings = findLosses(document, source);
  return findings.length > 0 ? { findings } : valueIn(document, source);
}

/** It looks like a space, as pasted from a web page, but YAML takes it for a letter. */
function findNoBreakSpace(text: string): number | undefined {
  const unquoted = text.replace(/"[^"\n]*"/g, (quoted) => '"'.repeat(quoted.length));
  const match = /^ *\u00a0|^[ -]*[\w-]+:\u00a0|^ *-\u00a0|[{,] *[\w ]+:\u00a0/m.exec(unquoted);
  return match ? match.index + match[0].length - 1 : undefined;
}

function valueIn(document: Document.Parsed, source: DataSource): Result<Value> {
  try {
    return { value: document.toJS({ maxAliasCount: ALIAS_EXPANSIONS }) ?? null };
  } catch (error) {
    const place = placeOfRange(source, [0, 0]);
    if (error instanceof ReferenceError || error instanceof RangeError)
      return { findings: [aliasesTooLarge(place)] };
    return { findings: [finding('syntax-invalid', place, `not valid YAML: ${String(error)}`, QUOTING_HELP)] };
  }
}

interface Entry {
  readonly key?: unknown;
  readonly value: unknown;
}

function findRanges(text: string): FindRange {
  const parsed = parse(text);
  const document = 'document' in parsed ? parsed.document : undefined;
  return (path, part, followsAliases) => {
    const follow = (node: unknown): unknown =>
      followsAliases && document && isAlias(node) ? node.resolve(document) : node;
    let found: Entry = { value: document?.contents };
    for (const step of path) {
      const parent = follow(found.value);
      const child =
        childOf(parent, step) ?? (followsAliases ? mergedChildOf(parent, step, follow) : undefined);
      if (!child) return rangeOf(parent);
      found = child;
    }
    return rangeOf(follow((part === 'key' && found.key) || found.value || found.key));
  };
}

function childOf(node: unknown, step: string | number): Entry | undefined {
  if (isMap(node)) return node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step));
  return isSeq(node) && typeof step === 'number' ? { value: node.items[step] } : undefined;
}

function mergedChildOf(
  node: unknown,
  step: string | number,
  follow: (node: unknown) => unknown,
): Entry | undefined {
  const merge = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.source === '<<') : undefined;
  if (!merge) return undefined;
  const merged = follow(merge.value);
  return (isSeq(merged) ? merged.items : [merged])
    .map(follow)
    .map((base) => childOf(base, step) ?? mergedChildOf(base, step, follow))
    .find(Boolean);
}
