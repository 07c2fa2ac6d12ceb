import { quote, quoteAll } from '../../../diagnostics/wording.js';
import type { Cell } from '../../../markdown/document.js';
import { cellAt, type GridColumn } from '../../cells/grid.js';
import { type Phrase, phraseOf, slice } from '../../cells/phrase.js';
import { foldName } from '../../names.js';
import { isTerminalHeader } from '../../table.js';
import { noteOnMark } from '../notes.js';
import { isWrittenAlike, styleOf } from '../spelling.js';
import type { Mention, MoveStatement } from '../statement.js';
import { ATTRIBUTE, COMMENTARY, CORNER_SOURCE, CORNER_TARGET } from '../vocabulary/headers.js';
import { DISCOURAGING, UNAVAILABLE } from '../vocabulary/verdicts.js';
import { type CellAnswer, helpWithMark, readAnswer, soundsLikeRefusal, warnOfHedge } from './answer.js';
import { holdsArrows } from './arrow.js';
import { axisOf, namesLabels, rowLabels } from './axis.js';
import { isTransposed, sourceColumns, targetColumns } from './headers.js';
import { type Layout, refuseLayout, type TransitionTable } from './layout.js';
import { sourceReader } from './pairs.js';
import { rowReader } from './row.js';

type Labels = ReadonlyMap<string, Phrase>;

/** States down the side and across the top. */
export const matrix: Layout = {
  name: 'matrix',
  recognises(table) {
    const axis = axisOf(table);
    if (!axis || table.to || holdsArrows(table.grid, axis)) return false;
    const labels = rowLabels(table, axis);
    const others = table.grid.columns.filter((column) => column !== axis);
    const states = others.filter((column) =>
      namesLabels(headerMention(column, labels).phrase, labels, table),
    );
    const isMarked = (column: GridColumn): boolean =>
      answersIn(column, table).every((answer) => answer !== 'reason');
    // Events are often named like the states that they lead to, but then the cells hold states.
    const holdsStates = (column: GridColumn): boolean =>
      table.grid.rows.some((row) => namesLabels(phraseOf(cellAt(row, column)), labels, table));
    if (states.length > 0 && states.every(holdsStates)) return false;
    if (CORNER_SOURCE.test(axis.header) && CORNER_TARGET.test(axis.header))
      return states.length > 0 || others.every(isMarked);
    const couldBePairs =
      sourceColumns(table.grid).length > 0 &&
      targetColumns(table.grid).some((column) => !states.includes(column) && !isMarked(column));
    return (
      !couldBePairs && states.length > 0 && (states.length * 2 > others.length || states.every(isMarked))
    );
  },
  read(table) {
    const axis = axisOf(table);
    if (!axis) return [];
    const labels = rowLabels(table, axis);
    const others = table.grid.columns.filter((column) => column !== axis);
    const columns = others.filter((column) => isStateColumn(column, others, labels, table));
    const headers = new Map(columns.map((column) => [column, headerMention(column, labels)]));

    const answers = columns.flatMap((column) => answersIn(column, table));
    // Two words that fill the whole matrix are yes and no in some language.
    const words = new Set(
      table.grid.rows.flatMap((row) => columns.map((column) => cellAt(row, column).text)),
    );
    if (
      !table.reasons &&
      words.size === 2 &&
      answers.length > 2 &&
      answers.every((answer) => answer === 'reason')
    ) {
      const help = 'say which words allow and forbid with `marks: { word: true, other: false }`.';
      return refuseLayout(table, axis.cell, 'every cell of this matrix would allow its move', help);
    }
    const hasMarks = answers.includes('yes');
    if (!hasMarks && !table.reasons) warnOfReasons(columns, table);
    const flips = isTransposed(axis.header, CORNER_SOURCE, CORNER_TARGET);
    const readRow = rowReader(
      table,
      others.filter((column) => !headers.has(column)),
    );
    const readLabel = sourceReader(table);

    return table.grid.rows.flatMap((row) => {
      const [label, facts] = [readLabel(cellAt(row, axis)), readRow(row)];
      if (!label) return [];
      return [...headers].map(([column, header]): MoveStatement => {
        const cell = cellAt(row, column);
        const [from, to]: Mention[] = flips ? [header, label] : [label, header];
        const { permission, note } = readMark(cell, hasMarks, table);
        const details = note === undefined ? facts.details : { reason: note, ...facts.details };
        return {
          ...facts,
          isTerminal: flips ? undefined : facts.isTerminal,
          from: from ?? label,
          to,
          permission,
          details,
          note: permission === 'allowed' && note === undefined ? noteOnMark(cell) : undefined,
          span: cell,
        };
      });
    });
  },
};

