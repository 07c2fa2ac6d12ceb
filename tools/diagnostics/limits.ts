import { type Finding, finding, type Place } from './diagnostic.js';

export const MEGABYTE = 1024 * 1024;
export const DOCUMENT_BYTES = 2 * MEGABYTE;
/** For fixtures, data files and source files. */
export const FILE_BYTES = 20 * MEGABYTE;
/** For issue exports, graphs and event logs. */
export const EXPORT_BYTES = 200 * MEGABYTE;
/** A bundle holds a whole pack, so an output may be far larger than any input. */
export const OUTPUT_BYTES = 400 * MEGABYTE;
/** For one definition, with all that it repeats written out. */
export const DEFINITION_CHARACTERS = 30 * MEGABYTE;
export const NESTING_LEVELS = 100;

// A syntax tree is some hundred times the size of dense text. Within these counts, it fits in a 1 GB heap.
export const TABLE_CELLS = 200_000;
export const YAML_TOKENS = 2_500_000;
export const SOURCE_MARKS = 1_000_000;

export function tooDense(place: Place, limit: number, things: string): Finding {
  return finding('limit-exceeded', place, `${place.file} has over ${limit} ${things}`, 'split it.');
}

export function tooLongWrittenOut(place: Place, name: string): Finding {
  const message = `written out row by row, ${name} would be over ${DEFINITION_CHARACTERS / MEGABYTE} MB`;
  return finding(
    'limit-exceeded',
    place,
    message,
    'shorten the header, label or value that its rows repeat, or split it.',
  );
}

export function hasMoreThan(limit: number, pattern: RegExp, text: string): boolean {
  return text.length > limit && text.length - text.replace(pattern, '').length > limit;
}

export function nestedTooDeeply(place: Place): Finding {
  return finding('limit-exceeded', place, `nesting is over ${NESTING_LEVELS} levels deep`, 'flatten it.');
}
