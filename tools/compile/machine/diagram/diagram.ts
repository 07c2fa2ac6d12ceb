import { placeOfRange, type Range } from '../../../data/source.js';
import type { Span } from '../../../diagnostics/diagnostic.js';
import type { Cell, DiagramBlock } from '../../../markdown/document.js';
import { type Mention, type MoveStatement, mentionOf, type Reading } from '../statement.js';
import { warnOfForbiddenArrows, warnOfHistory, warnOfWildcards } from './doubts.js';
import { type Drawing, type DrawnNode, drawingOf, type ReportInDiagram } from './drawing.js';
import { flatten, isPlain, type Route } from './flatten.js';
import { readLabel, shownText } from './label.js';
import { bodyStartOf, MARKER, readStatements, type Token } from './syntax.js';

type SpanOf = (range: Range) => Span;
type IsListed = (name: string) => boolean;

export function isStateDiagram({ source }: DiagramBlock): boolean {
  return bodyStartOf(source.text) !== undefined;
}

export function readDiagram(block: DiagramBlock, reading: Reading): MoveStatement[] {
  const { declared, context } = reading;
  const { source } = block;
  const bodyStart = bodyStartOf(source.text);
  if (bodyStart === undefined) {
    const help = 'a machine is drawn as `stateDiagram-v2`, with lines such as `a --> b : event`.';
    context.report('diagram-unreadable', block, 'this is not a state diagram', help);
    return [];
  }
  const spanOf: SpanOf = (range) => {
    const { line, column, length } = placeOfRange(source, range);
    return { line, column, length };
  };
  const report: ReportInDiagram = (code, at, message, help) =>
    context.report(code, spanOf(at), message, help);
  const drawing = drawingOf(readStatements(source.text, bodyStart), source.text, report);
  if (reading.allowed !== false) warnOfForbiddenArrows(drawing, report);
  warnOfWildcards(drawing, reading, report);
  warnOfHistory(drawing, reading, report);
  const routes = flatten(drawing, report);
  const { firsts, all } = mentionsIn(drawing, (name) => declared(name) !== undefined, spanOf);
  const naming = all.map(
    (from): MoveStatement => ({ from, permission: 'unstated', events: [], details: {}, span: from.cell }),
  );
  return [...naming, ...routes.flatMap((route) => statementsOf(route, firsts, spanOf))];
}

/** Every place where a state's name is written, and the first for each state. */
function mentionsIn(
  { nodes, ids }: Drawing,
  isListed: IsListed,
  spanOf: SpanOf,
): { firsts: Map<DrawnNode, Mention>; all: Mention[] } {
  const titled = namedByTitle([...nodes.values()].filter(isPlain), isListed);
  const firsts = new Map<DrawnNode, Mention>();
  const all = ids.flatMap((id) => {
    const node = nodes.get(id.text);
    if (!node || !isPlain(node) || (titled.has(node) && firsts.has(node))) return [];
    const title = titled.has(node) ? node.title : undefined;
    const cell = title ? cellOf(title, shownText(title.text), spanOf) : cellOf(id, id.text, spanOf);
    const mention: Mention = { ...mentionOf(cell), known: 'state' };
    if (!firsts.has(node)) firsts.set(node, mention);
    return [mention];
  });
  return { firsts, all };
}

/** A state is named by its id, unless the id only stands in for its title, or `states` lists only the title. */
function namedByTitle(nodes: readonly DrawnNode[], isListed: IsListed): Set<DrawnNode> {
  const wanted = nodes.map((node) => {
    const [id, title] = [node.id.text, shownText(node.title?.text ?? '')];
    return title !== '' && !isListed(id) && (idStandsFor(id, title) || isListed(title)) ? title : id;
  });
  // Two boxes with the same words in them are still two states.
  const counts = new Map<string | undefined, number>();
  for (const name of wanted) counts.set(name, (counts.get(name) ?? 0) + 1);
  return new Set(
    nodes.filter(({ id }, index) => wanted[index] !== id.text && counts.get(wanted[index]) === 1),
  );
}

/** `s1` and `in_review` are ways to write a name that Mermaid cannot spell, such as `in-review`. */
export function idStandsFor(id: string, title: string): boolean {
  return /^s\d+$/.test(id) || title.replaceAll('-', '_') === id;
}

function cellOf({ range }: Pick<Token, 'range'>, text: string, spanOf: SpanOf): Cell {
  const span = spanOf(range);
  return { text, ...span, runs: [[0, text.length, span.line, span.column, span.length]] };
}

function statementsOf(
  { from, to, arrows }: Route,
  mentions: ReadonlyMap<DrawnNode, Mention>,
  spanOf: SpanOf,
): MoveStatement[] {
  const [first, ...onward] = arrows;
  if (!first) return [];
  const { range } = onward.findLast((arrow) => arrow.from) ?? first;
  const marker = mentionOf(cellOf({ range }, MARKER, spanOf));
  // The event has already happened when a choice is reached, so whatever a branch says is a condition.
  const conditions = onward.map(({ label }) => shownText(label).replace(/^\[([^[\]]*)\]$/, '$1'));
  return readLabel(first.label).map(({ event, range: [start, end], guard, action }) => ({
    from: (from && mentions.get(from)) ?? { ...marker, known: 'nothing' },
    to: (to && mentions.get(to)) ?? { ...marker, known: 'terminal' },
    permission: 'allowed',
    events:
      event === undefined
        ? []
        : [{ name: event, at: () => spanOf([first.labelStart + start, first.labelStart + end]) }],
    guard: [guard, ...conditions].filter(Boolean).join(' and ') || undefined,
    details: { ...(action !== undefined && { action }) },
    span: spanOf(range),
  }));
}
