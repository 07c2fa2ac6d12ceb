import { isNameSet, type Model, ownerOf } from '../../compile/model.js';
import { escapePattern } from '../../compile/names.js';
import type { Occurrence } from '../../compile/occurrences.js';
import type { Place } from '../../diagnostics/diagnostic.js';
import { exportsOf } from '../../emit/code/module.js';
import { isMarkdown } from '../../markdown/dialect.js';
import { regionAt } from '../../markdown/document.js';
import { addressOf } from '../../source/exports.js';
import { languageOf } from '../../source/languages.js';
import { handWrittenText } from '../discover/files.js';
import { listFiles } from '../list-files.js';
import type { Project } from '../load.js';
import type { FileEdits } from './edits.js';
import type { Renamings } from './renamings.js';
import { anySpellingOf } from './spelling.js';
import { spellingOf } from './target.js';

/** A place that may mean the old name, and is left for a person to judge. It is where it will be after the rename. */
export interface Mention extends Place {
  readonly in: 'prose' | 'code';
  /** The text of its line. */
  readonly source: string;
}

/** A generated identifier or file that code may import. */
export interface GeneratedName {
  readonly from: string;
  readonly to: string;
}

export interface Search {
  readonly before: Project;
  readonly after: Project;
  readonly renamings: Renamings;
  readonly files: readonly FileEdits[];
  readonly generatedNames: readonly GeneratedName[];
  /** Those of `after`. A place that is known to mean something else is no mention. */
  readonly occurrences: readonly Occurrence[];
}

const LONGEST_SOURCE = 200;

export function findGeneratedNames(before: Project, after: Project, renamings: Renamings): GeneratedName[] {
  const [{ name, to } = { name: undefined, to: '' }] = renamings.values();
  if (!name || name.member !== undefined || !before.config.generatesCode) return [];
  const fresh = generatedFor(to, after.model);
  return generatedFor(name.definition, before.model).flatMap((from, index) => {
    const renamed = fresh[index];
    return renamed === undefined || renamed === from ? [] : [{ from, to: renamed }];
  });
}

function generatedFor(name: string, { definitions }: Model): string[] {
  const definition = definitions.get(name);
  if (!definition) return [];
  const siblings = [...definitions.values()].filter(({ place }) => place.file === definition.place.file);
  const identifiers = exportsOf(definition, siblings).map(([identifier]) => identifier);
  return [
    ...new Set(
      definition.kind === 'schema' ? [...identifiers, name, `${name}Schema`, `${name}.json`] : identifiers,
    ),
  ];
}

/**
 * A word such as "open" is common. It counts in any spelling in a file that has to do with its definition, and
 * elsewhere only between quotation marks or backticks.
 */
export function findMentions(search: Search): Mention[] {
  const { before, after, renamings, files, generatedNames, occurrences } = search;
  const names = [...renamings.values()].map(({ name }) => name);
  const subjects = subjectsOf(new Set(names.map(({ definition }) => definition)), before.model);
  const spellings = names.map(spellingOf);
  const exact = wholeWords([...spellings, ...generatedNames.map(({ from }) => from)]);
  const isDefinition = names[0]?.member === undefined;
  const quoted = new RegExp(`(?<=(["'\`]))(?:${spellings.map(escapePattern).join('|')})(?=\\1)`, 'gu');
  const [near, far] = isDefinition ? [exact, exact] : [anySpellingOf(spellings), quoted];
  const namesSubject = wholeWords(subjects.flatMap((name) => [name, ...generatedFor(name, before.model)]));
  const related = new Set([...files.map(({ real }) => real), ...matchedFiles(subjects, before.model)]);
  return searchedFiles(after, files).flatMap((file) => {
    const text = handWrittenText(after.snapshot, file) ?? '';
    const pattern = related.has(file) || text.search(namesSubject) >= 0 ? near : far;
    if (text.search(pattern) < 0) return [];
    const known = occurrences.filter(({ place }) => place.file === file);
    const regions = after.sources.get(file)?.document.regions ?? [];
    return matchesIn(file, text, pattern).filter(
      (found) => !regionAt(regions, found.line) && !known.some(({ place }) => overlap(place, found)),
    );
  });
}

function wholeWords(names: readonly string[]): RegExp {
  const choices = names.toSorted((left, right) => right.length - left.length).map(escapePattern);
  return new RegExp(String.raw`(?<![\p{L}\p{N}_])(?:${choices.join('|')})(?![\p{L}\p{N}_])`, 'gu');
}

/** With the machines that take their states from them. */
function subjectsOf(owners: ReadonlySet<string>, { definitions }: Model): string[] {
  return [...definitions.values()]
    .filter((one) => owners.has(one.name) || (isNameSet(one) && owners.has(ownerOf(one))))
    .map(({ name }) => name);
}

function matchedFiles(subjects: readonly string[], { definitions }: Model): string[] {
  return subjects.flatMap((name) => {
    const definition = definitions.get(name);
    const source = definition && 'matches' in definition ? definition.matches?.source : undefined;
    return source === undefined ? [] : [addressOf(source).file];
  });
}

function searchedFiles(
  { snapshot, ownership, sources, model }: Project,
  edited: readonly FileEdits[],
): string[] {
  const found = listFiles(snapshot).filter((path) => isMarkdown(path) || languageOf(path)?.isProgram);
  const named = [
    ...sources.keys(),
    ...edited.map(({ real }) => real),
    ...matchedFiles([...model.definitions.keys()], model),
  ];
  return [...new Set([...found, ...named])].filter((path) => !ownership.listed.has(path)).sort();
}

function matchesIn(file: string, text: string, pattern: RegExp): Mention[] {
  const kind = languageOf(file)?.isProgram ? 'code' : 'prose';
  return text.split('\n').flatMap((line, row) =>
    Array.from(
      line.matchAll(pattern),
      ({ 0: word, index }): Mention => ({
        file,
        line: row + 1,
        column: index + 1,
        length: word.length,
        in: kind,
        source: line.slice(0, LONGEST_SOURCE),
      }),
    ),
  );
}

function overlap(one: Place, other: Place): boolean {
  return (
    one.line === other.line &&
    one.column < other.column + other.length &&
    other.column < one.column + one.length
  );
}
