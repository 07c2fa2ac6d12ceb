import { quote } from '../../../diagnostics/wording.js';
import type { Cell, Row } from '../../../markdown/document.js';
import { cellAt, type GridColumn, refuseSameProperty } from '../../cells/grid.js';
import { CROSS, isEmpty, readFlag, readItems, readText } from '../../cells/values.js';
import { isTerminalHeader } from '../../table.js';
import { REFUSAL } from '../words.js';
import { ALLOWED, EVENT, FORBIDDEN, GUARD } from './headers.js';
import type { Claim, Sheet } from './layout.js';
import { readVerdict } from './verdict.js';

export type RowFacts = Omit<Claim, 'from' | 'to'>;

const OWN_PROPERTIES = ['from', 'to', 'event', 'guard', 'line'];
const OUTCOME =
  /^(?:|result|status|outcome|verdict|expected|supported|possible|ok|behaviou?r)$|\b(?:allowed|valid|permitted|legal)\b/;

/** Reads what a row says beside its states: the event, the guard, whether it is allowed, and any other columns. */
export function rowReader(
  sheet: Sheet,
  others: readonly GridColumn[],
  isOneMove = true,
): (row: Row) => RowFacts {
  const { context, grid } = sheet;
  const headed = (...patterns: RegExp[]): GridColumn | undefined =>
    isOneMove ? others.find(({ words }) => patterns.some((pattern) => pattern.test(words))) : undefined;
  const event = sheet.event ?? headed(EVENT);
  const guard = sheet.guard ?? headed(GUARD);
  const allowed = sheet.allowed ?? headed(ALLOWED, FORBIDDEN);
  const terminal = others.find(
    (column) =>
      isTerminalHeader(column.property) &&
      grid.rows.every((row) => readFlag(cellAt(row, column)) !== undefined),
  );
  const details = others
    .filter((column) => ![event, guard, allowed, terminal].includes(column))
    .map((column) =>
      OWN_PROPERTIES.includes(column.property) ? { ...column, property: `${column.property}Column` } : column,
    );
  refuseSameProperty(details, context);

  return (row) => {
    if (allowed === undefined && isOneMove) refuseHiddenVerdict(row, others, sheet);
    const guardCell = guard && cellAt(row, guard);
    return {
      verdict: allowed ? verdictOf(cellAt(row, allowed), allowed, sheet) : 'allowed',
      events: event ? eventsIn(cellAt(row, event), sheet) : [],
      guard:
        guardCell && !isEmpty(guardCell) && !/^\(?(?:none|always)\)?$/i.test(guardCell.text)
          ? readText(guardCell, context)
          : undefined,
      details: Object.fromEntries(
        details.map((column) => [column.property, readText(cellAt(row, column), context)]),
      ),
      isTerminal: terminal && readFlag(cellAt(row, terminal)),
      span: row,
    };
  };
}

export function eventsIn(cell: Cell, { context }: Sheet): string[] {
  if (isEmpty(cell)) return [];
  const text = readText(cell, context);
  const items = readItems(cell);
  return items.length > 0 && items.every(({ isCode }) => isCode) ? items.map((item) => item.text) : [text];
}

function verdictOf(cell: Cell, column: GridColumn, sheet: Sheet): Claim['verdict'] {
  const verdict = readVerdict(cell, sheet.marks);
  const isInverted = FORBIDDEN.test(column.words);
  if (verdict === 'yes') return isInverted ? 'forbidden' : 'allowed';
  if (verdict === 'no' || verdict === 'blank') return isInverted ? 'allowed' : 'forbidden';
  const help = `write \`yes\` or \`no\`, or say what it means with \`marks: { ${JSON.stringify(cell.text)}: true }\`.`;
  sheet.context.report(
    'cell-unreadable',
    cell,
    `${quote(cell.text)} does not say whether the move is allowed`,
    help,
  );
  return 'unstated';
}

/** A row that some other column calls forbidden must not pass for a move. */
function refuseHiddenVerdict(row: Row, others: readonly GridColumn[], { context }: Sheet): void {
  for (const column of others) {
    const cell = cellAt(row, column);
    const words = cell.text.replace(CROSS, '').trim();
    const isRefusal = OUTCOME.test(column.words)
      ? CROSS.test(cell.text) || REFUSAL.test(words) || /^(?:no|rejected|denied)$/i.test(words)
      : !cell.code &&
        !EVENT.test(column.words) &&
        /^(?:forbidden|prohibited|disallowed|illegal|not (?:allowed|permitted))(?:$|\s*[-–—:.,(])/i.test(
          words,
        );
    if (!isRefusal) continue;
    const help = `set \`allowed: ${column.header}\` if that column says yes or no to each move, or else \`allowed: false\`.`;
    context.report('cell-unreadable', cell, `${quote(cell.text)} seems to forbid the move in its row`, help);
  }
}
