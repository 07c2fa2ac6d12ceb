import * as z from 'zod';
import { type Locate, within } from '../data/read.js';
import { text } from '../data/settings.js';
import type { Path } from '../data/source.js';
import type { Code } from '../diagnostics/catalogue.js';
import type { Finding, Hints, Place, Span } from '../diagnostics/diagnostic.js';
import type { Block } from '../markdown/document.js';
import type { Counterpart, MatchOptions } from './matches.js';
import type { Definition, Model } from './model.js';
import type { FindOccurrences, Name, Occurrence } from './occurrences.js';
import { unknownReference } from './references.js';

/** What a kind may ask of the compiler while it compiles one declaration. */
export interface Context {
  readonly name: string;
  /** Where the block starts. */
  readonly place: Place;
  /** Finds an option in the declaration. */
  readonly locate: Locate;
  /** The kind of every declared name, compiled or not. */
  readonly declared: ReadonlyMap<string, string>;
  /** A span with no file lies in the block's document. */
  report(code: Code, at: Span | Place, message: string, help: string, hints?: Hints): void;
  add(findings: readonly Finding[]): void;
  hasFailed(): boolean;
  /** Notes that a name is written at a place, which must be the name alone: see `spanOfPhrase` and `nameAt`. */
  record(role: Occurrence['role'], name: Name, at: () => Span | Place): void;
  /** For names that take work to find. They add no dependency. */
  recordLazily(find: FindOccurrences): void;
  /** Keeps what could be read of a definition that is too incomplete to return. */
  keepPartial(definition: Definition): void;
  /** Records the use. Reports a name that is unknown or of another kind, and says nothing of one that failed by itself. */
  lookUp<Wanted extends Definition['kind']>(
    name: string,
    kinds: readonly Wanted[],
    at: () => Span | Place,
  ): Extract<Definition, { kind: Wanted }> | undefined;
  /** The schema, table, list or machine that a link leads to. A schema comes without its definition. */
  followLink(url: string, text: string): { name: string; definition?: Definition } | undefined;
  /** Runs once every definition is compiled, for references that may point anywhere. */
  defer(verify: (model: Model) => void): void;
}

/** One kind of definition. To add one, write it and list it in `kinds.ts`. */
export interface Kind<Options = unknown, Source extends Block = Block> {
  readonly name: Definition['kind'];
  /** Its options, without the name and the locator. */
  readonly options: z.ZodObject & z.ZodType<Options>;
  readonly blocks: readonly Source['type'][];
  /** Returns as much as could be read, so that other definitions can still be checked against it. */
  compile(block: Source, options: Options, context: Context): Definition | undefined;
}

export const typesOption = z
  .record(
    z.string(),
    z.preprocess((type) => type ?? 'null', text),
  )
  .default({});

export function counterpartOf(
  options: MatchOptions | undefined,
  context: Context,
): { matches?: Counterpart } {
  if (!options) return {};
  const kind = context.declared.get(context.name);
  const kinds = kind === 'table' || kind === 'list' ? ['table', 'list'] : [String(kind)];
  for (const [index, name] of (options.with ?? []).entries()) {
    const at = nameAt(context, name, 'matches', 'with', index);
    context.record('uses', { definition: name }, at);
    if (!kinds.includes(String(context.declared.get(name))))
      context.add([unknownReference(name, kinds, context.declared, at())]);
  }
  return { matches: { ...options, locate: within(context.locate, 'matches') } };
}

/** Finding an option's line parses the declaration again, so it waits until there is a fault to report. */
export function optionAt(context: Context, ...path: Path): () => Place {
  return () => context.locate(path);
}

/** The same, for a name alone in an option's value. */
export function nameAt(context: Pick<Context, 'locate'>, text: string, ...path: Path): () => Place {
  return () => context.locate(path, { of: 'value', text });
}
