import { quote } from '../../diagnostics/wording.js';
import type { Block } from '../../markdown/document.js';
import type { Context } from '../kind.js';
import { ALLOWING, FORBIDDEN_MOVES, REFUSED_MOVES, THE_REST } from './vocabulary/verdicts.js';

export const IF_FORBIDDEN =
  'a machine is the moves that are allowed, so declare those; or, if these are allowed, set `allowed: false`.';

/** A list of forbidden moves looks just like a list of allowed ones: only the words above it tell them apart. */
export function refuseForbiddenMoves(block: Block, context: Context): void {
  // The nearer words decide, since a section on invalid moves may start by listing the valid ones.
  const words = [block.heading].find((text) =>
    [FORBIDDEN_MOVES, REFUSED_MOVES, ALLOWING].some((pattern) => pattern.test(text)),
  );
  if (words === undefined || THE_REST.test(words)) return;
  if (FORBIDDEN_MOVES.test(words) && !ALLOWING.test(words)) {
    const message = `${quote(words)} says that these moves are forbidden`;
    context.report('layout-ambiguous', context.place, message, IF_FORBIDDEN);
  } else if (FORBIDDEN_MOVES.test(words) || REFUSED_MOVES.test(words)) {
    const message = `all these moves are taken as allowed, though they stand under ${quote(words)}`;
    context.report('layout-assumed', context.place, message, IF_FORBIDDEN);
  }
}
