import { gridOf } from '../../compile/cells/grid.js';
import { compile } from '../../compile/compile.js';
import type { Counterpart, MatchOptions } from '../../compile/matches.js';
import { pascalCase, wordsOf } from '../../compile/names.js';
import { tableOptions } from '../../compile/propose/table.js';
import type { Mapping } from '../../data/source.js';
import { type Finding, isFatal, wholeFile } from '../../diagnostics/diagnostic.js';
import type { Document } from '../../markdown/document.js';
import { compareWithCode } from '../code/compare.js';
import type { Comparison } from '../code/comparison.js';
import { type Comparable, documentedMembers, isComparable } from '../code/documented.js';
import { compareMembers } from '../code/members.js';
import type { Candidate } from './candidates.js';
import { type Fit, isSubset } from './choose.js';
import type { Offer } from './offers.js';

/** A block of a document, and the code that it seems to describe. */
export interface Pair {
  readonly file: string;
  readonly line: number;
  readonly heading: string;
  /** As `matches` takes it. For the environment, `env:` and the patterns. */
  readonly source: string;
  /** How many names or moves both have. */
  readonly shared: number;
  readonly onlyInDocs: readonly string[];
  readonly onlyInCode: readonly string[];
  /** The code has far more, so `check` would allow that. */
  readonly subset: boolean;
  /** The cells that differ from the code, each as a message. */
  readonly differences: readonly string[];
  /** The line of the first block, where several of a page list one thing between them. That one has `onlyInCode`. */
  readonly partOf?: number;
  /** The entry for `define` that holds the pair. Absent if there is an obstacle. */
  readonly define?: Mapping;
  readonly obstacle?: string;
}

interface Declared {
  readonly candidate: Candidate;
  readonly definition: Comparable;
  readonly entry?: Mapping;
  readonly obstacle?: string;
}

/** Compares a fit as `check` would. `document` is its page as the compiler reads it, and `taken` gains the new names. */
export function pairsOf(fit: Fit, document: Document, taken: Set<string>): Pair[] {
  const { offer } = fit;
  const declared = fit.candidates.map((candidate) =>
    declare(candidate, freeName(candidate, fit, taken), document),
  );
  const whole = compare(declared, offer, { names: 'loose', subset: isSubset(fit) });
  if (!whole) return [];
  const held = declared.filter(({ entry }) => entry);
  const source = 'source' in offer ? offer.source : `env: ${offer.env.join(', ')}`;
  return declared.map((one, position) => {
    const { line, lastLine, heading } = one.candidate.block;
    const names = new Set(documentedMembers(one.definition).map(({ name }) => name));
    const onlyInDocs = whole.onlyInDocs.filter((name) => declared.length === 1 || names.has(name));
    const isOwn = (found: Finding): boolean =>
      found.file === document.file && found.line >= line && found.line <= lastLine;
    const matches = one === held[0] && matchesOf(held, offer, isSubset(fit) || held.length < declared.length);
    return {
      file: document.file,
      line,
      heading,
      source,
      shared: declared.length === 1 ? whole.shared : names.size - onlyInDocs.length,
      onlyInDocs,
      onlyInCode: position === 0 ? whole.onlyInCode : [],
      subset: isSubset(fit),
      differences: whole.findings
        .filter((found) => found.isWarning && isOwn(found))
        .map(({ message }) => message.replace(/in the table \S+ \(.*?:(\d+)\), but/, 'on line $1, but')),
      ...(position > 0 && { partOf: fit.candidates[0].block.line }),
      ...(one.entry ? { define: { ...one.entry, ...(matches && { matches }) } } : { obstacle: one.obstacle }),
    };
  });
}

