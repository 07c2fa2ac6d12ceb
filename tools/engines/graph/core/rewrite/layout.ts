import type { Graph } from '../../../../../generated/spec/graph-structure.schemas.js';
import { json } from '../../../../data/json.js';
import { readData } from '../../../../data/read.js';
import type { DataSource, Path, Range } from '../../../../data/source.js';
import { yaml } from '../../../../data/yaml.js';
import { type Edit, splice } from '../../../../emit/splice.js';
import { canonicalJson } from '../../../canonical-json.js';

export const YAML_STYLE = {
  lineWidth: 0,
  aliasDuplicateObjects: false,
  blockQuote: false,
  compat: 'yaml-1.1',
};

/** A graph's text, and where its values stand. */
export interface Layout {
  readonly text: string;
  readonly isYaml: boolean;
  /** One level of indentation, or nothing in a file that has none. */
  readonly unit: string;
  /** For a path that is not written out, the range of its nearest parent. */
  rangeOf(...path: Path): Range;
}

/**
 * Edits keep comments and spellings, where writing the graph anew would not. Nothing is returned if the edited text
 * would not read as `next`, which only YAML's anchors and aliases can cause.
 */
export function editsFor(
  source: DataSource,
  next: Graph,
  edit: (layout: Layout) => Edit[],
): Edit[] | undefined {
  const edits = editText(source, edit);
  if (source.format === 'json') return edits;
  const reading = readData({ ...source, text: splice(source.text, edits) });
  return 'value' in reading && canonicalJson(reading.value) === canonicalJson(next) ? edits : undefined;
}

/** A function of its own, so that the text's syntax tree is freed before the next is made. */
function editText({ text, format }: DataSource, edit: (layout: Layout) => Edit[]): Edit[] {
  const findRange = { json, yaml }[format].findRanges(text);
  return edit({
    text,
    isYaml: format === 'yaml',
    unit: /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? '',
    rangeOf: (...path) => findRange(path, 'value'),
  });
}

export function insert(offset: number, text: string): Edit {
  return { range: [offset, offset], text };
}

export function lineBefore(text: string, offset: number): string {
  return text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(lineBefore(text, offset))?.[0] ?? '';
}
