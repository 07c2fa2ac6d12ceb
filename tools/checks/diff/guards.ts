import type { Transition } from '../../compile/machine/definition.js';
import { changed, code, contrast, type Difference } from './change.js';
import { asksApproval, weakening } from './gates.js';

type Guarded = Pick<Transition, 'guard' | 'notes' | 'span'>;

const CONDITION_WORD = /^(?:only )?(?:if|when|once|after|unless|provided|requires?|needs?)\s+/i;
const AND = /\s*(?:&&|[,;]|\band\b)\s*/i;
const OR = /\s*(?:\|\||\bor\b)\s*/i;

/** `subject` names the move, in Markdown. A move is rivalled if its state and event also lead elsewhere. */
export function compareGuards(
  subject: string,
  old: Guarded,
  move: Guarded,
  isRivalled = false,
): Difference[] {
  const [before, after] = [old.guard, move.guard];
  if (before === after) return [];
  if (before === undefined) return [changed(move.span, `${subject} now needs ${code(after ?? '')}`)];
  if (after === undefined)
    return [
      weakening(
        changed(move.span, `${subject} no longer needs ${code(before)}`, isRivalled),
        !holds(move, before),
      ),
    ];
  const difference = changed(move.span, `the guard of ${subject} changes ${contrast(before, after)}`);
  return [weakening(difference, asksApproval(before) || asksLess(before, after))];
}

/** Whether the new guard lacks one of the old one's demands, or has one more way to pass. */
function asksLess(before: string, after: string): boolean {
  const [old, fresh] = [partsOf(before, AND), partsOf(after, AND)];
  const losesDemand = fresh.length < old.length && fresh.every((part) => old.includes(part));
  return losesDemand || (implies(before, after) && !implies(after, before));
}

/** Whether each way to pass the first guard has all the demands of some way to pass the second. */
function implies(first: string, second: string): boolean {
  const waysOf = (guard: string): string[][] => partsOf(guard, OR).map((way) => partsOf(way, AND));
  return waysOf(first).every((own) => waysOf(second).some((way) => way.every((part) => own.includes(part))));
}

function partsOf(guard: string, joint: RegExp): string[] {
  // Within `not (…)`, one demand fewer asks more.
  const flat = /(?:!|\bnot)\s*\(/i.test(guard) ? guard : guard.replace(/[()]/g, '');
  return flat.toLowerCase().split(joint).filter(Boolean);
}

/** A note beside a state, as in `live (if approved)`, is judged like a guard if it reads as a condition. */
export function compareNotes(subject: string, old: Guarded, move: Guarded): Difference[] {
  const textOf = ({ notes = [] }: Guarded): string =>
    notes
      .map((note) => note || '-')
      .sort()
      .join(' | ');
  const [before, after] = [textOf(old), textOf(move)];
  if (before === after) return [];
  const message =
    before === ''
      ? `${subject} gains the note ${code(after)}`
      : after === ''
        ? `${subject} loses the note ${code(before)}`
        : `the note on ${subject} changes ${contrast(before, after)}`;
  const isStricter = conditionsIn(move).some((note) => !holds(old, note));
  const isWeaker = conditionsIn(old).some((note) => !holds(move, note));
  return [weakening(changed(move.span, message, isStricter), isWeaker)];
}

/** None if some row allows the move without a condition. */
function conditionsIn({ notes = [] }: Guarded): readonly string[] {
  return notes.every((note) => CONDITION_WORD.test(note) || asksApproval(note)) ? notes : [];
}

/** A condition that has only moved between a note and the Guard column still holds. */
function holds(move: Guarded, condition: string): boolean {
  const fold = (text: string): string => text.replace(CONDITION_WORD, '').toLowerCase();
  const isSame = (text = ''): boolean => fold(text) === fold(condition);
  return isSame(move.guard) || (move.notes?.every((note) => isSame(note)) ?? false);
}

/** Returns a search for the guard that a new row does without, where every old row for its move had one. */
export function unguardingFinder(before: readonly Transition[]): (move: Transition) => string | undefined {
  const keyOf = ({ from, to, event }: Transition): string => JSON.stringify([from, to, event]);
  const guardOf = (move: Transition): string | undefined => move.guard ?? conditionsIn(move)[0];
  const guards = new Map<string, (string | undefined)[]>();
  for (const move of before) guards.set(keyOf(move), [...(guards.get(keyOf(move)) ?? []), guardOf(move)]);
  return (move) => {
    const [own, old = []] = [guardOf(move), guards.get(keyOf(move))];
    const isMet = (guard?: string): boolean =>
      guard === undefined || (own !== undefined && implies(own, guard));
    return old.some(isMet) ? undefined : old.at(-1);
  };
}
