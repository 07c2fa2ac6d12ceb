import { quote } from '../../../diagnostics/wording.js';
import type { Cell } from '../../../markdown/document.js';
import { cellAt, type Grid, type GridColumn } from '../../cells/grid.js';
import { itemsOf, outsideParentheses, type Phrase, phraseOf, split, unmasked } from '../../cells/phrase.js';
import { isEmpty } from '../../cells/values.js';
import { ARROW } from '../words.js';
import { COMMENTARY, NEGATED, sourceColumns } from './headers.js';
import {
  type Layout,
  type MoveStatement,
  refuseLayout,
  refuseNegated,
  type TransitionTable,
} from './layout.js';
import { rowReader } from './row.js';

type Move = Required<Pick<MoveStatement, 'from' | 'to'>>;

const ARROWS = new RegExp(ARROW, 'g');

/** One column of `a → b`. */
export const arrow: Layout = {
  name: 'arrow',
  // Beside a column of sources, "submit → review" is more likely an event and its target.
  recognises: ({ grid, from }) => {
    const [column] = from ? [from] : arrowColumns(grid);
    const rivals = from ? [] : sourceColumns(grid).filter((source) => column && source.index < column.index);
    return column !== undefined && holdsArrows(grid, column) && rivals.length === 0;
  },
  read(table) {
    const [column, rival] = table.from ? [table.from] : arrowColumns(table.grid);
    if (!column || rival) {
      const message = column ? 'several columns hold arrows' : 'no column holds moves such as `a → b`';
      return refuseLayout(table, table.context.place, message, 'name the column of moves with `from`.');
    }
    if (!table.from && NEGATED.test(column.words)) return refuseNegated(table, column, 'from');
    const readRow = rowReader(
      table,
      table.grid.columns.filter((other) => other !== column),
    );
    return table.grid.rows.flatMap((row) => {
      const facts = readRow(row);
      return readMoves(cellAt(row, column), table).map((move) => ({ ...facts, ...move }));
    });
  },
};

/** An arrow with nothing before it only points at a target. */
function isMove({ text }: { text: string }): boolean {
  return (ARROW.exec(outsideParentheses(text))?.index ?? 0) > 0;
}

export function holdsArrows({ rows }: Grid, column: GridColumn): boolean {
  return rows.filter((row) => isMove(cellAt(row, column))).length * 2 >= rows.length;
}

function arrowColumns(grid: Grid): GridColumn[] {
  const columns = grid.columns.filter(
    (column) => holdsArrows(grid, column) && !COMMENTARY.test(column.words),
  );
  const named = columns.filter(({ words }) =>
    /\b(?:transitions?|moves?|edges?)\b|^from\b.*\bto\b/.test(words),
  );
  return named.length > 0 ? named : columns;
}

function readMoves(cell: Cell, { context, declared }: TransitionTable): Move[] {
  if (isEmpty(cell) || declared(cell.text)?.length === 0) return [];
  const chains = splitChains(phraseOf(cell)).map((chain) => readChain(chain, cell));
  if (chains.every((moves) => moves !== undefined)) return chains.flat();
  const help = `write one move such as \`a → b\`, or pass over the row with \`aliases: { ${JSON.stringify(cell.text)}: [] }\`.`;
  context.report('cell-unreadable', cell, `${quote(cell.text)} is not a move`, help);
  return [];
}

/** "a → b, c → d" is two moves, but "a, b → c" is one. */
function splitChains(phrase: Phrase): Phrase[] {
  const parts = split(phrase, /[\n;,]/).filter(({ text }) => text !== '');
  return parts.length > 1 && parts.every(isMove) ? parts : [phrase];
}

function readChain(chain: Phrase, cell: Cell): Move[] | undefined {
  const shown = outsideParentheses(chain.text);
  const arrows = shown.match(ARROWS) ?? [];
  // A code span round a whole move sets it off from the prose; it does not make "any" or "none" a name.
  const phrase = ARROW.test(outsideParentheses(chain.mask)) ? chain : unmasked(chain);
  const ends = split(phrase, ARROW, shown).map((part) => ({ phrase: part, cell }));
  const hasLooseEnd = ends.slice(1).some((end) => end.phrase.text === '');
  const hasListInside = ends.slice(1, -1).some((end) => itemsOf(end.phrase).length > 1);
  if (arrows.length === 0 || /[-=][/x][-=]*>/i.test(shown) || hasLooseEnd || hasListInside) return undefined;
  return arrows.flatMap((sign, index) => {
    const [left, right] = [ends[index], ends[index + 1]];
    if (!left || !right) return [];
    const isBoth = /^<.*>$|[↔⇄⇆⇔⟷]/.test(sign);
    const isBack = /^[<←⟵⇐⬅]/.test(sign);
    return [
      ...(isBoth || !isBack ? [{ from: left, to: right }] : []),
      ...(isBoth || isBack ? [{ from: right, to: left }] : []),
    ];
  });
}
