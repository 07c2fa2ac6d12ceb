import { type Finding, finding, isFatal, type Place, type Span } from '../diagnostics/diagnostic.js';
import { tooLongWrittenOut } from '../diagnostics/limits.js';
import { describeDamage } from './damage.js';
import type { Declaration } from './declaration.js';
import type { Gathered, Listed } from './gather.js';
import { type Context, nameAt } from './kind.js';
import { KINDS } from './kinds.js';
import { findLinked } from './linked.js';
import type { Definition, Model } from './model.js';
import type { FindOccurrences } from './occurrences.js';
import { unknownReference } from './references.js';
import { hasOversizedHeader, isOversized } from './size.js';

/** One declaration, compiled but for the checks that it has deferred. */
export interface Draft {
  definition?: Definition;
  partial?: Definition;
  isBroken: boolean;
  /** From then on it may look up a definition of any kind. */
  isRead: boolean;
  readonly findings: Finding[];
  readonly dependencies: Set<string>;
  readonly finders: FindOccurrences[];
  readonly deferred: ((model: Model) => void)[];
}

/** The other declarations of the project. */
export interface Others {
  readonly listed: readonly Listed[];
  readonly declared: Model['declared'];
  draftOf(name: string): Draft;
}

export function draft({ declaration, source }: Gathered, others: Others): Draft {
  const { kind, name, options } = declaration;
  const at = nameAt(declaration, name, kind.name);
  const result: Draft = {
    isBroken: false,
    isRead: false,
    findings: [],
    dependencies: new Set(),
    finders: [() => [{ definition: name, role: 'defines', place: at() }]],
    deferred: [],
  };
  if (source && options) {
    const { file, block } = source;
    const place = { file, line: block.line, column: block.column, length: block.length };
    const context = contextOf(declaration, place, result, others);
    if (block.damage) context.add([describeDamage(file, block.damage)]);
    else if (hasOversizedHeader(block)) context.add([tooLongWrittenOut(place, name)]);
    else result.definition = kind.compile(block, options, context);
    if (result.definition && isOversized(result.definition)) {
      context.add([tooLongWrittenOut(place, name)]);
      result.definition = undefined;
    }
  }
  result.isBroken ||= !result.definition;
  result.isRead = true;
  return result;
}

export function rankOf(kind: string | undefined): number {
  return KINDS.findIndex(({ name }) => name === kind);
}

function contextOf({ name, kind, locate }: Declaration, place: Place, own: Draft, others: Others): Context {
  const { declared } = others;
  const add = (findings: readonly Finding[]): void => {
    for (const found of findings) own.findings.push(found);
    own.isBroken ||= findings.some(isFatal);
  };
  const inFile = (at: Span | Place): Place => ({ file: place.file, ...at });
  const record: Context['record'] = (role, meant, at) => {
    if (meant.definition !== name) own.dependencies.add(meant.definition);
    own.finders.push(() => [{ ...meant, role, place: inFile(at()) }]);
  };
  // Since only earlier kinds are seen, no two drafts wait for each other.
  const definitionOf = (other: string): Definition | undefined =>
    own.isRead || rankOf(declared.get(other)) < rankOf(kind.name)
      ? others.draftOf(other).definition
      : undefined;
  return {
    name,
    place,
    locate,
    declared,
    add,
    record,
    recordLazily: (find) => own.finders.push(find),
    keepPartial(definition) {
      own.partial = definition;
    },
    report: (code, at, message, help, hints) => add([finding(code, inFile(at), message, help, hints)]),
    hasFailed: () => own.isBroken,
    followLink(url, text) {
      const linked = findLinked(url, text, place.file, others.listed);
      if (linked === undefined) return undefined;
      if (linked !== name) own.dependencies.add(linked);
      const definition = definitionOf(linked);
      own.isBroken ||= !definition && declared.get(linked) !== 'schema';
      return { name: linked, definition };
    },
    defer: (verify) => own.deferred.push(verify),
    lookUp<Name extends Definition['kind']>(wanted: string, kinds: readonly Name[], at: () => Span | Place) {
      record('uses', { definition: wanted }, at);
      const fits = kinds.some((one) => one === declared.get(wanted));
      if (!fits) add([unknownReference(wanted, kinds, declared, inFile(at()))]);
      const definition = fits ? definitionOf(wanted) : undefined;
      own.isBroken ||= !definition;
      return definition as Extract<Definition, { kind: Name }> | undefined;
    },
  };
}
