import { quote, quoteAll } from '../../../diagnostics/wording.js';
import type { Cell, Row } from '../../../markdown/document.js';
import { cellAt, type GridColumn } from '../../cells/grid.js';
import { itemsOf, type Phrase, phraseOf } from '../../cells/phrase.js';
import { isEmpty } from '../../cells/values.js';
import { foldName } from '../../names.js';
import { type Clause, targetClauses, withClause } from '../clauses.js';
import { wordsIn } from '../grammar.js';
import { type Mention, mentionOf } from '../statement.js';
import { ACTION, BRANCH, EVENT, NEGATED, STATE, STATES_OR_EVENTS } from '../vocabulary/headers.js';
import { namesLabels, rowLabels } from './axis.js';
import { guessedSource, sourceColumns, targetColumns } from './headers.js';
import { type Layout, refuseLayout, refuseNegated, type TransitionTable } from './layout.js';
import { rowReader } from './row.js';

const NAME_COLUMNS = 'name the headers with `from` and `to`; `to` may list several.';

/** A column of sources and a column of targets. */
export const pairs: Layout = {
  name: 'pairs',
  recognises: (table) => sourcesOf(table).length > 0 && targetsOf(table).length > 0,
  read(table) {
    const [from, ...moreSources] = sourcesOf(table);
    const targets = targetsOf(table);
    if (!from || targets.length === 0) {
      return refuseLayout(
        table,
        table.context.place,
        `no header marks the ${from ? 'target' : 'source'} states`,
        NAME_COLUMNS,
      );
    }
    const rivals = findRivals(table, from, moreSources, targets);
    if (rivals) {
      const message = `it is unclear which of ${quoteAll(rivals.map(({ header }) => header))} hold the moves`;
      return refuseLayout(table, from.cell, message, NAME_COLUMNS);
    }
    if (!table.to && targets.some((column) => holdsEvents(column, from, table))) {
      const help = 'if they are states, list them with `states`, or name the column with `to`.';
      return refuseLayout(
        table,
        from.cell,
        'no transition names a state of the first column, so they may be events',
        help,
      );
    }
    const negated = table.to ? undefined : targets.find(({ words }) => NEGATED.test(words));
    if (negated) return refuseNegated(table, negated, 'to');
    const readRow = rowReader(
      table,
      table.grid.columns.filter((column) => column !== from && !targets.includes(column)),
      (row) => targets.map((to) => cellAt(row, to).text).join(' '),
    );
    if (!table.from && from === guessedSource(table.grid)) doubtSource(from, targets, table);
    const readSource = sourceReader(table);
    const labels = rowLabels(table, from);
    return withoutCaptions(table.grid.rows, from).flatMap((row) => {
      const source = readSource(cellAt(row, from));
      const cells = targets.map((to) => cellAt(row, to));
      const facts = readRow(row);
      if (!source) return [];
      return cells.flatMap((cell) =>
        clausesIn(cell, labels, table).map((clause) =>
          withClause({ ...facts, from: source, to: { phrase: clause.subject, cell } }, clause, cell),
        ),
      );
    });
  },
};

type Labels = ReadonlyMap<string, Phrase>;

/** A name such as "Waiting on CI" is no clause. */
function clausesIn(cell: Cell, labels: Labels, table: TransitionTable): Clause[] {
  const subject = phraseOf(cell);
  const clauses = targetClauses(
    subject,
    (name) => labels.has(foldName(name.text)) || table.declared(name.text) !== undefined,
  );
  const isName = (): boolean =>
    table.declared(cell.text) !== undefined || namesLabels(subject, labels, table);
  return clauses[0]?.subject === subject || isName() ? [{ subject }] : clauses;
}

function targetWords(columns: readonly GridColumn[], labels: Labels, table: TransitionTable): Phrase[] {
  return table.grid.rows
    .flatMap((row) => columns.flatMap((column) => clausesIn(cellAt(row, column), labels, table)))
    .flatMap(({ subject }) => wordsIn(subject));
}

