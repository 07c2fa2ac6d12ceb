import { nextStates } from '../../compile/machine/definition.js';
import { type Definition, namesOf } from '../../compile/model.js';
import { DOCUMENT_BYTES, TABLE_CELLS } from '../../diagnostics/limits.js';
import { codeSpan, escapeText, fence, table } from '../markdown-text.js';
import { indexOf } from '../pack/pack.js';
import type { Grid } from './arrange.js';
import { type Diagram, stateDiagram } from './mermaid.js';
import { type Item, type Records, recordsOfDefinition, recordsOfStatic } from './records.js';
import type { Subject } from './subject.js';
import { TOO_LARGE } from './too-large.js';

export interface View {
  readonly subject: Subject;
  /** The subject as rows, narrowed by `columns`. */
  readonly grid?: Grid;
  /** The folder of the document. */
  readonly folder: string;
  readonly language?: string;
  readonly isIndented: boolean;
}

export type Rendered = string | typeof TOO_LARGE | undefined;

/** The choices of `as`. Each returns undefined for a subject that it cannot show. */
export const RENDERERS = {
  table: ({ grid }) =>
    grid &&
    table([
      grid.columns.map(escapeText),
      ...grid.rows.map((row) => row.map((item) => markdownOf(item, true))),
    ]),
  list: ({ grid }) => grid?.rows.map(bulletOf).join('\n'),
  code: renderCode,
  diagram({ subject }) {
    const diagram = diagramOf(subject);
    if (!diagram) return undefined;
    // A wildcard repeats its label for each move that it stands for.
    const labels = diagram.moves.reduce(
      (sum, { event = '', guard = '' }) => sum + event.length + guard.length,
      0,
    );
    return labels > DOCUMENT_BYTES ? TOO_LARGE : fence(stateDiagram(diagram), 'mermaid');
  },
  matrix({ subject }) {
    const diagram = diagramOf(subject);
    if (!diagram) return undefined;
    if (diagram.states.length ** 2 > TABLE_CELLS) return TOO_LARGE;
    const rows = [...nextStates(diagram.states, diagram.moves)].map(([from, targets]) => [
      codeSpan(from, true),
      ...diagram.states.map((to) => (targets.has(to) ? '✓' : '')),
    ]);
    return table([['From → To', ...diagram.states.map((state) => codeSpan(state, true))], ...rows]);
  },
  index: ({ subject, folder }) => (subject.type === 'pack' ? indexOf(subject.pack, folder) : undefined),
} satisfies Record<string, (view: View) => Rendered>;

export type RendererName = keyof typeof RENDERERS;

const RENDERER_OF_KIND: Record<Definition['kind'], RendererName> = {
  table: 'table',
  list: 'list',
  data: 'code',
  machine: 'diagram',
  schema: 'table',
  classifier: 'table',
};

export function defaultRenderer(subject: Subject): RendererName {
  switch (subject.type) {
    case 'pack':
      return 'index';
    case 'text':
      return 'code';
    case 'export': {
      const { value } = subject;
      if (value.shape === 'scalar') return 'code';
      return value.shape === 'list' && value.items.every(({ shape }) => shape === 'scalar')
        ? 'list'
        : 'table';
    }
    case 'definition':
      return RENDERER_OF_KIND[subject.definition.kind];
  }
}

export function recordsOf(subject: Subject): Records | undefined {
  switch (subject.type) {
    case 'definition':
      return recordsOfDefinition(subject.definition);
    case 'export':
      return recordsOfStatic(subject.value);
    case 'pack':
    case 'text':
      return undefined;
  }
}

const CODE_SPAN = /(?<!`)`([^`]+)`(?!`)/.source;
const WEB_LINK = /\[([^[\]]+)\]\((https?:\/\/[^\s()<>|`\\{}]+)\)/.source;
/** A code span, a link, or the text up to the next of those. */
const PROSE_PART = new RegExp(`${CODE_SPAN}|${WEB_LINK}|.+?(?=${CODE_SPAN}|${WEB_LINK}|$)`, 'gs');

function markdownOf({ as, text }: Item, isInTable: boolean): string {
  if (as === 'code') return codeSpan(text, isInTable);
  if (as === 'text') return escapeText(text);
  return text
    .split('\n')
    .map((line) =>
      line.replace(PROSE_PART, (part, span, label, url) => {
        if (span !== undefined) return codeSpan(span, isInTable);
        return url === undefined
          ? part.replace(/\S(?:.*\S)?/s, escapeText)
          : `[${markdownOf({ as, text: label }, isInTable)}](${url})`;
      }),
    )
    .join('<br>');
}

function bulletOf(row: readonly Item[]): string {
  const [first = '', ...rest] = row.map((item) => markdownOf(item, false));
  const details = rest.filter((text) => text !== '').join('; ');
  return `- ${details === '' ? first || '""' : `${first}: ${details}`}`;
}

function renderCode({ subject, language, isIndented }: View): string | undefined {
  const data =
    subject.type === 'definition' && subject.definition.kind === 'data' ? subject.definition : undefined;
  const value = subject.type === 'export' && subject.value.shape === 'scalar' ? subject.value : data;
  const shown =
    subject.type === 'text'
      ? subject
      : value && { text: JSON.stringify(value.value, null, 2), language: 'json' };
  if (!shown) return undefined;
  // Prettier would reformat the code, and a change inside a fence is a real change. It mis-indents an ignored
  // block in a list, so there the language goes in capitals, which GitHub knows and Prettier does not.
  const name = language ?? shown.language;
  return isIndented
    ? fence(shown.text, name.toUpperCase())
    : `<!-- prettier-ignore -->\n${fence(shown.text, name)}`;
}

function diagramOf(subject: Subject): Diagram | undefined {
  if (subject.type === 'definition' && subject.definition.kind === 'machine') {
    return {
      ...subject.definition,
      states: namesOf(subject.definition),
      moves: subject.definition.transitions,
    };
  }
  const machine = subject.type === 'export' ? subject.machine : undefined;
  if (!machine) return undefined;
  const states = new Set([
    ...machine.states.map(({ name }) => name),
    ...machine.moves.flatMap(({ from, to }) => [from, to]),
  ]);
  return { states: [...states], initial: [], terminal: [], moves: machine.moves };
}