/** A header such as "→ Open" is the row's `open`. */
function headerMention({ cell }: GridColumn, labels: Labels): Mention {
  const written = phraseOf(cell);
  const bare = labels.has(foldName(written.text))
    ? written
    : slice(written, /^(?:→|->|to:|to\s)/i.exec(written.mask)?.[0].length ?? 0);
  const label = labels.get(foldName(bare.text));
  return label && !cell.code ? { phrase: label, cell, original: bare } : { phrase: bare, cell };
}

function answersIn(column: GridColumn, { grid, marks }: TransitionTable): CellAnswer[] {
  return grid.rows.map((row) => readAnswer(cellAt(row, column), marks));
}

/** A state with no exits often has a column and no row, so a column must be told from commentary by its looks. */
function isStateColumn(
  column: GridColumn,
  all: readonly GridColumn[],
  labels: Labels,
  table: TransitionTable,
): boolean {
  const isKnown = (one: GridColumn): boolean => namesLabels(headerMention(one, labels).phrase, labels, table);
  if (isKnown(column) || column.cell.code) return !(table.declared(column.header)?.length === 0);
  const isOwn = [table.event, table.guard].includes(column) || table.declared(column.header)?.length === 0;
  if (
    isOwn ||
    column.header === '' ||
    [COMMENTARY, ATTRIBUTE].some((pattern) => pattern.test(column.words)) ||
    isTerminalHeader(column.property)
  )
    return false;
  const hasReasons = (one: GridColumn): boolean => answersIn(one, table).includes('reason');
  const known = all.filter(isKnown);
  const isAlike =
    known.length === 0 || known.some((one) => isWrittenAlike(column.header, styleOf(one.header)));
  if (isAlike && (known.length === 0 || known.some(hasReasons) || !hasReasons(column))) return true;
  const help = `if it is one, list it under \`states\`; if not, set the column aside with \`aliases: { ${JSON.stringify(column.header)}: [] }\`.`;
  table.context.report(
    'cell-unreadable',
    column.cell,
    `it is unclear whether ${quote(column.header)} is a state`,
    help,
  );
  return false;
}

function mayRefuse(cell: Cell): boolean {
  return soundsLikeRefusal(cell) || UNAVAILABLE.test(cell.text);
}

/** No list of words can tell every refusal from a reason, so the author says once that all of them allow. */
function warnOfReasons(columns: readonly GridColumn[], { grid, marks, context }: TransitionTable): void {
  const [first, ...others] = grid.rows
    .flatMap((row) => columns.map((column) => cellAt(row, column)))
    .filter((cell) => readAnswer(cell, marks) === 'reason' && !mayRefuse(cell));
  if (!first) return;
  const texts = [...new Set([first, ...others].map(({ text }) => text))];
  const help = 'if they do, set `reasons: true`; name any that forbid with `marks: { words: false }`.';
  const related = others.map((at) => ({ at, message: 'so are these' }));
  const message = `words in this matrix are taken to allow their moves: ${quoteAll(texts)}`;
  context.report('cell-assumed', first, message, help, { related });
}

function readMark(
  cell: Cell,
  hasMarks: boolean,
  table: TransitionTable,
): { permission: MoveStatement['permission']; note?: string } {
  const { marks, reasons, context } = table;
  const answer = readAnswer(cell, marks);
  if (answer === 'yes') warnOfHedge(cell, table);
  if (answer === 'yes') return { permission: 'allowed' };
  if (answer === 'no') return { permission: 'forbidden' };
  if (answer === 'blank') return { permission: 'unstated' };
  // Among reasons, "no preparation needed" is one more. Among ticks, it may be a refusal.
  const isReason = answer === 'reason' && !(hasMarks && DISCOURAGING.test(cell.text));
  const help = helpWithMark(cell);
  if (isReason && ((hasMarks && !reasons) || mayRefuse(cell)))
    context.report('cell-assumed', cell, `${quote(cell.text)} is taken to allow this move`, help);
  if (isReason) return { permission: 'allowed', note: cell.text };
  context.report('cell-unreadable', cell, `${quote(cell.text)} may allow or forbid this move`, help);
  return { permission: 'unstated' };
}
