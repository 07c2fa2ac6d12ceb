import { quote, quoteAll } from '../../../diagnostics/wording.js';
import type { Cell, Row } from '../../../markdown/document.js';
import { cellAt, type GridColumn } from '../../cells/grid.js';
import { phraseOf } from '../../cells/phrase.js';
import { CROSS, isEmpty, readBoolean } from '../../cells/values.js';
import { IF_FORBIDDEN } from '../inversion.js';
import {
  ACTION,
  ACTOR,
  BOTH_WAYS,
  ENTITY,
  ERROR,
  EVENT,
  EXISTS,
  GUARD,
  NOTES,
  RESPONSE,
  RESULT,
  VERDICT,
  WHY,
  WHY_REFUSED,
} from '../vocabulary/headers.js';
import {
  FAILED_STATE,
  NO_SUCH_MOVE,
  NOBODY,
  OBJECTION,
  PLAIN_REFUSAL,
  REFUSAL,
  REJECTION,
  UNAVAILABLE,
} from '../vocabulary/verdicts.js';
import type { TransitionTable } from './layout.js';
import { readVerdict } from './verdict.js';

// Other columns are only kept, so one that forbids or reverses a move must not pass unnoticed.

/** Reports a column such as "Why blocked" that has an answer for every row, and says whether there is one. */
export function refuseHiddenVerdict(
  others: readonly GridColumn[],
  { grid, context }: TransitionTable,
): boolean {
  const headed = (pattern: RegExp): GridColumn | undefined =>
    others.find(
      (column) => pattern.test(column.words) && !grid.rows.some((row) => isBlank(cellAt(row, column))),
    );
  const [why, error] = [headed(WHY_REFUSED), headed(ERROR)];
  if (why) {
    const message = `the column ${quote(why.header)} says that these moves are forbidden`;
    context.report('layout-ambiguous', why.cell, message, IF_FORBIDDEN);
  } else if (error) {
    const message = `all these moves are taken as allowed, though each has an entry under ${quote(error.header)}`;
    context.report('layout-assumed', error.cell, message, IF_FORBIDDEN);
  }
  return (why ?? error) !== undefined;
}

/** The moves of two things would pass for one thing's, wherever they have a state's name in common. */
export function warnOfSeveralMachines(
  others: readonly GridColumn[],
  { grid, context }: TransitionTable,
): void {
  const column = others.find(({ words }) => ENTITY.test(words));
  if (!column) return;
  const names = new Set(grid.rows.map((row) => cellAt(row, column).text).filter(Boolean));
  if (names.size < 2) return;
  const message = `the moves of ${quoteAll([...names])} are taken for one machine`;
  const help = 'give each a table of its own, or set `allowed: false` to take every row as it stands.';
  context.report('layout-assumed', column.cell, message, help);
}

/** `target` is the text of the row's targets. */
export function refuseHiddenMeaning(
  row: Row,
  target: string,
  others: readonly GridColumn[],
  { context }: TransitionTable,
): void {
  // "Error" in a Result column is no refusal when the move leads to a failed state.
  const leadsToFailure = FAILED_STATE.test(target);
  for (const column of others) {
    const cell = cellAt(row, column);
    const isCause = EVENT.test(column.words) || GUARD.test(column.words);
    const shown = quote(cell.text);
    if (!isCause && forbids(cell, column, leadsToFailure)) {
      const help = `if that column says yes or no to every move, set \`allowed: ${JSON.stringify(column.header)}\`; if the move is allowed, \`allowed: false\`; else remove the row.`;
      context.report('cell-unreadable', cell, `${shown} seems to forbid the move in its row`, help);
    } else if (!isCause && reverses(cell, column)) {
      const help =
        'write each direction as a row of its own, or set `allowed: false` to take every row as it stands.';
      context.report('cell-unreadable', cell, `${shown} seems to change the direction of the move`, help);
    } else if (castsDoubt(cell, column, leadsToFailure)) {
      const help =
        'if it is allowed, set `allowed: false`, which takes every row as it stands; else remove the row.';
      context.report('cell-assumed', cell, `this move is taken as allowed, despite ${shown}`, help);
    }
  }
}

function isBlank(cell: Cell): boolean {
  return isEmpty(cell) || /^\(?(?:none|nil|null|no)\)?$/i.test(cell.text);
}

function forbids(cell: Cell, { words: header }: GridColumn, leadsToFailure: boolean): boolean {
  const { text, code } = cell;
  const words = text.replace(CROSS, '').trim();
  if (WHY_REFUSED.test(header)) return !isBlank(cell);
  if (header === 'blocked') return readBoolean(text) === true;
  if (RESULT.test(header)) {
    const isNo =
      readBoolean(text) === false || REFUSAL.exec(words)?.[0] === words || PLAIN_REFUSAL.test(words);
    return isNo || (!leadsToFailure && (CROSS.test(text) || REJECTION.test(words)));
  }
  return (
    !code &&
    ((CROSS.test(text) && REFUSAL.test(words)) ||
      (PLAIN_REFUSAL.test(words) && !(leadsToFailure && /^invalid$/i.test(words))))
  );
}

function castsDoubt(cell: Cell, { words: header }: GridColumn, leadsToFailure: boolean): boolean {
  const { mask } = phraseOf(cell);
  if (ERROR.test(header)) return !isBlank(cell) && !leadsToFailure;
  // Here the move leads to a failed state, and the cell may describe that or refuse it.
  if (RESULT.test(header) && (CROSS.test(mask) || /^4\d\d\b|^error$/i.test(cell.text))) return true;
  if (VERDICT.test(header) && readVerdict(cell) === 'no') return true;
  if (RESPONSE.test(header) && /^4\d\d\b/.test(cell.text)) return true;
  if (!leadsToFailure && deniesMove(mask, header)) return true;
  if (EXISTS.test(header)) return readBoolean(cell.text) === false || UNAVAILABLE.test(mask);
  return UNAVAILABLE.test(mask) || (WHY.test(header) && OBJECTION.test(mask) && !leadsToFailure);
}

/** Under another header, such as Reversible or Expires, a cross or "never" only answers that header. */
function deniesMove(words: string, header: string): boolean {
  if (NOTES.test(header) || WHY.test(header)) return CROSS.test(words) || NO_SUCH_MOVE.test(words);
  if (ACTOR.test(header)) return NOBODY.test(words) || NO_SUCH_MOVE.test(words);
  return [EVENT, GUARD, ACTION].some((pattern) => pattern.test(header)) && NO_SUCH_MOVE.test(words);
}

function reverses({ text }: Cell, { words }: GridColumn): boolean {
  return /^(?:[←⟵⇐↔⇄⇆⇔⟷]\ufe0f?|<-+>?)$/.test(text) || (BOTH_WAYS.test(words) && readBoolean(text) === true);
}
