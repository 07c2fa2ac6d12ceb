import type { Cell } from '../../markdown/document.js';
import { CODE, outsideParentheses, type Phrase, slice, split } from '../cells/phrase.js';
import { eventIn, type MoveStatement } from './statement.js';
import {
  ARROW,
  BACKWARD_ARROW,
  BEFORE_EVENT,
  BEFORE_GUARD,
  MOVE_VERB,
  OTHERWISE,
  SAME,
} from './vocabulary/states.js';

/** A target or a move, parted from the words after it, as in "`High` on PULL" or "`paid` if it clears". */
export interface Clause {
  readonly subject: Phrase;
  readonly event?: Phrase;
  readonly guard?: string;
}

type IsState = (phrase: Phrase) => boolean;

const LEADING_ARROW = new RegExp(`^(?:${ARROW.source})`);
const GUARD_WORD = new RegExp(`\\s(?:${BEFORE_GUARD.source})\\s`, 'i');
const EVENT_WORD = new RegExp(`\\s(?:${BEFORE_EVENT.source})\\s`, 'i');
const NEXT_CLAUSE = new RegExp(
  `[;\\n]|(?:,(?: or)?|\\sor)\\s*(?=${ARROW.source}|${MOVE_VERB.source.slice(1)})`,
  'i',
);
/** A code span or a word in capitals. "Waiting on customer" has neither, and may be one name. */
const SET_OFF = `(?:${CODE}+|[A-Z][A-Z\\d_]+)`;
const ENDS_SET_OFF = new RegExp(`(?<![A-Za-z])${SET_OFF}$`);
const IS_SET_OFF = new RegExp(`^${SET_OFF}$`);
/** After a comma or an "or", what is written like the target may be one more. */
const FURTHER_NAME = new RegExp(`(?:,|\\sor)\\s+(?:${CODE}|[A-Z])`);
const FURTHER_WORD = /(?:,|\sor)\s+\S+$/;

/** How many characters of an arrow, or of words such as "Transition to", come before a target. */
export function pointerLength({ mask }: Phrase): number {
  const pointer = (LEADING_ARROW.exec(mask) ?? MOVE_VERB.exec(mask))?.[0] ?? '';
  return BACKWARD_ARROW.test(pointer) || SAME.test(mask) || pointer === mask ? 0 : pointer.length;
}

/** The targets of one cell. What is not understood stays whole, for the grammar to refuse. */
export function targetClauses(phrase: Phrase, isState: IsState): Clause[] {
  const hasClause = ({ mask }: Phrase): boolean =>
    [GUARD_WORD, EVENT_WORD].some((word) => word.test(outsideParentheses(mask)));
  if (!hasClause(phrase) && !MOVE_VERB.test(phrase.mask)) return [{ subject: phrase }];
  return split(phrase, NEXT_CLAUSE)
    .flatMap((part) => {
      const items = split(part, /,(?: or\s)?|\sor\s/);
      return items.every(hasClause) ? items : [part];
    })
    .filter(({ text }) => text !== '')
    .map((part) => {
      const target = slice(part, pointerLength(part));
      const clause = splitClause(target, target.start > part.start, isState);
      // In "`a`, `b` on close", the event may be of one target or of both.
      return clause.subject !== target && clause.subject.mask.includes(',') ? { subject: target } : clause;
    });
}

/** `isPointedAt` says that an arrow shows the first words to be a target. */
export function splitClause(phrase: Phrase, isPointedAt: boolean, isState: IsState = () => false): Clause {
  const shown = outsideParentheses(phrase.mask);
  const guardWord = GUARD_WORD.exec(shown);
  const eventWord = EVENT_WORD.exec(shown.slice(0, guardWord?.index));
  const first = eventWord ?? guardWord;
  if (!first) return { subject: phrase };
  const subject = slice(phrase, 0, first.index);
  const event = eventWord && slice(phrase, eventWord.index + eventWord[0].length, guardWord?.index);
  const guard = guardWord && slice(phrase, guardWord.index + guardWord[0].length);
  const isParted =
    ENDS_SET_OFF.test(subject.mask) ||
    (isState(subject) && !isState(phrase)) ||
    (isPointedAt && (!event || IS_SET_OFF.test(event.mask)));
  const rest = shown.slice(first.index);
  const hidesTarget =
    [ARROW, OTHERWISE, FURTHER_NAME].some((pattern) => pattern.test(rest)) ||
    (!ENDS_SET_OFF.test(subject.mask) && FURTHER_WORD.test(rest));
  return isParted && !hidesTarget
    ? { subject, event: event ?? undefined, guard: guard?.text }
    : { subject: phrase };
}

/** Where the row has an event of its own, the clause's is one more condition. */
export function withClause(statement: MoveStatement, { event, guard }: Clause, cell: Cell): MoveStatement {
  if (event === undefined && guard === undefined) return statement;
  const hasEvent = statement.events.length > 0;
  return {
    ...statement,
    events: hasEvent || event === undefined ? statement.events : [eventIn(cell, event)],
    guard: [statement.guard, hasEvent && event?.text, guard].filter(Boolean).join(' and ') || undefined,
  };
}
