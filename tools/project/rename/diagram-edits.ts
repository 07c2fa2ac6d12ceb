import { idStandsFor } from '../../compile/machine/diagram/diagram.js';
import { shownText } from '../../compile/machine/diagram/label.js';
import {
  bodyStartOf,
  readStatements,
  type Statement,
  type Token,
} from '../../compile/machine/diagram/syntax.js';
import { foldName } from '../../compile/names.js';
import { placeOfRange, type Range } from '../../data/source.js';
import type { Edit } from '../../emit/splice.js';
import type { DiagramBlock } from '../../markdown/document.js';
import { covers, type Lines } from './lines.js';
import { respell } from './spelling.js';
import type { Use } from './use.js';

interface Diagram {
  readonly statements: readonly Statement[];
  readonly lines: Lines;
  /** Where a stretch of the diagram stands in its page. */
  readonly inPage: (range: Range) => Range;
}

/** A line `state "…" as id`. */
type Titling = Extract<Statement, { type: 'state' }> & { readonly title: Token };

const PLAIN_ID =
  /^(?!(?:state|note|class|classDef|style|click|default|scale|direction|as)$)[\p{L}\p{M}\p{N}_.]+$/iu;

/** Rewrites the states and events of a Mermaid state diagram. */
export function editDiagram({ source }: DiagramBlock, uses: readonly Use[], lines: Lines): Edit[] {
  const diagram: Diagram = {
    statements: readStatements(source.text, bodyStartOf(source.text) ?? 0),
    lines,
    inPage: (range) => lines.rangeOf(placeOfRange(source, range)),
  };
  const byId = new Map<string, Use[]>();
  const labels: Edit[] = [];
  const written = diagram.statements.flatMap((statement) => [
    ...idsIn(statement).map((id) => ({ id: id.text, range: diagram.inPage(id.range) })),
    ...(isTitling(statement)
      ? [{ id: statement.id.text, range: diagram.inPage(statement.title.range) }]
      : []),
  ]);
  for (const use of uses) {
    const id = written.find(({ range }) => covers(range, use.range))?.id;
    if (id === undefined) labels.push({ range: use.range, text: escapeText(use.to) });
    else byId.set(id, [...(byId.get(id) ?? []), use]);
  }
  return [
    ...labels,
    ...[...byId].flatMap(([id, own]) => [
      ...editState(id, own, diagram),
      ...editDescriptions(id, own, diagram),
    ]),
  ];
}

function idsIn(statement: Statement): readonly Token[] {
  if (statement.type === 'arrow') return [statement.from, statement.to];
  if (statement.type === 'state') return [statement.id];
  return statement.type === 'style' ? statement.ids : [];
}

function isTitling(statement: Statement): statement is Titling {
  return statement.type === 'state' && statement.title !== undefined;
}

function escapeText(text: string): string {
  return text.replace(/[";#<>]|%(?=%)/g, (mark) => `#${mark.codePointAt(0)};`);
}

/** A state is named by its id or by its title, and a name that no id can spell needs a title. */
function editState(id: string, uses: readonly Use[], diagram: Diagram): Edit[] {
  const { statements, inPage } = diagram;
  const [{ from = '', to = '' } = {}] = uses;
  const others = statements.flatMap(idsIn).filter(({ text }) => text !== id);
  const newId = idFor(
    to,
    uses.some(({ isDefinition }) => isDefinition),
    new Set(others.map(({ text }) => text)),
  );
  const editIds = (some: readonly Statement[]): Edit[] =>
    some
      .flatMap(idsIn)
      .filter(({ text }) => text === id)
      .map(({ range }) => ({ range: inPage(range), text: newId }));
  const titling = statements.filter(isTitling).find((statement) => statement.id.text === id);
  if (!titling) return [...editIds(statements), ...(newId === to ? [] : [addTitling(to, newId, diagram)])];

  const title = shownText(titling.title.text);
  const isIdSpelling = foldName(id) === foldName(from);
  const isOurs = title === from && (isIdSpelling || idStandsFor(id, title)) && isAppended(titling, diagram);
  if (isOurs && newId === to) return [...editIds(statements.slice(0, -1)), removeLine(titling, diagram)];
  const newTitle = escapeText(newId === to ? respell(title, from, to) : to);
  return [
    ...(isIdSpelling || isOurs ? editIds(statements) : []),
    ...(foldName(title) === foldName(from) ? [{ range: inPage(titling.title.range), text: newTitle }] : []),
  ];
}

/** Mermaid shows the `Paid` of `paid : Paid` in place of the id, so it must not stay behind. */
function editDescriptions(id: string, [use]: readonly Use[], { statements, inPage }: Diagram): Edit[] {
  return statements.flatMap((statement) => {
    const words = statement.type === 'state' && statement.id.text === id ? statement.description : undefined;
    if (!use || !words || foldName(words.text) !== foldName(use.from)) return [];
    return [{ range: inPage(words.range), text: escapeText(respell(words.text, use.from, use.to)) }];
  });
}

/** Where only the diagram defines the states, the id must show by itself that it stands for its title. */
function idFor(name: string, isDefinedHere: boolean, taken: ReadonlySet<string>): string {
  if (PLAIN_ID.test(name)) return name;
  const joined = name.replace(/[ -]/g, '_');
  if (PLAIN_ID.test(joined) && !taken.has(joined) && (!isDefinedHere || idStandsFor(joined, name)))
    return joined;
  let number = 1;
  while (taken.has(`s${number}`)) number += 1;
  return `s${number}`;
}

/** At the end, where it changes neither the order of the states nor the composite state that one is in. */
function addTitling(name: string, id: string, { statements, lines, inPage }: Diagram): Edit {
  const [first, last] = [statements[0]?.range[0] ?? 0, (statements.at(-1)?.range[1] ?? 1) - 1];
  const [start] = inPage([first, first]);
  const lineOf = (offset: number): Range => lines.rangeOfLine(lines.positionOf(offset).line);
  const margin = /^[\s>]*/.exec(lines.text.slice(lineOf(start)[0], start))?.[0] ?? '';
  const [, end] = lineOf(inPage([last, last])[0]);
  return { range: [end, end], text: `\n${margin}state "${escapeText(name)}" as ${id}` };
}

/** Whether the line is one that `addTitling` could have written. */
function isAppended(titling: Titling, { statements, lines, inPage }: Diagram): boolean {
  const line = lines.text.slice(...lines.rangeOfLine(lines.positionOf(inPage(titling.range)[0]).line));
  const isDrawnAbove = statements
    .slice(0, -1)
    .flatMap(idsIn)
    .some(({ text }) => text === titling.id.text);
  return titling === statements.at(-1) && isDrawnAbove && /^[\s>]*state "[^"]*" as [^\s:]+$/.test(line);
}

function removeLine({ range }: Statement, { lines, inPage }: Diagram): Edit {
  const [start, end] = lines.rangeOfLine(lines.positionOf(inPage(range)[0]).line);
  return { range: [start - 1, end], text: '' };
}
