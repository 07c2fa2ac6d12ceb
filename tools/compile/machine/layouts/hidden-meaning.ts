import { quote } from '../../../diagnostics/wording.js';
import type { Cell, Row } from '../../../markdown/document.js';
import { cellAt, type GridColumn } from '../../cells/grid.js';
import { CROSS, readBoolean } from '../../cells/values.js';
import { REFUSAL } from '../words.js';
import { EVENT, GUARD } from './headers.js';
import type { TransitionTable } from './layout.js';

const OUTCOME =
  /^(?:|status|supported|possible|ok|behaviou?r)$|\b(?:result|outcome|verdict|expected|allowed|valid|permitted|legal)\b/;
const FOREIGN_ALLOWED =
  /^(?:permitid[oa]|válid[oa]|erlaubt|zulässig|autorisée?|consentit[oa]|разрешено|допустимо|(?:是否)?允[许許]|可否|허용)$/;
const FOREIGN_YES = /^(?:s[ií]|sim|ja|oui|да|是|允[许許]|可|○)$/i;
const REJECTION = /^(?:error|reject(?:ed)?|denied|refused)\b|^4\d\d\b/i;
const FAILED_STATE = /fail|err|reject|den[iy]|refus|invalid|cancel|abort|declin/i;
const PLAIN_REFUSAL =
  /^(?:forbidden|prohibited|disallowed|illegal|invalid|not (?:allowed|permitted))(?: transition| move)?(?:$|\s*[-–—:.,(])|^rejected with 4/i;

/** Other columns are only kept, so one that forbids or reverses its row's move must not pass unnoticed. */
export function refuseHiddenMeaning(
  row: Row,
  others: readonly GridColumn[],
  { context }: TransitionTable,
): void {
  // "Error" in a Result column is no refusal when the move leads to a failed state.
  const leadsToFailure = row.cells.some(
    ({ text }, index) => !others.some((column) => column.index === index) && FAILED_STATE.test(text),
  );
  for (const column of others.filter(({ words }) => !EVENT.test(words) && !GUARD.test(words))) {
    const cell = cellAt(row, column);
    if (forbids(cell, column, leadsToFailure)) {
      const help = `if that column says yes or no to every move, set \`allowed: ${column.header}\`; if the move is allowed, \`allowed: false\`; else remove the row.`;
      context.report(
        'cell-unreadable',
        cell,
        `${quote(cell.text)} seems to forbid the move in its row`,
        help,
      );
    } else if (reverses(cell, column)) {
      const help =
        'write each direction as a row of its own, or set `allowed: false` to take every row as it stands.';
      context.report(
        'cell-unreadable',
        cell,
        `${quote(cell.text)} seems to change the direction of the move`,
        help,
      );
    }
  }
}

function forbids({ text, code }: Cell, { words: header }: GridColumn, leadsToFailure: boolean): boolean {
  const words = text.replace(CROSS, '').trim();
  if (FOREIGN_ALLOWED.test(header)) return readBoolean(text) !== true && !FOREIGN_YES.test(text);
  if (header === 'blocked') return readBoolean(text) === true;
  if (OUTCOME.test(header)) {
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

function reverses({ text }: Cell, { words }: GridColumn): boolean {
  return (
    /^(?:[←⟵⇐↔⇄⇆⇔⟷]\ufe0f?|<-+>?)$/.test(text) ||
    (/^(?:bidirectional|two way|both ways)$/.test(words) && readBoolean(text) === true)
  );
}
