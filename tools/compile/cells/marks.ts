import type { Cell } from '../../markdown/document.js';
import { cellsUnder, type Grid, type GridColumn } from './grid.js';
import { phraseOf, splitNote } from './phrase.js';
import { CROSS, isEmpty, readBoolean, TICK } from './values.js';

const GRANTS = /\b(?:allow(?:ed)?|permitted|granted|supported)$/i;
const DENIES = /\b(?:deny|denied|forbidden|no access|unsupported|not (?:allowed|permitted|supported))$/i;

/** Beside a third value, as in `on`, `off`, `auto`, these are no marks. */
const ON = /^(?:on|enabled|[●🟢]\ufe0f?)$/iu;
const OFF = /^(?:off|disabled|[○🔴☐⬜]\ufe0f?)$/iu;

/** Yes or no, also in the words of a table of permissions. */
export function readMark(text: string): boolean | undefined {
  return readBoolean(text.replace(DENIES, 'no').replace(GRANTS, 'yes'));
}

/** Yes or no, in a column that is declared to hold nothing else. */
export function readDeclaredMark(text: string): boolean | undefined {
  return ON.test(text) || (OFF.test(text) ? false : readMark(text));
}

/** In a code span, `off` is a name. */
function isSwitch({ text, code }: Cell): boolean {
  return !code && readDeclaredMark(text) !== undefined;
}

/** Results such as "allow" and "deny" are names that a caller compares. A "No" or a cross is tested for truth. */
export function areMarkResults(cells: readonly Cell[]): boolean {
  return cells.some(({ text }) => readBoolean(text) === false) && cells.every(hasMark);
}

/** Whether a cell opens with a yes or a no, whatever follows. */
function hasMark(cell: Cell): boolean {
  const { text } = splitNote(phraseOf(cell)).subject;
  return (
    TICK.test(text) || CROSS.test(text) || readMark(text.replace(/[*†‡¹²³]+$|[,;:].*/s, '')) !== undefined
  );
}

/** Among other values, `false`, `N` and `NO` are as likely to be values too. */
function isPlainNo({ text, code }: Cell): boolean {
  return !code && readMark(text) === false && !/^(?:[Ff]alse|[Nn]|NO|deny)$/.test(text);
}

/** An `x` is a tick where the only other thing to write is nothing. Beside ticks it would be a cross. */
export function isTickedWithX(cells: readonly Cell[]): boolean {
  const filled = cells.filter((cell) => !isEmpty(cell));
  return filled.length > 0 && filled.length < cells.length && filled.every(({ text }) => /^x$/i.test(text));
}

/** The columns among `candidates` in which at least half of what is written is a yes or a no, or one cell is a plain no. */
export function columnsOfMarks(grid: Grid, candidates: readonly GridColumn[]): GridColumn[] {
  const cellsOf = (column: GridColumn): Cell[] => cellsUnder(grid, column);
  const filledIn = (column: GridColumn): Cell[] => cellsOf(column).filter((cell) => !isEmpty(cell));
  const crossed = candidates.filter((column) => filledIn(column).every(({ text }) => /^x$/i.test(text)));
  const ticked = isTickedWithX(crossed.flatMap(cellsOf)) ? crossed : [];
  const marked = candidates.filter((column) => {
    const filled = filledIn(column);
    const isMostlyMarks =
      filled.length > 0 && (ticked.includes(column) || filled.filter(hasMark).length * 2 >= filled.length);
    const isSwitches = filled.every(isSwitch) && filled.some(({ text }) => OFF.test(text));
    return isMostlyMarks || isSwitches || filled.some(isPlainNo);
  });
  // Beside columns of marks, a column of blanks, or one that is always on, is one too.
  return candidates.filter(
    (column) => marked.includes(column) || (marked.length > 0 && filledIn(column).every(isSwitch)),
  );
}
