import { quote } from '../../../diagnostics/wording.js';
import type { Cell, Row } from '../../../markdown/document.js';
import { cellAt, type GridColumn, refuseSameProperty } from '../../cells/grid.js';
import { isEmpty, readFlag, readItems, readText } from '../../cells/values.js';
import { isTerminalHeader } from '../../table.js';
import { ALLOWED, EVENT, FORBIDDEN, GUARD } from './headers.js';
import { refuseHiddenMeaning } from './hidden-meaning.js';
import type { Claim, Sheet } from './layout.js';
import { readVerdict } from './verdict.js';

export type RowFacts = Omit<Claim, 'from' | 'to'>;

const OWN_PROPERTIES = ['from', 'to', 'event', 'guard', 'line'];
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
    if (allowed === undefined && isOneMove) refuseHiddenMeaning(row, others, sheet);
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
  // A blank is a no only beside ticks.
  const hasTicks = (): boolean =>
    sheet.grid.rows.some((row) => readVerdict(cellAt(row, column), sheet.marks) === 'yes');
  if (verdict === 'no' || (verdict === 'blank' && hasTicks())) return isInverted ? 'allowed' : 'forbidden';
  const help = `write \`yes\` or \`no\`, or say what it means with \`marks: { ${JSON.stringify(cell.text)}: true }\`.`;
  sheet.context.report(
    'cell-unreadable',
    cell,
    `${quote(cell.text)} does not say whether the move is allowed`,
    help,
  );
  return 'unstated';
}
