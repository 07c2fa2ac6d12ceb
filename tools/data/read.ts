import type { Place, Result } from '../diagnostics/diagnostic.js';
import { json } from './json.js';
import {
  type DataFormat,
  type DataSource,
  type Excerpt,
  type FindRange,
  type Part,
  type Path,
  placeOfRange,
  type Range,
  type Value,
} from './source.js';
import { yaml } from './yaml.js';

const FORMATS: Record<DataSource['format'], DataFormat> = { json, yaml };

/** Leads from a path in a value back to its text; for a path that is absent, to the nearest parent. */
export type Locate = (path: Path, part?: Part | Excerpt) => Place;

export function readData(source: DataSource): Result<Value> {
  return FORMATS[source.format].read(source);
}

export function locator(source: DataSource): Locate {
  let findRange: FindRange | undefined;
  return (path, part = 'value') => {
    findRange ??= FORMATS[source.format].findRanges(source.text);
    if (typeof part === 'string') return placeOfRange(source, findRange(path, part));
    return placeOfRange(source, narrow(source.text, findRange(path, part.of, true), part));
  };
}

/** The whole range, if the name is written with escapes. */
function narrow(source: string, [start, end]: Range, { text, skip = 0 }: Excerpt): Range {
  const pieces = source.slice(start, end).split(text);
  if (text === '' || pieces.length <= skip + 1) return [start, end];
  const opening = start + pieces.slice(0, skip + 1).join(text).length;
  return [opening, opening + text.length];
}

export function within(locate: Locate, ...prefix: Path): Locate {
  return (path, part) => locate([...prefix, ...path], part);
}
