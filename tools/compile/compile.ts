import { locator } from '../data/read.js';
import { type Finding, finding, isFatal, type Place, type Span } from '../diagnostics/diagnostic.js';
import { compareText } from '../diagnostics/order.js';
import { commentIn } from '../markdown/dialect.js';
import { type Block, regionAt } from '../markdown/document.js';
import { describeDamage } from './damage.js';
import type { Declaration } from './declaration.js';
import { type Defines, type Documents, type Gathered, gather } from './gather.js';
import { type Context, nameAt } from './kind.js';
import { KINDS } from './kinds.js';
import { findLinked } from './linked.js';
import type { CompiledModel, Definition, Model } from './model.js';
import { collectOccurrences, type FindOccurrences, locateUse, type Occurrence } from './occurrences.js';
import { unknownReference } from './references.js';

export interface Compiled {
  readonly model: CompiledModel;
  readonly findings: readonly Finding[];
  /** The definition that a finding was made in, where there is one. */
  readonly subjects: ReadonlyMap<Finding, string>;
}

interface Progress {
  readonly gathered: readonly Gathered[];
  readonly declared: ReadonlyMap<string, string>;
  readonly definitions: Map<string, Definition>;
  readonly broken: Set<string>;
  readonly partial: Map<string, Definition>;
  readonly dependencies: Map<string, Set<string>>;
  readonly finders: FindOccurrences[];
  readonly subjects: Map<Finding, string>;
  readonly deferred: ((model: Model) => void)[];
}

export function compile(documents: Documents, defines: Defines): Compiled {
  const { gathered, findings } = gather(documents, defines);
  const progress: Progress = {
    gathered,
    declared: new Map(gathered.map(({ declaration }) => [declaration.name, declaration.kind.name])),
    definitions: new Map(),
    broken: new Set(),
    partial: new Map(),
    dependencies: new Map(gathered.map(({ declaration }) => [declaration.name, new Set()])),
    finders: [],
    subjects: new Map(),
    deferred: [],
  };
  for (const kind of KINDS) {
    for (const one of gathered) if (one.declaration.kind === kind) compileOne(one, progress);
  }
  const ordered = [...progress.definitions].sort(
    ([, { place: left }], [, { place: right }]) =>
      compareText(left.file, right.file) || left.line - right.line,
  );
  const { declared, broken, partial, dependencies, finders } = progress;
  finders.push(() => namesInRegions(documents, declared));
  const occurrences = () => collectOccurrences(finders);
  const model = { definitions: new Map(ordered), declared, broken, partial, dependencies, occurrences };
  for (const verify of progress.deferred) verify(model);
  const all = [...findings, ...progress.subjects.keys(), ...findUndeclared(documents, gathered)];
  return { model, findings: all, subjects: progress.subjects };
}

function compileOne({ declaration, source }: Gathered, progress: Progress): void {
  const { kind, name, options } = declaration;
  const at = nameAt(declaration, name, kind.name);
  progress.finders.push(() => [{ definition: name, role: 'defines', place: at() }]);
  if (source && options) {
    const { file, block } = source;
    const context = contextOf(
      declaration,
      { file, line: block.line, column: block.column, length: block.length },
      progress,
    );
    if (block.damage) context.add([describeDamage(file, block.damage)]);
    const definition = block.damage ? undefined : kind.compile(block, options, context);
    if (definition) progress.definitions.set(name, definition);
  }
  if (!progress.definitions.has(name)) progress.broken.add(name);
}

function contextOf({ name, locate }: Declaration, place: Place, progress: Progress): Context {
  const add = (findings: readonly Finding[]): void => {
    for (const found of findings) progress.subjects.set(found, name);
    if (findings.some(isFatal)) progress.broken.add(name);
  };
  const inFile = (at: Span | Place): Place => ({ file: place.file, ...at });
  const record: Context['record'] = (role, meant, at) => {
    if (meant.definition !== name) progress.dependencies.get(name)?.add(meant.definition);
    progress.finders.push(() => [{ ...meant, role, place: inFile(at()) }]);
  };
  return {
    name,
    place,
    locate,
    add,
    record,
    recordLazily: (find) => progress.finders.push(find),
    keepPartial: (definition) => progress.partial.set(name, definition),
    declared: progress.declared,
    report: (code, at, message, help, hints) => add([finding(code, inFile(at), message, help, hints)]),
    hasFailed: () => progress.broken.has(name),
    followLink(url, text) {
      const linked = findLinked(url, text, place.file, progress.gathered);
      if (linked === undefined) return undefined;
      if (linked !== name) progress.dependencies.get(name)?.add(linked);
      const definition = progress.definitions.get(linked);
      if (!definition && progress.declared.get(linked) !== 'schema') progress.broken.add(name);
      return { name: linked, definition };
    },
    defer: (verify) => progress.deferred.push(verify),
    lookUp<Name extends Definition['kind']>(wanted: string, kinds: readonly Name[], at: () => Span | Place) {
      record('uses', { definition: wanted }, at);
      const fits = kinds.some((kind) => kind === progress.declared.get(wanted));
      if (!fits) add([unknownReference(wanted, kinds, progress.declared, inFile(at()))]);
      const definition = fits ? progress.definitions.get(wanted) : undefined;
      if (!definition) progress.broken.add(name);
      return definition as Extract<Definition, { kind: Name }> | undefined;
    },
  };
}

function namesInRegions(documents: Documents, declared: Model['declared']): Occurrence[] {
  return [...new Set(documents.values())]
    .flatMap(({ regions }) => regions)
    .flatMap(({ value: { region }, source }) =>
      typeof region === 'string' && declared.has(region)
        ? locateUse({ definition: region, path: ['region'], part: 'value' }, locator(source))
        : [],
    );
}

function findUndeclared(documents: Documents, gathered: readonly Gathered[]): Finding[] {
  const declared = new Set<Block | undefined>(gathered.map(({ source }) => source?.block));
  return [...new Set(documents.values())]
    .filter(({ isNormative }) => isNormative)
    .flatMap(({ file, blocks, marked, regions }) =>
      blocks
        .filter((block, index) => block.type === 'table' && !declared.has(block) && !marked.includes(index))
        .filter(({ line }) => !regionAt(regions, line))
        .map((block) => {
          const help = `\`normark scan ${file}\` prints one to paste; or put \`${commentIn(file, 'normark ignore')}\` above the table.`;
          return finding('table-undeclared', { ...block, file }, 'this table has no declaration', help);
        }),
    );
}
