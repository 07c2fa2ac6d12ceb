import { quote } from '../../diagnostics/wording.js';
import type { Block } from '../../markdown/document.js';
import type { Context } from '../kind.js';
import { foldName } from '../names.js';
import {
  ALLOWING,
  FORBIDDEN_MOVES,
  FORBIDDING_TITLE,
  REFUSED_MOVES,
  REFUSING_TITLE,
  THE_REST,
  THESE,
} from './vocabulary/verdicts.js';

export const IF_FORBIDDEN =
  'a machine is the moves that are allowed, so declare those; or, if these are allowed, set `allowed: false`.';

type Verdict = 'forbids' | 'may forbid' | 'allows';

/** A list of forbidden moves looks just like a list of allowed ones: only the words above it tell them apart. */
export function refuseForbiddenMoves(block: Block, states: readonly string[], context: Context): void {
  const isRefusing = (title: string): boolean => isRefusingTitle(title, states);
  const judge = (title: string): Verdict | undefined => (isRefusing(title) ? 'may forbid' : verdictOf(title));
  const caption = labelIn(block.caption ?? '');
  const [near, far] = [judge(caption), judge(block.heading)];
  // The nearer words decide, since a section on invalid moves may start by listing the valid ones.
  const isOverruled = near === 'allows' && far === 'forbids';
  const outer =
    (near ?? far)
      ? undefined
      : block.outerHeadings?.findLast((one) => isRefusing(one) || verdictOf(one) === 'forbids');
  const verdict = isOverruled || outer ? 'may forbid' : (near ?? far);
  const words = quote(outer ?? (near && !isOverruled ? caption : block.heading));
  if (verdict === 'forbids') {
    context.report(
      'layout-ambiguous',
      context.place,
      `${words} says that these moves are forbidden`,
      IF_FORBIDDEN,
    );
  } else if (verdict === 'may forbid') {
    const message = `all these moves are taken as allowed, though they stand under ${words}`;
    context.report('layout-assumed', context.place, message, IF_FORBIDDEN);
  }
}

/** The last sentence, if it introduces the block. "Invalid transitions throw." does not. */
function labelIn(caption: string): string {
  const sentence =
    caption
      .replace(/[*_`>]/g, '')
      .trim()
      .split(/[.!?]\s+|。(?!$)/)
      .at(-1) ?? '';
  return !/[.!?。]$/.test(sentence) || THESE.test(sentence) ? sentence : '';
}

/** "Blocked" may head the moves out of a state of that name. */
function isRefusingTitle(title: string, states: readonly string[]): boolean {
  const word = title.replace(/^\P{L}+|\P{L}+$/gu, '');
  return REFUSING_TITLE.test(word) && !states.some((state) => foldName(state) === foldName(word));
}

function verdictOf(words: string): Verdict | undefined {
  const forbidding = THE_REST.test(words) ? null : FORBIDDEN_MOVES.exec(words);
  if (!forbidding && REFUSED_MOVES.test(words)) return 'may forbid';
  if (!forbidding && ALLOWING.test(words)) return 'allows';
  if (!forbidding) return FORBIDDING_TITLE.test(words) && !THE_REST.test(words) ? 'may forbid' : undefined;
  // "Preventing invalid transitions" may well head the valid ones.
  const isSubject = !/\p{L}/u.test(words.slice(0, forbidding.index)) || THESE.test(words);
  return isSubject && !ALLOWING.test(words) ? 'forbids' : 'may forbid';
}
