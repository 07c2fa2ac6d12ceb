import { stringify } from 'yaml';
import type { Graph } from '../../../../../generated/spec/graph-structure.schemas.js';
import type { Edit } from '../../../../emit/splice.js';
import { type Additions, GROWING_LISTS } from '../admit/additions.js';
import { assign } from './assign.js';
import { indentAt, insert, type Layout, lineBefore, YAML_STYLE } from './layout.js';

/** The edits that turn a graph's text into the next version's. They only insert, and change one number. */
export function append(layout: Layout, graph: Graph, additions: Additions): Edit[] {
  const growing = GROWING_LISTS.filter((list) => additions[list].length > 0);
  const absent = growing.filter((list) => graph[list] === undefined).map((list) => [list, additions[list]]);
  return [
    assign(layout, { path: ['graph_version'], value: graph.graph_version + 1 }),
    ...growing.flatMap((list) =>
      graph[list] ? appendItems(layout, list, graph[list].length, additions[list]) : [],
    ),
    ...(absent.length > 0 ? [appendKeys(layout, Object.keys(graph), Object.fromEntries(absent))] : []),
  ];
}

function appendItems(layout: Layout, list: string, length: number, items: readonly object[]): Edit[] {
  const { text, unit } = layout;
  const [start, end] = layout.rangeOf(list);
  const indent = indentAt(text, start);
  const last = layout.rangeOf(list, length - 1);
  if (text[start] !== '[') return [afterLine(text, last[1], block(items, indent))];
  if (length > 0) {
    const lead = startsLine(text, last[0]) ? indentAt(text, last[0]) : undefined;
    return [insert(last[1], items.map((item) => `,${flow(item, lead, unit)}`).join(''))];
  }
  if (isBlockFile(layout) && text.slice(start - 2, end) === ': []')
    return [{ range: [start - 1, end], text: '' }, afterLine(text, end, block(items, `${indent}  `))];
  const lead = unit === '' || isBlockFile(layout) ? undefined : indent + unit;
  const closing = lead === undefined || end - start > 2 ? '' : `\n${indent}`;
  return [insert(start + 1, items.map((item) => flow(item, lead, unit)).join(',') + closing)];
}

function appendKeys(layout: Layout, keys: readonly string[], members: Record<string, unknown>): Edit {
  const { text, unit } = layout;
  const [start, end] = keys
    .map((key) => layout.rangeOf(key))
    .reduce((last, range) => (range[1] > last[1] ? range : last));
  if (isBlockFile(layout)) return afterLine(text, end, block(members, indentAt(text, layout.rangeOf()[0])));
  const lead = unit === '' ? undefined : indentAt(text, start);
  const written = Object.entries(members).map(([key, value]) => `,${flow(value, lead, unit, `"${key}": `)}`);
  return insert(end, written.join(''));
}

function isBlockFile({ isYaml, text, rangeOf }: Layout): boolean {
  return isYaml && text[rangeOf()[0]] !== '{';
}

/** JSON, which is also YAML: on lines of its own if there is a `lead` to indent them by. */
function flow(value: unknown, lead: string | undefined, unit: string, prefix = ''): string {
  if (lead === undefined) return prefix + JSON.stringify(value);
  return `\n${prefix}${JSON.stringify(value, null, unit)}`.replaceAll('\n', `\n${lead}`);
}

function block(value: unknown, indent: string): string {
  return `\n${stringify(value, YAML_STYLE).trimEnd()}`.replace(/\n(?=.)/g, `\n${indent}`);
}

/** Inserts at the end of the last line that the value reaches, so that a comment there stays with it. */
function afterLine(text: string, end: number, added: string): Edit {
  const lineEnd = text.indexOf('\n', end - 1);
  return insert(lineEnd < 0 ? text.length : lineEnd, added);
}

function startsLine(text: string, offset: number): boolean {
  return lineBefore(text, offset).trim() === '';
}
