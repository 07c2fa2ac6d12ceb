import { quote } from '../../../diagnostics/wording.js';
import type { Cell, Row } from '../../../markdown/document.js';
import { cellAt, type GridColumn, refuseSameProperty } from '../../cells/grid.js';
import { isCode, phraseOf } from '../../cells/phrase.js';
import { isEmpty, readFlag, readItems, readText } from '../../cells/values.js';
import { isTerminalHeader } from '../../table.js';
import { noteOnMark } from '../notes.js';
import { eventIn, type MoveStatement, type RowFacts, type WrittenEvent } from '../statement.js';
import { ACTION, ALLOWED, EVENT, FORBIDDEN, GUARD } from '../vocabulary/headers.js';
import { readAnswer, warnOfHedge } from './answer.js';
import { refuseHiddenMeaning, refuseHiddenVerdict, warnOfSeveralMachines } from './hidden-meaning.js';
import type { TransitionTable } from './layout.js';
import { readVerdict, type TargetOf, verdictColumn } from './verdict.js';

const OWN_PROPERTIES = ['from', 'to', 'event', 'guard', 'line'];

/**
 * Reads what a row says beside its states: the event, the guard, whether it is allowed, and any other columns.
 * `targetOf` is for layouts in which a row is one move.
 */
export function rowReader(
  table: TransitionTable,
  others: readonly GridColumn[],
  targetOf?: TargetOf,
): (row: Row) => RowFacts {
  const { context, grid } = table;
  const headed = (...patterns: RegExp[]): GridColumn | undefined =>
    targetOf ? others.find(({ words }) => patterns.some((pattern) => pattern.test(words))) : undefined;
  const event = table.event ?? headed(EVENT);
  const guard = table.guard ?? headed(GUARD);
  // After a guard, an Action column says what a move does, and not what causes it.
  const action = event ? undefined : headed(ACTION);
  const cause = event ?? (action && guard && guard.index < action.index ? undefined : action);
  const stated = table.allowed ?? headed(ALLOWED, FORBIDDEN);
  const allowed = stated ?? (targetOf && verdictColumn(others, grid, targetOf));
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

  const mayHideMeaning = stated === undefined && targetOf && !refuseHiddenVerdict(others, table);
  if (mayHideMeaning) warnOfSeveralMachines(others, table);

  return (row) => {
    const permission = allowed ? permissionOf(cellAt(row, allowed), allowed, table) : 'allowed';
    if (mayHideMeaning && permission === 'allowed')
      refuseHiddenMeaning(
        row,
        targetOf(row),
        others.filter((column) => column !== allowed),
        table,
      );
    const guardCell = guard && cellAt(row, guard);
    return {
      permission,
      events: cause ? eventsIn(cellAt(row, cause), table) : [],
      guard:
        guardCell && !isEmpty(guardCell) && !/^\(?(?:none|always)\)?$/i.test(guardCell.text)
          ? readText(guardCell, context)
          : undefined,
      details: Object.fromEntries(
        details.map((column) => [
          column.property,
          column === cause ? cellAt(row, column).text : readText(cellAt(row, column), context),
        ]),
      ),
      note: allowed ? noteOnMark(cellAt(row, allowed)) : undefined,
      isTerminal: terminal && readFlag(cellAt(row, terminal)),
      span: row,
    };
  };
}

export function eventsIn(cell: Cell, { context }: TransitionTable): WrittenEvent[] {
  if (isEmpty(cell)) return [];
  readText(cell, context);
  const items = readItems(cell);
  return (items.length > 0 && items.every(isCode) ? items : [phraseOf(cell)]).map((item) =>
    eventIn(cell, item),
  );
}

function permissionOf(cell: Cell, column: GridColumn, table: TransitionTable): MoveStatement['permission'] {
  const isInverted = FORBIDDEN.test(column.words);
  const marked = readAnswer(cell, table.marks);
  const isOpen = !isInverted && (marked === 'unclear' || marked === 'reason');
  const answer = isOpen ? readVerdict(cell) : marked;
  if (answer === 'yes' && !isInverted) warnOfHedge(cell, table);
  if (answer === 'yes') return isInverted ? 'forbidden' : 'allowed';
  // A blank is a no only beside ticks.
  const hasTicks = (): boolean =>
    table.grid.rows.some((row) => readAnswer(cellAt(row, column), table.marks) === 'yes');
  if (answer === 'no' || (answer === 'blank' && hasTicks())) return isInverted ? 'allowed' : 'forbidden';
  const help = `write \`yes\` or \`no\`, or say what it means with \`marks: { ${JSON.stringify(cell.text)}: true }\`.`;
  table.context.report(
    'cell-unreadable',
    cell,
    `${quote(cell.text)} does not say whether the move is allowed`,
    help,
  );
  return 'unstated';
}
