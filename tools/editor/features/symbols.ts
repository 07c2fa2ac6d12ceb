import { type DocumentSymbol, type SymbolInformation, SymbolKind } from 'vscode-languageserver';
import type { DocumentedMember } from '../../checks/code/documented.js';
import type { Definition } from '../../compile/model.js';
import type { Project } from '../../project/load.js';
import type { Analysis } from '../analysis.js';
import { type Cursor, documentNamed } from '../cursor.js';
import { blockAround, definitionsWhere, membersOf } from '../definitions.js';

const KINDS: Readonly<Record<Definition['kind'], SymbolKind>> = {
  table: SymbolKind.Enum,
  list: SymbolKind.Enum,
  machine: SymbolKind.Class,
  schema: SymbolKind.Struct,
  classifier: SymbolKind.Function,
  data: SymbolKind.Constant,
};
/** An editor asks again with each letter, and shows a screenful. */
const MOST_SYMBOLS = 1000;

/** The file's definitions, each with its members beneath it. */
export function outlineOf({ analysis: { project, locationOf }, file }: Cursor): DocumentSymbol[] {
  const document = project && documentNamed(project, file);
  if (!document) return [];
  return definitionsIn(project, file).map((definition) => {
    const { name, kind, place } = definition;
    const selectionRange = locationOf(place).range;
    const end = { line: blockAround(document, place.line)?.lastLine ?? place.line, character: 0 };
    const children = ownMembers(definition).map((member) => {
      const { range } = locationOf(member.place);
      return { name: member.name, kind: memberKindOf(definition), range, selectionRange: range };
    });
    const range = { start: selectionRange.start, end };
    return { name, detail: kind, kind: KINDS[kind], range, selectionRange, children };
  });
}

/** The same for an editor that takes no tree. */
export function symbolsIn({ analysis, file }: Cursor): SymbolInformation[] {
  const definitions = analysis.project ? definitionsIn(analysis.project, file) : [];
  return definitions.flatMap((definition) => symbolsOf(definition, analysis, () => true));
}

/** The definitions and members that have the query's letters in its order, in any case. */
export function searchSymbols(analyses: readonly Analysis[], query: string): SymbolInformation[] {
  const letters = [...query.toLowerCase().replace(/\s/g, '')];
  const fits = (name: string): boolean =>
    [...name.toLowerCase()].reduce((found, letter) => found + Number(letter === letters[found]), 0) ===
    letters.length;
  return analyses
    .flatMap((analysis) =>
      (analysis.project ? definitionsIn(analysis.project) : []).flatMap((one) =>
        symbolsOf(one, analysis, fits),
      ),
    )
    .sort((left, right) => left.name.length - right.name.length)
    .slice(0, MOST_SYMBOLS);
}

function symbolsOf(
  definition: Definition,
  { locationOf }: Analysis,
  fits: (name: string) => boolean,
): SymbolInformation[] {
  const members = ownMembers(definition).map(({ name, place }) => ({
    name,
    place,
    kind: memberKindOf(definition),
    containerName: definition.name,
  }));
  return [{ name: definition.name, place: definition.place, kind: KINDS[definition.kind] }, ...members]
    .filter(({ name }) => fits(name))
    .map(({ place, ...symbol }) => ({ ...symbol, location: locationOf(place) }));
}

function definitionsIn({ model }: Project, file?: string): Definition[] {
  const isWanted = (one: { file: string }): boolean => file === undefined || one.file === file;
  return definitionsWhere(isWanted, model)
    .filter(({ place }) => isWanted(place))
    .sort((left, right) => left.place.line - right.place.line);
}

/** A machine that takes its states from a table has none. VS Code refuses a whole outline for one blank name. */
function ownMembers(definition: Definition): DocumentedMember[] {
  if (definition.kind === 'machine' && definition.statesFrom) return [];
  return membersOf(definition).filter(({ name }) => name.trim() !== '');
}

function memberKindOf({ kind }: Definition): SymbolKind {
  return kind === 'schema' ? SymbolKind.Field : SymbolKind.EnumMember;
}
