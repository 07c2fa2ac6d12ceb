import { type Finding, finding, type Place } from './diagnostic.js';

export const MEGABYTE = 1024 * 1024;
export const DOCUMENT_BYTES = 2 * MEGABYTE;
/** For fixtures, data files and source files. */
export const FILE_BYTES = 20 * MEGABYTE;
/** A bundle holds a whole pack, so an output may be far larger than any input. */
export const OUTPUT_BYTES = 400 * MEGABYTE;
export const NESTING_LEVELS = 100;

export function nestedTooDeeply(place: Place): Finding {
  return finding('limit-exceeded', place, `nesting is over ${NESTING_LEVELS} levels deep`, 'flatten it.');
}
