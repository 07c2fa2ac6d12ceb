import type { Range } from '../../../data/source.js';
import { quote } from '../../../diagnostics/wording.js';
import { MARKER, type Statement, type Token } from './syntax.js';

export interface DrawnNode {
  /** Where it is first written. */
  readonly id: Token;
  title?: Token;
  isChoice?: boolean;
  /** The composite state that it is drawn in. */
  parent?: DrawnNode;
  readonly children: DrawnNode[];
}

/** An end that is absent is `[*]`. */
export interface DrawnArrow {
  readonly from?: DrawnNode;
  readonly to?: DrawnNode;
  readonly label: string;
  readonly labelStart: number;
  /** The composite state that it is written in, whose start or end `[*]` is. */
  readonly scope?: DrawnNode;
  readonly range: Range;
}

/** What Mermaid would draw. */
export interface Drawing {
  readonly nodes: ReadonlyMap<string, DrawnNode>;
  readonly arrows: readonly DrawnArrow[];
  /** Every place where a node's id is written, in order. */
  readonly ids: readonly Token[];
}

export type ReportInDiagram = (
  code: 'diagram-unreadable' | 'diagram-assumed',
  at: Range,
  message: string,
  help: string,
) => void;

interface Draft {
  readonly nodes: Map<string, DrawnNode>;
  readonly arrows: DrawnArrow[];
  readonly ids: Token[];
  /** The composite states that are open, the innermost last. */
  readonly open: DrawnNode[];
  readonly source: string;
  readonly report: ReportInDiagram;
}

const DEEPEST_NESTING = 50;
const ONE_AT_A_TIME = 'a machine is in one state at a time: draw each strand as a diagram of its own.';

export function drawingOf(
  statements: readonly Statement[],
  source: string,
  report: ReportInDiagram,
): Drawing {
  const draft: Draft = { nodes: new Map(), arrows: [], ids: [], open: [], source, report };
  for (const statement of statements) {
    draw(statement, draft);
    if (draft.open.length > DEEPEST_NESTING) break;
  }
  const unclosed = draft.open.at(-1)?.id;
  if (unclosed && draft.open.length > DEEPEST_NESTING)
    report('diagram-unreadable', unclosed.range, 'the states are nested too deeply', 'split the diagram.');
  else if (unclosed)
    report('diagram-unreadable', unclosed.range, `${quote(unclosed.text)} is never closed`, 'add its `}`.');
  for (const node of draft.nodes.values()) node.parent?.children.push(node);
  return draft;
}

/** Whether `node` is `outer`, or is drawn somewhere inside it. */
export function isWithin(node: DrawnNode | undefined, outer: DrawnNode): boolean {
  return node !== undefined && (node === outer || isWithin(node.parent, outer));
}

function draw(statement: Statement, draft: Draft): void {
  const { range } = statement;
  const written = draft.source.slice(...range);
  const refuse = (message: string, help: string): void =>
    draft.report('diagram-unreadable', range, message, help);
  switch (statement.type) {
    case 'arrow': {
      const [from, to] = [statement.from, statement.to].map((end) =>
        end.text === MARKER ? undefined : nodeFor(end, draft),
      );
      const label = statement.label?.text.replace(/(?<![#&]\w+);$/, '') ?? '';
      const labelStart = statement.label?.range[0] ?? range[1];
      draft.arrows.push({ from, to, label, labelStart, scope: draft.open.at(-1), range });
      warnOfMisdrawing(written, range, draft);
      return;
    }
    case 'state': {
      const node = nodeFor(statement.id, draft);
      node.title ??= statement.title;
      node.isChoice ||= statement.shape === 'choice';
      if (statement.shape === 'composite') draft.open.push(node);
      if (statement.shape === 'fork' || statement.shape === 'join')
        refuse(`a ${statement.shape} puts the machine in several states at once`, ONE_AT_A_TIME);
      return;
    }
    case 'style':
      for (const id of statement.ids) draft.ids.push(id);
      return;
    case 'close':
      if (!draft.open.pop()) refuse('this `}` closes nothing', 'remove it.');
      return;
    case 'divider':
      refuse('concurrent regions put the machine in several states at once', ONE_AT_A_TIME);
      return;
    case 'unknown':
      refuse(`${quote(written)} is not a line of a state diagram`, helpWith(written));
      return;
  }
}

/** Mermaid draws a state in the last composite state that names it. */
function nodeFor(id: Token, { nodes, ids, open, report }: Draft): DrawnNode {
  if (!nodes.has(id.text) && id.text.includes('-')) {
    const safe = id.text.replaceAll('-', '_');
    const help = `write \`state "${id.text}" as ${safe}\`, and use ${quote(safe)}.`;
    report('diagram-assumed', id.range, `Mermaid cannot draw ${quote(id.text)}: an id has no hyphen`, help);
  }
  const node = nodes.get(id.text) ?? { id, children: [] };
  nodes.set(id.text, node);
  ids.push(id);
  const scope = open.at(-1);
  if (!scope || isWithin(scope, node)) return node;
  if (node.parent && !isWithin(scope, node.parent)) {
    const message = `${quote(id.text)} is also in ${quote(node.parent.id.text)}, and is read as one state, in ${quote(scope.id.text)}`;
    const help = 'give two states two names; write a move between composite states outside both.';
    report('diagram-assumed', id.range, message, help);
  }
  node.parent = scope;
  return node;
}

/** Mermaid takes these lines without complaint, and draws something else. */
function warnOfMisdrawing(written: string, range: Range, { report }: Draft): void {
  if (/(?<![#&]\w+);/.test(written)) {
    const message =
      'Mermaid takes a `;` here, and what follows it, for states; the move is read without them';
    report('diagram-assumed', range, message, 'remove the `;`, or write it as `#59;`.');
  }
  if (/direction\s+(?:TB|BT|LR|RL)/i.test(written)) {
    const message = 'Mermaid takes this line for a `direction`, and does not draw it; it is read as a move';
    report('diagram-assumed', range, message, 'reword it.');
  }
}

function helpWith(written: string): string {
  if (/^note\b/i.test(written)) return 'write `note right of a : words`, or close the note with `end note`.';
  const [ends = ''] = written.split(':');
  if (/\[H\*?\]|<<\w*history\*?>>/i.test(ends))
    return 'Mermaid has no history state: draw a move to each state that it may return to.';
  return /"|\w \w.*-->|-->.*\w \w/.test(ends)
    ? 'an id has no spaces or quotation marks: write `state "on hold" as on_hold`, and use `on_hold`.'
    : 'write one statement to a line, such as `a --> b : event`.';
}
