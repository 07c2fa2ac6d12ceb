import { cellAt, type Grid, type GridColumn } from '../../cells/grid.js';
import { phraseOf } from '../../cells/phrase.js';
import { isEmpty } from '../../cells/values.js';
import { pointerLength } from '../clauses.js';
import {
  CURRENT,
  OTHER_SUBJECT,
  PRIOR,
  ROW_MOVES_TO,
  SHORT_FROM,
  SHORT_TO,
  SOURCE,
  STATE,
  TARGET,
} from '../vocabulary/headers.js';

/** The columns that match the first of the patterns that any does. */
function best(grid: Grid, patterns: readonly RegExp[]): GridColumn[] {
  const candidates = grid.columns.filter(({ words }) => !OTHER_SUBJECT.test(words));
  for (const pattern of patterns) {
    const found = candidates.filter(({ words }) => pattern.test(words));
    if (found.length > 0) return found;
  }
  return [];
}

/** In "Prior state | State", with no other column of targets, the state is where a move ends. */
function looksBack(grid: Grid): boolean {
  return best(grid, [PRIOR]).length > 0 && best(grid, TARGET).length === 0;
}

/** "Previous order state" looks back from "Order state". */
function presentColumns(grid: Grid): GridColumn[] {
  const subjects = best(grid, [PRIOR]).map(({ words }) => words.replace(/^\S+ /, ''));
  const found = best(grid, [CURRENT, STATE]);
  return found.length > 0 ? found : grid.columns.filter(({ words }) => subjects.includes(words));
}

export function sourceColumns(grid: Grid): GridColumn[] {
  const guessed = guessedSource(grid);
  return guessed ? [guessed] : best(grid, looksBack(grid) ? [PRIOR] : SOURCE);
}

/** The first column, if only a header such as "Can transition to" suggests that it holds the sources. */
export function guessedSource(grid: Grid): GridColumn | undefined {
  const [first, ...others] = grid.columns;
  const hasVerb = others.some(({ words }) => ROW_MOVES_TO.test(words));
  return hasVerb && best(grid, SOURCE).length === 0 ? first : undefined;
}

export function targetColumns(grid: Grid): GridColumn[] {
  if (looksBack(grid)) return presentColumns(grid);
  const found = best(grid, best(grid, [SHORT_FROM]).length > 0 ? [...TARGET, SHORT_TO] : TARGET);
  if (found.length > 0) return found;
  // An event table may point at its targets too, but in more columns than one.
  const pointing = grid.columns.filter((column) => pointsAtTargets(grid, column));
  return pointing.length === 1 ? pointing : [];
}

/** Whether each cell is such as "→ `b`" or "Transition to `b`", whatever the header says. */
function pointsAtTargets({ rows }: Grid, column: GridColumn): boolean {
  const cells = rows.map((row) => cellAt(row, column)).filter((cell) => !isEmpty(cell));
  return cells.length > 1 && cells.every((cell) => pointerLength(phraseOf(cell)) > 0);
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
