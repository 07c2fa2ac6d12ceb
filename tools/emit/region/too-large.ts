import { type Finding, finding, type Span } from '../../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES, MEGABYTE, TABLE_CELLS } from '../../diagnostics/limits.js';

/** Stands for text that no document could hold, and that could use up the memory if it were built. */
export const TOO_LARGE = Symbol('too large');

export function tooLarge({ line, column, length }: Span, file: string): Finding {
  const message = `filled in, ${file} would be over ${DOCUMENT_BYTES / MEGABYTE} MB or ${TABLE_CELLS} table cells`;
  const help = 'show less of the source, or show it in another way with `as`.';
  return finding('limit-exceeded', { file, line, column, length }, message, help);
}