/** An entry is named after its code or, where that has no name or several entries, after its heading. */
function freeName({ block }: Candidate, { offer, candidates }: Fit, taken: Set<string>): string {
  const coded =
    'source' in offer ? /#(?:.*\/(?!enum$))?(.+?)(?:\/enum)?$/.exec(offer.source)?.[1] : undefined;
  const heading = wordsOf(block.heading).slice(0, 4).join(' ');
  const names = (candidates.length > 1 ? [heading, coded] : [coded, heading]).map((text) =>
    pascalCase(text ?? ''),
  );
  const base = names.find((name) => /^\p{Lu}[\p{L}\p{Nd}]*$/u.test(name)) ?? 'Names';
  let name = base;
  for (let number = 2; taken.has(name); number += 1) name = `${base}${number}`;
  taken.add(name);
  return name;
}

/** Finds the entry that compiles to this block. If none does, its bare names can still be compared. */
function declare(candidate: Candidate, name: string, document: Document): Declared {
  const { kind, key, block: guessed, written } = candidate;
  const block =
    document.blocks.find(({ line, type }) => line === guessed.line && type === guessed.type) ?? guessed;
  const options =
    block.type === 'table' && kind === 'table' && key === undefined
      ? tableOptions(block, gridOf(block), document)
      : {};
  const base = {
    [kind]: name,
    doc: document.file,
    heading: block.heading,
    ...(key !== undefined && { key }),
    ...options,
  };
  const layout: Mapping = block.type === 'diagram' ? { layout: 'mermaid' } : {};
  const siblings = document.blocks.filter(({ heading }) => heading === block.heading);
  const locators = [{}, layout, ...siblings.map((_, index) => ({ ...layout, nth: index + 1 }))];
  const pages = new Map([[document.file, { ...document, declarations: [], isNormative: false }]]);
  let fault: Finding | undefined;
  for (const locator of locators) {
    const entry = { ...base, ...locator };
    const { model, findings } = compile(pages, { entries: [entry], locate: () => wholeFile('') });
    const definition = model.definitions.get(name);
    const own = findings.find(
      (found) =>
        isFatal(found) &&
        found.line >= block.line &&
        found.line <= block.lastLine &&
        found.file === document.file,
    );
    fault ??= own;
    if (definition?.place.line !== block.line || !isComparable(definition)) continue;
    if (model.broken.size === 0) return { candidate, definition, entry };
    break;
  }
  const definition: Comparable = {
    kind: 'list',
    name,
    place: { ...block, file: document.file },
    members: written.map((text) => ({ name: text, span: block })),
  };
  return {
    candidate,
    definition,
    obstacle: fault ? `line ${fault.line}: ${fault.message}` : 'no entry of `define` can name this block',
  };
}

function compare(
  [lead, ...others]: readonly Declared[],
  offer: Offer,
  options: MatchOptions,
): Comparison | undefined {
  if (!lead) return undefined;
  const matches: Counterpart = { ...options, locate: () => wholeFile('') };
  const sides = {
    definition: lead.definition,
    others: others.map(({ definition }) => definition),
    matches,
    codePlace: offer.place,
  };
  if ('env' in offer) return compareMembers(sides, offer.members);
  const compared = compareWithCode(sides, offer.value);
  return 'value' in compared ? compared.value : undefined;
}

/** The shortest `matches` under which `check` finds what was found here. */
function matchesOf(held: readonly Declared[], offer: Offer, subset: boolean): Mapping | string {
  const messagesOf = (options: MatchOptions): string[] | undefined =>
    compare(held, offer, { subset, ...options })?.findings.map(({ message }) => message);
  const isLoose = messagesOf({})?.join() !== messagesOf({ names: 'loose' })?.join();
  const names: MatchOptions & Mapping = isLoose ? { names: 'loose' } : {};
  // A column is named, and so held by an error, only if every one of its cells can be compared.
  const values = compare(held, offer, { subset, ...names })?.values ?? {};
  const namesColumns =
    Object.keys(values).length > 0 && messagesOf({ ...names, values })?.join() === messagesOf(names)?.join();
  const options = {
    ...names,
    ...(subset && { subset }),
    ...(held.length > 1 && { with: held.slice(1).map(({ definition }) => definition.name) }),
    ...(namesColumns && { values }),
  };
  if ('env' in offer) return { env: offer.env, ...options };
  return Object.keys(options).length > 0 ? { source: offer.source, ...options } : offer.source;
}
