import { quote } from '../../../diagnostics/wording.js';
import type { Cell } from '../../../markdown/document.js';
import { cellAt, type GridColumn } from '../../cells/grid.js';
import { type Phrase, phraseOf, slice, splitNote } from '../../cells/phrase.js';
import { CROSS, isEmpty } from '../../cells/values.js';
import { isTerminalHeader } from '../../table.js';
import { wordsIn } from '../grammar.js';
import { type Mention, type MoveStatement, mentionOf } from '../statement.js';
import { COMMENTARY, CORNER_EVENT, CORNER_STATE, NO_EVENT } from '../vocabulary/headers.js';
import { OUTCOME } from '../vocabulary/states.js';
import { REFUSAL } from '../vocabulary/verdicts.js';
import { axisOf, labelsOf, namesLabels, rowLabels } from './axis.js';
import { isTransposed } from './headers.js';
import type { Layout, TransitionTable } from './layout.js';
import { sourceReader } from './pairs.js';
import { eventsIn, rowReader } from './row.js';

type Labels = ReadonlyMap<string, Phrase>;

/** States along one side, events along the other, and the target in each cell. */
export const events: Layout = {
  name: 'events',
  recognises(table) {
    const axis = axisOf(table);
    if (!axis || table.to) return false;
    if (CORNER_STATE.test(axis.header) && CORNER_EVENT.test(axis.header)) return true;
    const { columns, labels } = survey(table, axis);
    const cells = table.grid.rows
      .flatMap((row) => columns.map((column) => cellAt(row, column)))
      .filter((cell) => !isNoMove(cell));
    const naming = cells.filter((cell) => namesLabels(withoutBraces(cell), labels, table));
    return (
      columns.length > 1 &&
      !columns.some(({ words }) => NO_EVENT.test(words)) &&
      naming.length * 2 > cells.length
    );
  },
  read(table) {
    const axis = axisOf(table);
    if (!axis) return [];
    const { columns, labels, flips } = survey(table, axis);
    const readRow = rowReader(
      table,
      table.grid.columns.filter((column) => column !== axis && !columns.includes(column)),
    );
    const readLabel = sourceReader(table);
    const headers = new Map(columns.map((column) => [column, mentionOf(column.cell)]));

    return table.grid.rows.flatMap((row) => {
      const [label, facts] = [readLabel(cellAt(row, axis)), readRow(row)];
      if (!label) return [];
      return [...headers].map(([column, header]): MoveStatement => {
        const cell = cellAt(row, column);
        const to = readTarget(cell, labels, table);
        const [from, event] = flips ? [header, label] : [label, header];
        return { ...facts, from, to, events: to ? eventsIn(event.cell, table) : [], span: cell };
      });
    });
  },
};

function survey(
  table: TransitionTable,
  axis: GridColumn,
): { columns: GridColumn[]; labels: Labels; flips: boolean } {
  const flips = isTransposed(axis.header, CORNER_STATE, CORNER_EVENT);
  const others = table.grid.columns.filter(
    (column) => column !== axis && column !== table.guard && table.declared(column.header)?.length !== 0,
  );
  const labels = flips ? labelsOf(others.map(({ cell }) => phraseOf(cell))) : rowLabels(table, axis);
  const isCommentary = (column: GridColumn): boolean =>
    !column.cell.code &&
    (COMMENTARY.test(column.words) || isTerminalHeader(column.property)) &&
    !table.grid.rows.some((row) => namesLabels(phraseOf(cellAt(row, column)), labels, table));
  return { columns: others.filter((column) => !isCommentary(column)), labels, flips };
}

function isNoMove(cell: Cell): boolean {
  return isEmpty(cell) || cell.text.replace(CROSS, '') === '' || /^(?:∅|\{\s*\})$/.test(cell.text);
}

/** An automaton's table writes its targets as sets, such as `{q0, q1}`. */
function withoutBraces(cell: Cell): Phrase {
  const phrase = phraseOf(cell);
  return /^\{.+\}$/.test(phrase.mask) ? slice(phrase, 1, phrase.text.length - 1) : phrase;
}

function readTarget(cell: Cell, labels: Labels, table: TransitionTable): Mention | undefined {
  const mention = mentionOf(cell);
  if (namesLabels(mention.phrase, labels, table) || table.declared(cell.text)) return mention;
  // Only rows can vouch for a set's members, since `{state}` may be a placeholder.
  if (namesLabels(withoutBraces(cell), labels, table)) return { phrase: withoutBraces(cell), cell };
  const { text, mask } = splitNote(mention.phrase).subject;
  if (isNoMove(cell) || (mask !== '' && REFUSAL.exec(mask)?.[0] === mask)) return undefined;
  // Such tables also hold "action / target" and outcomes such as "error", which a row of their own would vouch for.
  const hasAction = wordsIn(mention.phrase).length > 1 && /[/\n;]/.test(mention.phrase.mask);
  if (!hasAction && (text !== mask || !OUTCOME.test(text))) return mention;
  const help = `say which states it means with \`aliases: { ${JSON.stringify(cell.text)}: [state] }\`; \`[]\` is no move.`;
  table.context.report(
    'cell-unreadable',
    cell,
    `${quote(cell.text)} may not be a state: no row has that name`,
    help,
  );
  return undefined;
}
