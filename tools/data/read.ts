import type { Place, Result } from '../diagnostics/diagnostic.js';
import { json } from './json.js';
import {
  type DataFormat,
  type DataSource,
  type Part,
  type Path,
  placeOfRange,
  type Value,
} from './source.js';
import { yaml } from './yaml.js';

const FORMATS: Record<DataSource['format'], DataFormat> = { json, yaml };

/** Leads from a path in a value back to its text; for a path that is absent, to the nearest parent. */
export type Locate = (path: Path, part?: Part) => Place;

export function readData(source: DataSource): Result<Value> {
  return FORMATS[source.format].read(source);
}

export function locator(source: DataSource): Locate {
  let findRange: ReturnType<DataFormat['findRanges']> | undefined;
  return (path, part = 'value') => {
    findRange ??= FORMATS[source.format].findRanges(source.text);
    return placeOfRange(source, findRange(path, part));
  };
}

export function within(locate: Locate, ...prefix: Path): Locate {
  return (path, part) => locate([...prefix, ...path], part);
}
