import type { Grid, GridColumn } from '../../cells/grid.js';

// Each list holds the headers that name one role, the surest first.
const SOURCE = [
  /^from\b(?!.*\bto\b)|^(?:valid|allowed) (?:from|source)\b/,
  /^current\b/,
  /^source\b/,
  /^(?:states?|status)(?: name)?$/,
  /^(?:old|previous|prior|start(?:ing)?|initial) (?:state|status)$/,
];
const TARGET = [
  /^to\b(?!.*\bfrom\b)/,
  /^(?:next|target|destination|new|dest)(?:$| (?:\w+ )?(?:state|status))/,
  /^(?:next|target|destination|new)s?\b/,
  /^(?:(?:allowed|valid|permitted|legal|possible|outgoing) (?:next|targets?|transitions?|destinations?|moves|exits?|successors?|to)|(?:(?:can|may) )?(?:transitions?|moves?|go(?:es)?|leads?|exits?) to|successors?)\b/,
  /^(?:end(?:ing)?|result(?:ing)?) (?:state|status)$|^(?:transitions|allowed)$/,
];
/** "Next step" and "Source file" start like a state column, and are something else. */
const OTHER_SUBJECT =
  /^\w+ (?:actions?|steps?|events?|triggers?|owners?|actors?|agents?|files?|code|date|time|version|commands?|of truth)$/;

export const PREDECESSORS =
  /\b(?:transitions?|moves?|enter(?:s|ed)?|entry|reach(?:ed|able)|comes?|arrives?|incoming) from$|^(?:predecessors?|incoming(?: transitions)?)$/;
export const EVENT = /^(?:event|trigger)s?\b/;
export const GUARD = /^(?:guard|condition)s?\b/;
const QUESTION_ENDING = '(?: transition| move)?(?: y n| yes no)?$';
export const ALLOWED = new RegExp(
  `^(?:(?:is |transition )?(?:allow(?:ed)?|valid(?:ity)?|permitted|legal)|can(?= ))${QUESTION_ENDING}`,
);
export const FORBIDDEN = new RegExp(
  `^(?:is )?(?:forbidden|invalid|illegal|prohibited|disallowed|denied)${QUESTION_ENDING}`,
);
/** A header that turns its column's meaning round. */
export const NEGATED = /\b(?:forbidden|invalid|illegal|prohibited|disallowed|not|cannot|never)\b/;
/** Columns that a matrix has beside its states. */
export const ATTRIBUTE =
  /^(?:actors?|owners?|roles?|who|by|permissions?|editable|visible|labels?|sla|timeout|category|type)$/;
export const COMMENTARY =
  /^(?:triggers?|triggered by|events?|notes?|comments?|descriptions?|meanings?|remarks?|reasons?|guards?|conditions?|actions?|details|rationale|(?:side )?effects?|explanation|summary|purpose|examples?)\b/;

function best(grid: Grid, patterns: readonly RegExp[]): GridColumn[] {
  // "Allowed transitions from" lists where a state is entered from.
  const candidates = grid.columns.filter(
    ({ words }) => !OTHER_SUBJECT.test(words) && !/(?<!^valid|^allowed) from$/.test(words),
  );
  return (
    patterns
      .map((pattern) => candidates.filter(({ words }) => pattern.test(words)))
      .find((found) => found.length > 0) ?? []
  );
}

export function sourceColumns(grid: Grid): GridColumn[] {
  const found = best(grid, SOURCE);
  // "Can transition to" has the row for its subject, whatever the first column is called.
  const hasVerb = grid.columns
    .slice(1)
    .some(({ words }) => /^(?:(?:can|may) (?:transition|move|go)|transitions) to$/.test(words));
  return found.length === 0 && hasVerb ? grid.columns.slice(0, 1) : found;
}

export function targetColumns(grid: Grid): GridColumn[] {
  return best(grid, TARGET);
}

export function isBareState({ words }: GridColumn): boolean {
  return /^(?:states?|status)$/.test(words);
}

/**
 * Whether a corner header puts the sources across the top: "To \ From", or "From → / To ↓".
 * `source` and `other` match the two words that it may hold.
 */
export function isTransposed(header: string, source: RegExp, other: RegExp): boolean {
  const [sourceAt, otherAt, downAt] = [
    header.search(source),
    header.search(other),
    header.search(/[↓⬇▼]|\(rows?\)/i),
  ];
  if (otherAt < 0) return false;
  if (sourceAt < 0) return !/[→➡▶]/.test(header);
  if (downAt < 0) return otherAt < sourceAt;
  const [firstAt, secondAt] = [Math.min(sourceAt, otherAt), Math.max(sourceAt, otherAt)];
  // A mark before the first word shows that marks lead their words; otherwise they follow them.
  const marksLead = header.search(/[↓⬇▼→➡▶]/) < firstAt;
  const isFirstDown = downAt < (marksLead ? firstAt : secondAt);
  return isFirstDown === (firstAt === otherAt);
}