/** A first column may as well hold calls or actions, unless the targets name its rows. */
function doubtSource(from: GridColumn, targets: readonly GridColumn[], table: TransitionTable): void {
  const labels = rowLabels(table, from);
  const words = targetWords(targets, labels, table);
  const known = words.filter((word) => namesLabels(word, labels, table));
  if (known.length * 2 >= words.length && !ACTION.test(from.words) && !EVENT.test(from.words)) return;
  const message = `${quote(from.header)} is taken for the source states only because it comes first`;
  table.context.report('layout-assumed', from.cell, message, 'name the column of sources with `from`.');
}

function sourcesOf({ from, to, grid }: TransitionTable): readonly GridColumn[] {
  return from ? [from] : sourceColumns(grid).filter((column) => !to?.includes(column));
}

function targetsOf({ from, to, grid, event, guard, allowed }: TransitionTable): readonly GridColumn[] {
  return to ?? targetColumns(grid).filter((column) => ![from, event, guard, allowed].includes(column));
}

function findRivals(
  table: TransitionTable,
  from: GridColumn,
  moreSources: readonly GridColumn[],
  targets: readonly GridColumn[],
): readonly GridColumn[] | undefined {
  if (moreSources.length > 0) return [from, ...moreSources];
  const allTargets = table.to ? [] : [...targets, ...otherTargets(table, from, targets)];
  if (allTargets.length > 1) return allTargets;
  // "State | From | To" lists each state's neighbours, and its From never moves to its To.
  const subject = table.grid.columns.find(
    (column) => column.index < from.index && STATE.test(column.words) && !targets.includes(column),
  );
  return !table.from && subject ? [subject, from, ...targets] : undefined;
}

/** Columns such as "On error", whose moves would be lost if they passed for commentary. */
function otherTargets(
  { grid, event, guard }: TransitionTable,
  from: GridColumn,
  targets: readonly GridColumn[],
): GridColumn[] {
  return grid.columns.filter((column) => {
    if ([from, event, guard, ...targets].includes(column) || !BRANCH.test(column.words)) return false;
    const cells = grid.rows.map((row) => cellAt(row, column)).filter((cell) => !isEmpty(cell));
    return (
      cells.length > 0 &&
      cells.every((cell) => itemsOf(phraseOf(cell)).every(({ text }) => /^[\p{L}\p{N}_-]+$/u.test(text)))
    );
  });
}

function holdsEvents(column: GridColumn, from: GridColumn, table: TransitionTable): boolean {
  const labels = rowLabels(table, from);
  const words = targetWords([column], labels, table);
  return (
    STATES_OR_EVENTS.test(column.words) &&
    labels.size > 1 &&
    words.length > 1 &&
    !words.some((word) => namesLabels(word, labels, table))
  );
}

/** Leaves out rows that hold nothing but a bold caption for the rows below. */
function withoutCaptions(rows: readonly Row[], from: GridColumn): Row[] {
  const isBold = (row: Row): boolean => cellAt(row, from).boldLead !== undefined && !cellAt(row, from).code;
  const isAlone = (row: Row): boolean =>
    row.cells.every(({ text }, index) => index === from.index || text === '');
  const stylesStates = rows.some((row) => isBold(row) && !isAlone(row));
  const isNamed = (row: Row): boolean =>
    rows.some((other) => other !== row && other.cells.some(({ text }) => text === cellAt(row, from).text));
  return rows.filter((row) => stylesStates || !isBold(row) || !isAlone(row) || isNamed(row));
}

/** Markdown has no merged cells, so authors leave a source blank both to repeat it and to show that there is none. */
export function sourceReader({ blankFrom, context }: TransitionTable): (cell: Cell) => Mention | undefined {
  let above: Mention | undefined;
  return (cell) => {
    if (cell.text !== '' || cell.alteration) above = mentionOf(cell);
    else if (blankFrom === 'initial') return mentionOf(cell);
    else if (blankFrom === undefined || !above) {
      const help =
        'fill it in, or set `blankFrom: above` (it repeats the row above) or `blankFrom: initial`.';
      context.report('cell-unreadable', cell, 'this row has no source state', help);
      return undefined;
    }
    return above;
  };
}
