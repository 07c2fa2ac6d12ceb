import type { Hints, Place, Span } from './diagnostic.js';

/** Words that need no escape or quotation marks in a cell, in YAML or inside a JSON string. */
const PLAIN_NAME = /^(?!(?:true|false|null)$)\p{L}[\p{L}\p{M}\p{N}]*(?:[-_. ][\p{L}\p{M}\p{N}]+)*$/iu;

/** The edit of a "did you mean". There is none unless `at` holds just the wrong name, and the right one is plain. */
export function respelling(at: Span | Place, written: string, meant: string | undefined): Hints {
  const isSafe = meant !== undefined && PLAIN_NAME.test(meant) && at.length === written.length;
  return isSafe ? { edits: [{ at, text: meant }] } : {};
}
