import type { Place, Result } from '../diagnostics/diagnostic.js';

export type Value = null | boolean | number | string | readonly Value[] | Mapping;
export type Mapping = { readonly [key: string]: Value };
export type Path = readonly (string | number)[];
export type Part = 'key' | 'value';
/** A name inside a key or a value: without its quotation marks, and without the rest of a text such as `Role[]`. */
export interface Excerpt {
  readonly of: Part;
  readonly text: string;
  /** How many times the same characters come earlier. */
  readonly skip?: number;
}

export type Range = readonly [start: number, end: number];

/** A whole file, or a piece of a document. */
export interface SourceText {
  readonly file: string;
  readonly text: string;
  /** The file's line on which the text starts. */
  readonly line: number;
  /** For each line of the text, how many characters precede it in the file. */
  readonly indents: readonly number[];
}

export interface DataSource extends SourceText {
  readonly format: 'yaml' | 'json';
}

/** With `followsAliases`, a path through a YAML alias or merge key leads on to the anchored text. */
export type FindRange = (path: Path, part: Part, followsAliases?: boolean) => Range;

/** One syntax. `findRanges` parses again, which is only worth its cost once there is something to report. */
export interface DataFormat {
  read(source: DataSource): Result<Value>;
  findRanges(text: string): FindRange;
}

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: Value | undefined): value is readonly Value[] {
  return Array.isArray(value);
}

export function fileSource(file: string, text: string): DataSource {
  return { file, format: /\.json$/i.test(file) ? 'json' : 'yaml', text, line: 1, indents: [] };
}

const lineStarts = new WeakMap<SourceText, number[]>();

export function placeOfRange(source: SourceText, [start, end]: Range): Place {
  const starts = lineStarts.get(source) ?? [
    0,
    ...Array.from(source.text.matchAll(/\n/g), ({ index }) => index + 1),
  ];
  lineStarts.set(source, starts);
  const row = rowAt(starts, start);
  const lineEnd = (starts[row + 1] ?? source.text.length + 1) - 1;
  return {
    file: source.file,
    line: source.line + row,
    column: start - (starts[row] ?? 0) + (source.indents[row] ?? 0) + 1,
    length: Math.max(1, Math.min(end, lineEnd) - start),
  };
}

function rowAt(starts: readonly number[], offset: number): number {
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function describePath(path: Path): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
    .join('')
    .replace(/^\./, '');
}
