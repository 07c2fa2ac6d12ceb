import { quote } from '../../../diagnostics/wording.js';
import type { Cell } from '../../../markdown/document.js';
import { cellAt, type GridColumn } from '../../cells/grid.js';
import { type Phrase, phraseOf, slice, splitNote } from '../../cells/phrase.js';
import { CROSS, isEmpty } from '../../cells/values.js';
import { isTerminalHeader } from '../../table.js';
import { wordsIn } from '../grammar.js';
import { REFUSAL } from '../words.js';
import { axisOf, labelsOf, namesLabels, rowLabels } from './axis.js';
import { COMMENTARY, isTransposed } from './headers.js';
import { type Layout, type Mention, type MoveStatement, mentionOf, type TransitionTable } from './layout.js';
import { sourceReader } from './pairs.js';
import { eventsIn, rowReader } from './row.js';

const STATE_WORD = /\b(?:states?|status|from|current)\b/i;
const EVENT_WORD = /\b(?:events?|triggers?|inputs?)\b/i;
/** Headers that speak of a state's neighbours or properties, and so name no event. */
const NO_EVENT = /\b(?:from|previous|predecessors?|parent|incoming|entered|forbidden|invalid|cannot|not)\b/;

const OUTCOME = /^(?:x|error|err|reject(?:ed)?|drop|discard|fail|nop|unexpected|unhandled)$/i;

type Labels = ReadonlyMap<string, Phrase>;

/** States along one side, events along the other, and the target in each cell. */
export const events: Layout = {
  name: 'events',
  recognises(table) {
    const axis = axisOf(table);
    if (!axis || table.to) return false;
    if (STATE_WORD.test(axis.header) && EVENT_WORD.test(axis.header)) return true;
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
      false,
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
  const flips = isTransposed(axis.header, STATE_WORD, EVENT_WORD);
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
